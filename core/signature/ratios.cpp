#include "core/signature/ratios.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "core/prepare/quantile.hpp"

namespace eigenpath {
namespace {

bool all_below(const Indices& indices, Index count) {
  return std::ranges::all_of(indices, [=](int index) { return 0 <= index && index < count; });
}

double average_of(std::vector<double>& values, Average average) {
  if (values.empty()) return missing;
  if (average == Average::median) return quantile(values, 0.5);
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double to_log2(double ratio, RatioScale scale) {
  switch (scale) {
    case RatioScale::log2:
      return ratio;
    case RatioScale::log10:
      return ratio * (std::numbers::ln10 / std::numbers::ln2);
    case RatioScale::plain:
      return std::log2(ratio);
    case RatioScale::signed_fold:
      return std::abs(ratio) < 1 ? missing : std::copysign(std::log2(std::abs(ratio)), ratio);
  }
  return missing;
}

}  // namespace

Matrix ratios_to_controls(const MatrixView& values, const Contrasts& contrasts) {
  const auto& [treated, baseline, controls, average] = contrasts;
  controls.validate(values.cols());
  require(all_below(treated, values.cols()), "A chosen sample is not in the matrix.");
  require(baseline.size() == treated.size() && all_below(baseline, controls.size()),
          "Each treated sample needs its controls.");

  Matrix ratios(std::ssize(treated), values.rows());
  Vector levels(controls.size());
  std::vector<double> present;
  for (Index i = 0; i < values.rows(); ++i) {
    for (int group = 0; group < levels.size(); ++group) {
      present.clear();
      for (const int j : controls[group]) {
        if (std::isfinite(values(i, j))) present.push_back(values(i, j));
      }
      levels[group] = average_of(present, average);
    }
    for (Index j = 0; j < ratios.rows(); ++j) {
      ratios(j, i) = values(i, treated[j]) - levels[baseline[j]];
    }
  }
  return ratios;
}

LogRatios to_log2_ratios(const MatrixView& ratios, const Indices& columns, RatioScale scale) {
  require(all_below(columns, ratios.cols()), "A chosen sample is not in the matrix.");
  LogRatios result{.values = Matrix(ratios.rows(), std::ssize(columns)),
                   .impossible = Indices(ratios.rows())};
  for (Index i = 0; i < ratios.rows(); ++i) {
    for (Index j = 0; j < result.values.cols(); ++j) {
      const double given = ratios(i, columns[j]);
      const double log = to_log2(given, scale);
      result.values(i, j) = std::isfinite(log) ? log : missing;
      if (!std::isfinite(log) && !std::isnan(given)) ++result.impossible[i];
    }
  }
  return result;
}

}  // namespace eigenpath
