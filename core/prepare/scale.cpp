#include "core/prepare/scale.hpp"

#include <algorithm>
#include <cmath>

namespace eigenpath {
namespace {

Survey empty_survey(Index samples) {
  Survey survey;
  survey.present = survey.below_one = survey.sums = Vector::Zero(samples);
  return survey;
}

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

Scale recognise_signed(const Survey& all) {
  const double count = all.present.sum();
  const bool lower_quartile_positive = all.zeros + all.negatives < 0.25 * count;
  if (all.above_hundred > 0.01 * count ||
      (all.maximum - all.minimum > 50 && lower_quartile_positive)) {
    return Scale::linear;
  }
  const auto means = all.sums.array() / all.present.array().max(1);
  return !lower_quartile_positive && means.abs().maxCoeff() < 1 ? Scale::log_ratios : Scale::logs;
}

Scale recognise_non_negative(const Survey& all) {
  const double count = all.present.sum();
  const double whole_share = all.whole / std::max(count - all.zeros, 1.0);
  const bool many_zeros = all.zeros >= 0.05 * count;

  const auto low_share = all.below_one.array() / all.present.array().max(1);
  if (all.zeros == 0 && (low_share - 0.5).abs().maxCoeff() < 0.2) return Scale::ratios;

  if (all.maximum <= 50) {
    constexpr double largest_usual_log = 26;
    const bool sparse_counts = many_zeros && whole_share > 0.9;
    return sparse_counts || all.maximum > largest_usual_log ? Scale::unclear : Scale::logs;
  }
  if ((all.sums.array() / 1e6 - 1).abs().maxCoeff() < 0.02) return Scale::per_million;
  if (whole_share > 0.9) return Scale::counts;

  // Estimated counts are often whole, and add up to far more than FPKM values do.
  const bool depth_varies = all.sums.maxCoeff() > 1.02 * all.sums.minCoeff();
  const bool like_counts = whole_share > 0.15 || all.sums.mean() > 5e6;
  return many_zeros && depth_varies && like_counts ? Scale::counts : Scale::linear;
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
      survey.below_one[j] += x < 1 ? 1 : 0;
      survey.sums[j] += x;
    }
  }
  return survey;
}

ScaleReport recognise_scale(const std::vector<Survey>& parts) {
  const Survey total = combine(parts);
  require(total.present.sum() > 0, "Every value of the chosen samples is missing.");
  return {.scale = total.negatives > 0 ? recognise_signed(total) : recognise_non_negative(total),
          .total = total};
}

}  // namespace eigenpath
