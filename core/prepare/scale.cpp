#include "core/prepare/scale.hpp"

#include <algorithm>
#include <cmath>

#include "core/prepare/quantile.hpp"

namespace eigenpath {
namespace {

Survey empty_survey(Index samples) {
  Survey survey;
  survey.present = survey.below_one = survey.sums = Vector::Zero(samples);
  return survey;
}

double weight_below_one(double x) { return (x < 1 ? 0.5 : 0) + (x <= 1 ? 0.5 : 0); }

Survey combine(const std::vector<Survey>& parts) {
  require(!parts.empty(), "There are no values to recognise a scale from.");
  Survey total = empty_survey(parts.front().sums.size());
  for (const Survey& part : parts) {
    total.minimum = std::min(total.minimum, part.minimum);
    total.maximum = std::max(total.maximum, part.maximum);
    total.zeros += part.zeros;
    total.negatives += part.negatives;
    total.whole += part.whole;
    total.above_hundred += part.above_hundred;
    total.present += part.present;
    total.below_one += part.below_one;
    total.sums += part.sums;
  }
  return total;
}

/// No log of an expression level is above this.
constexpr double largest_log = 50;

double share(const Survey& all, double values) { return values / all.present.sum(); }

double mean_of(const Survey& all) { return share(all, all.sums.sum()); }

bool columns_sum_to(const Survey& all, double total) {
  return (all.sums.array() / total - 1).abs().maxCoeff() < 0.02;
}

/// Logs but for a few cells, such as 7123 typed for 7.123. Linear values have a longer tail.
bool has_stray_values(const Survey& all) {
  return share(all, all.above_hundred) < 0.002 && share(all, all.below_one.sum()) < 0.05 &&
         all.maximum > 10 * mean_of(all);
}

Scale recognise_signed(const Survey& all) {
  const double negative_share = share(all, all.negatives);
  if (all.maximum > largest_log && negative_share < 0.25) {
    return has_stray_values(all) ? Scale::unclear : Scale::linear;
  }
  // Background correction leaves up to a third of intensities negative. With more, they have been
  // centred, and logs would lose half of them.
  if (share(all, all.above_hundred) > 0.01) {
    return negative_share < 0.4 ? Scale::linear : Scale::unclear;
  }
  // A code for a missing value, such as -999.
  if (all.minimum < -largest_log && -all.minimum > 2 * all.maximum) return Scale::unclear;
  // Log-CPM can be negative as often, but reaches higher and is not centred.
  const bool centred = std::abs(mean_of(all)) < 0.5 || all.maximum < 8;
  return negative_share >= 0.25 && centred ? Scale::log_ratios : Scale::logs;
}

/// Non-negative values that are all small enough to be logs.
Scale recognise_small(const Survey& all, double whole_share) {
  constexpr double largest_usual_log = 26;
  const double zero_share = share(all, all.zeros);
  const double low_share = share(all, all.below_one.sum());
  if (0.25 < low_share && low_share < 0.7 && mean_of(all) < 1.75 && zero_share < 0.01) {
    // Ratios reach about as far below 1 as above it; averaged logs of single cells reach 0.
    return all.minimum * all.maximum > 0.02 ? Scale::ratios : Scale::unclear;
  }
  const bool sparse_counts = zero_share >= 0.05 && whole_share > 0.9;
  const bool proportions = columns_sum_to(all, 1) || (low_share > 0.5 && columns_sum_to(all, 100));
  return sparse_counts || proportions || all.maximum > largest_usual_log ? Scale::unclear
                                                                         : Scale::logs;
}

bool are_counts(const Survey& all, double whole_share) {
  // Mass spectrometry gives whole numbers too, but more of them than any library has reads.
  if (all.sums.mean() > 2e9) return false;
  const double depth_ratio = all.sums.maxCoeff() / all.sums.minCoeff();
  const bool has_zeros = share(all, all.zeros) >= 0.002;
  if (whole_share > 0.9) {
    // An array's background keeps thousands of probes above zero, and its samples come scaled
    // alike.
    return has_zeros || all.present.maxCoeff() < 1000 || depth_ratio > 1.15;
  }
  // Estimated counts are often whole, and add up to far more than FPKM values do. Once silent genes
  // are removed, only depth and a long tail tell them from intensities.
  const bool deep = all.sums.mean() > 5e6;
  if (has_zeros) return depth_ratio > 1.02 && (whole_share > 0.15 || deep);
  if (whole_share > 0.5) return depth_ratio > 1.15;
  return deep && depth_ratio > 1.6 && all.maximum > 100 * mean_of(all);
}

Scale recognise_non_negative(const Survey& all) {
  const double whole_share = all.whole / std::max(all.present.sum() - all.zeros, 1.0);
  if (all.maximum <= largest_log) return recognise_small(all, whole_share);
  if (columns_sum_to(all, 1e6)) return Scale::per_million;
  if (whole_share < 0.5 && has_stray_values(all)) return Scale::unclear;
  if (are_counts(all, whole_share)) return Scale::counts;
  const auto low_shares = all.below_one.array() / all.present.array().max(1);
  const bool centred_on_one = (low_shares - 0.5).abs().maxCoeff() < 0.2;
  return all.zeros == 0 && centred_on_one && mean_of(all) < 5 ? Scale::ratios : Scale::linear;
}

/// A few negative values must not let counts pass as intensities, which are not normalised.
bool are_spoilt_counts(const Survey& all) {
  const double negative_share = share(all, all.negatives);
  return all.maximum > largest_log && negative_share > 0 && negative_share < 0.1 &&
         share(all, all.whole + all.zeros) > 0.7 && are_counts(all, 1);
}

Indices find_odd_samples(const Survey& all) {
  const Vector means = all.sums.array() / all.present.array();
  std::vector<double> present = present_values(means);
  const double usual = quantile(present, 0.5);
  const bool linear = all.maximum > largest_log;
  // Centred values have no level to compare.
  if (usual <= 2 || share(all, all.negatives) >= 0.25) return {};
  Indices odd;
  for (int j = 0; j < means.size(); ++j) {
    if (means[j] < usual / (linear ? 100 : 3)) odd.push_back(j);
  }
  return odd;
}

}  // namespace

Survey survey_values(const MatrixView& values, const Indices& columns) {
  for (const int column : columns) {
    require(0 <= column && column < values.cols(), "A chosen sample is not in the matrix.");
  }
  Survey survey = empty_survey(std::ssize(columns));
  for (const auto& row : values.rowwise()) {
    for (Index j = 0; j < survey.sums.size(); ++j) {
      const double x = row[columns[j]];
      if (std::isnan(x)) continue;
      survey.minimum = std::min(survey.minimum, x);
      survey.maximum = std::max(survey.maximum, x);
      survey.zeros += x == 0 ? 1 : 0;
      survey.negatives += x < 0 ? 1 : 0;
      survey.whole += x != 0 && x == std::trunc(x) ? 1 : 0;
      survey.above_hundred += x > 100 ? 1 : 0;
      survey.present[j] += 1;
      survey.below_one[j] += weight_below_one(x);
      survey.sums[j] += x;
    }
  }
  return survey;
}

ScaleReport recognise_scale(const std::vector<Survey>& parts) {
  const Survey total = combine(parts);
  require(total.present.sum() > 0, "Every value of the chosen samples is missing.");
  const Scale scale = total.negatives > 0 ? recognise_signed(total) : recognise_non_negative(total);
  return {.scale = are_spoilt_counts(total) ? Scale::unclear : scale,
          .total = total,
          .odd = find_odd_samples(total)};
}

}  // namespace eigenpath
