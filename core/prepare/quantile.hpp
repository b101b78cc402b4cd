#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/matrix.hpp"

namespace eigenpath {

/// The values that are not missing.
inline std::vector<double> present_values(const VectorView& values) {
  std::vector<double> present(values.begin(), values.end());
  std::erase_if(present, [](double value) { return std::isnan(value); });
  return present;
}

/// The value at `position` once sorted. Reorders `values`.
inline double order_statistic(std::vector<double>& values, std::size_t position) {
  const auto at = values.begin() + static_cast<std::ptrdiff_t>(position);
  std::ranges::nth_element(values, at);
  return *at;
}

/// R's type 7, or 0 of no values. Reorders `values`.
inline double quantile(std::vector<double>& values, double probability) {
  if (values.empty()) return 0;
  const double position = probability * static_cast<double>(values.size() - 1);
  const double below = order_statistic(values, static_cast<std::size_t>(position));
  const double above = order_statistic(values, static_cast<std::size_t>(std::ceil(position)));
  return below + ((position - std::floor(position)) * (above - below));
}

}  // namespace eigenpath
