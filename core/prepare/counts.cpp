#include "core/prepare/counts.hpp"

#include <algorithm>
#include <cmath>

#include "core/prepare/quantile.hpp"

namespace eigenpath {
namespace {

double quantile_of(const VectorView& values, double probability) {
  std::vector<double> present = present_values(values);
  return quantile(present, probability);
}

double median(const Vector& values) { return quantile_of(values, 0.5); }

double total(const VectorView& counts) {
  double sum = 0;
  for (const double count : counts) sum += std::isnan(count) ? 0 : count;
  return sum;
}

/// The values whose tie-averaged rank survives trimming a share from each end.
class TrimmedRange {
 public:
  TrimmedRange(std::vector<double> values, double share) {
    const auto cut = static_cast<std::size_t>(share * static_cast<double>(values.size()));
    const auto rank = [&](double value) {
      const auto below = std::ranges::count_if(values, [=](double x) { return x < value; });
      return static_cast<double>((2 * below) + std::ranges::count(values, value) + 1) / 2;
    };
    low_ = order_statistic(values, cut);
    high_ = order_statistic(values, values.size() - cut - 1);
    const auto first = static_cast<double>(cut + 1);
    const auto last = static_cast<double>(values.size() - cut);
    keeps_low_ = rank(low_) >= first;
    keeps_high_ = rank(high_) <= last;
  }

  [[nodiscard]] bool holds(double x) const {
    return (x > low_ || (x == low_ && keeps_low_)) && (x < high_ || (x == high_ && keeps_high_));
  }

 private:
  double low_;
  double high_;
  bool keeps_low_;
  bool keeps_high_;
};

double tmm_factor(const Vector& sample, const Vector& reference) {
  const double size = total(sample);
  const double reference_size = total(reference);
  std::vector<double> m;
  std::vector<double> a;
  std::vector<double> variance;
  for (Index i = 0; i < sample.size(); ++i) {
    const double y = sample[i];
    const double r = reference[i];
    if (y <= 0 || r <= 0 || std::isnan(y + r)) continue;
    m.push_back(std::log2((y / size) / (r / reference_size)));
    a.push_back((std::log2(y / size) + std::log2(r / reference_size)) / 2);
    variance.push_back(((size - y) / size / y) + ((reference_size - r) / reference_size / r));
  }
  if (std::ranges::all_of(m, [](double x) { return std::abs(x) < 1e-6; })) return 1;

  const TrimmedRange m_range(m, 0.3);
  const TrimmedRange a_range(a, 0.05);
  double sum = 0;
  double weight = 0;
  for (std::size_t i = 0; i < m.size(); ++i) {
    if (!m_range.holds(m[i]) || !a_range.holds(a[i])) continue;
    sum += m[i] / variance[i];
    weight += 1 / variance[i];
  }
  return std::isfinite(sum / weight) ? std::exp2(sum / weight) : 1;
}

}  // namespace

Indices filter_by_expression(const MatrixView& counts, const ExpressionFilter& filter) {
  require(filter.library_sizes.size() == std::ssize(filter.columns),
          "Each sample needs one library size.");
  const double least_cpm = 10 / median(filter.library_sizes) * 1e6;
  const double group = filter.smallest_group;
  const double least_samples = group > 10 ? 10 + ((group - 10) * 0.7) : group;
  constexpr double tolerance = 1e-14;

  // A count of 10 in the median library is on the cut-off, so we round as edgeR does.
  const Vector per_million = 1e6 / filter.library_sizes.array();

  Indices kept;
  for (const auto& all : counts.rowwise()) {
    const Vector row = all(filter.columns);
    const auto expressed = (row.array() * per_million.array() >= least_cpm).count();
    const bool keep =
        static_cast<double>(expressed) >= least_samples - tolerance && total(row) >= 15 - tolerance;
    kept.push_back(keep ? 1 : 0);
  }
  return kept;
}

Libraries measure_libraries(const MatrixView& counts) {
  const Index samples = counts.cols();
  Libraries result{
      .sizes = Vector(samples), .upper_quartiles = Vector(samples), .root_sums = Vector(samples)};
  for (Index j = 0; j < samples; ++j) {
    const Vector column = counts.col(j);
    result.sizes[j] = total(column);
    result.upper_quartiles[j] = quantile_of(column, 0.75);
    result.root_sums[j] = total(column.cwiseSqrt());
  }
  return result;
}

int choose_tmm_reference(const Libraries& libraries) {
  require(libraries.sizes.size() > 0 && libraries.sizes.minCoeff() > 0, "A sample has no counts.");
  const Vector shares = libraries.upper_quartiles.cwiseQuotient(libraries.sizes);
  int reference = 0;
  if (median(shares) < 1e-20) {
    libraries.root_sums.maxCoeff(&reference);
  } else {
    (shares.array() - shares.mean()).abs().minCoeff(&reference);
  }
  return reference;
}

Vector tmm_factors(const MatrixView& counts, const Vector& reference) {
  require(counts.rows() == reference.size(), "The reference must have a count for each gene.");
  Vector factors(counts.cols());
  for (Index j = 0; j < counts.cols(); ++j) factors[j] = tmm_factor(counts.col(j), reference);
  return factors;
}

Vector effective_library_sizes(const Vector& sizes, const Vector& factors) {
  require(sizes.size() == factors.size(), "Each sample needs one factor.");
  return sizes.cwiseProduct(factors) / std::exp(factors.array().log().mean());
}

Vector pool_counts(const MatrixView& counts, const Vector& library_sizes) {
  require(counts.cols() == library_sizes.size(), "Each sample needs one library size.");
  const Vector factors = library_sizes.mean() / library_sizes.array();
  Vector profile(counts.rows());
  for (Index i = 0; i < counts.rows(); ++i) {
    const Vector scaled = counts.row(i).transpose().cwiseProduct(factors);
    const Index present = scaled.size() - scaled.array().isNaN().count();
    profile[i] = total(scaled) / static_cast<double>(std::max<Index>(present, 1));
  }
  return profile;
}

double size_against_profile(const Vector& counts, const Vector& profile) {
  require(counts.size() == profile.size(), "The profile must have a count for each gene.");
  const Vector shared = counts.array().isNaN().select(0, profile);
  return total(counts) * tmm_factor(counts, shared) * (total(profile) / total(shared));
}

}  // namespace eigenpath
