#include "core/score/kernel.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numbers>
#include <ranges>
#include <utility>

#include "core/prepare/ranks.hpp"

namespace eigenpath {
namespace {

using Pair =
    Eigen::Array2d;  // One SIMD register: two genes go through the Gaussian kernel at once.

constexpr int steps = 10'000;
constexpr double reach = 10;

/// The normal distribution function from -`reach` to `reach`.
Vector normal_table() {
  Vector table((2 * steps) + 1);
  for (int i = 0; i <= steps; ++i) {
    table[steps + i] = 1 - (std::erfc(reach * i / steps / std::numbers::sqrt2) / 2);
    table[steps - i] = 1 - table[steps + i];
  }
  return table;
}

/// What rounding took from `sum` = `a` + `b` (Knuth's two-sum).
Pair lost_in_sum(const Pair& a, const Pair& b, const Pair& sum) {
  const Pair b_part = sum - a;
  return (a - (sum - b_part)) + (b - b_part);
}

/// What rounding took from `a` squared (Dekker's product).
Pair lost_in_square(const Pair& a) {
  const Pair spread = a * (0x1p27 + 1);
  const Pair high = spread - (spread - a);
  const Pair low = a - high;
  return (((high * high) - (a * a)) + (2 * high * low)) + (low * low);
}

/// To the last bit, as R's extended precision gives them: with few samples or whole numbers,
/// differences often fall exactly on a step of the table.
Pair deviations(const Eigen::Array2Xd& values) {
  const Pair mean = values.rowwise().mean();
  Pair squares = Pair::Zero();
  Pair lost = Pair::Zero();
  for (const Pair x : values.colwise()) {
    const Pair offset = x - mean;
    const Pair sum = squares + offset.square();
    lost += lost_in_sum(squares, offset.square(), sum) + lost_in_square(offset) +
            2 * offset * lost_in_sum(x, -mean, offset);
    squares = sum;
  }
  const auto variance = [&](int i) {
    return static_cast<double>((static_cast<long double>(squares[i]) + lost[i]) /
                               static_cast<long double>(values.cols() - 1));
  };
  return Pair(variance(0), variance(1)).sqrt();
}

/// Each pair of samples is looked up once, yet every sum still runs in the samples' order.
Eigen::Array2Xd gaussian_sums(const Eigen::Array2Xd& values, const double* table) {
  const Pair deviation = deviations(values);
  require(deviation.allFinite(), "Some values are too large to be expression levels.");
  const Pair bandwidth = (deviation > 0).select(deviation / 4, 1);
  // GSVA divides twice. Multiplying finds the same step unless these two disagree.
  const Pair least_scale = (1 - 1e-14) * steps / reach / bandwidth;
  const Pair most_scale = (1 + 1e-14) * steps / reach / bandwidth;
  Eigen::Array2Xd sums = Eigen::Array2Xd::Zero(2, values.cols());
  for (Index j = 0; j < values.cols(); ++j) {
    const Pair x = values.col(j);
    Pair sum = sums.col(j) + 0.5;
    for (Index h = j + 1; h < values.cols(); ++h) {
      const Pair difference = x - values.col(h);
      Pair step = (difference * least_scale).trunc();
      if (((difference * most_scale).trunc() - step).abs().sum() != 0)
        step = (difference / bandwidth / reach * steps).trunc();
      // Adding 2^52 leaves a whole number in the low bits, with no conversion to check.
      const Pair bits = step.min(steps).max(-steps) + (0x1p52 + steps);
      const Pair below(table[static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(bits[0]))],
                       table[static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(bits[1]))]);
      sum += below;
      sums.col(h) += 1 - below;
    }
    sums.col(j) = sum;
  }
  return sums;
}

Matrix gaussian_sums(const MatrixView& genes) {
  static const Vector table = normal_table();
  Matrix sums(genes.rows(), genes.cols());
  for (Index i = 0; i < genes.rows(); i += 2) {
    const std::array<Index, 2> two{i, std::min(i + 1, genes.rows() - 1)};
    sums(two, Eigen::placeholders::all) =
        gaussian_sums(genes(two, Eigen::placeholders::all), table.data()).matrix();
  }
  return sums;
}

/// A Poisson distribution function over the counts at which it is neither 0 nor 1. Each term
/// follows from its neighbour, which costs far less than an incomplete gamma function a sample.
class PoissonTable {
 public:
  [[nodiscard]] bool empty() const { return values_.empty(); }

  void fill(double mean) {
    constexpr double negligible = 1e-21;
    const auto mode = static_cast<int>(mean);
    values_.assign(1, 1);
    first_ = mode;
    for (double term = 1; first_ >= 0 && term > negligible; --first_)
      values_.push_back(term *= first_ / mean);
    std::ranges::reverse(values_);
    values_.front() = 0;
    for (double count = mode + 1, term = 1; term > negligible; ++count)
      values_.push_back(term *= mean / count);

    // Each tail is summed from its own end, to keep its small terms.
    const std::span lower = std::span(values_).first(mode - first_ + 1);
    const std::span upper = std::span(values_).subspan(lower.size());
    double below = 0;
    double above = 0;
    for (double& x : lower) x = below += x;
    for (double& x : std::views::reverse(upper)) above += std::exchange(x, above);
    const double scale = 1 / (below + above);
    for (double& x : lower) x *= scale;
    for (double& x : upper) x = 1 - (x * scale);
  }

  [[nodiscard]] double at_most(int count) const {
    return values_[std::clamp(count - first_, 0, static_cast<int>(values_.size()) - 1)];
  }

 private:
  int first_ = 0;
  std::vector<double> values_;
};

Matrix poisson_sums(const MatrixView& genes) {
  require(genes.minCoeff() >= 0 && genes.maxCoeff() <= 1e9,
          "The Poisson kernel needs counts from 0 to 1,000,000,000. Use the Gaussian kernel.");
  std::vector<PoissonTable> common(2048);
  PoissonTable rare;
  Matrix sums = Matrix::Zero(genes.rows(), genes.cols());
  for (Index i = 0; i < genes.rows(); ++i) {
    // As R's ppois rounds a fractional count.
    const Eigen::RowVectorXi counts = (genes.row(i).array() + 1e-7).cast<int>();
    for (Index h = 0; h < genes.cols(); ++h) {
      const bool kept = counts[h] == genes(i, h) && counts[h] < std::ssize(common);
      PoissonTable& table = kept ? common[counts[h]] : rare;
      if (!kept || table.empty()) table.fill(genes(i, h) + 0.5);
      for (Index j = 0; j < genes.cols(); ++j) sums(i, j) += table.at_most(counts[j]);
    }
  }
  return sums;
}

Matrix plain_shares(const MatrixView& genes) {
  Matrix shares(genes.rows(), genes.cols());
  for (Index i = 0; i < genes.rows(); ++i) {
    const std::vector<Range> places = tied_places(genes.row(i).transpose());
    for (Index j = 0; j < genes.cols(); ++j) shares(i, j) = places[j].end;
  }
  return shares / static_cast<double>(genes.cols());
}

}  // namespace

Matrix kernel_levels(const MatrixView& genes, Kernel kernel) {
  require(genes.rows() >= 1 && genes.cols() >= 2, "GSVA needs a gene and at least two samples.");
  require(genes.allFinite(), "A value for GSVA is missing or infinite.");
  if (kernel == Kernel::none) return plain_shares(genes);
  Matrix levels = kernel == Kernel::gaussian ? gaussian_sums(genes) : poisson_sums(genes);
  for (double& x : std::span(levels.data(), levels.size())) {
    const double share = x / static_cast<double>(genes.cols());
    x = -std::log((1 - share) / share);
  }
  return levels;
}

}  // namespace eigenpath
