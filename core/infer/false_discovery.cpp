#include "core/infer/false_discovery.hpp"

#include <algorithm>
#include <cmath>

#include "core/prepare/ranks.hpp"

namespace eigenpath {
namespace {

/// `scale` multiplies a value by a factor, in whatever form the values have.
Vector step_up(const Vector& values, double (*scale)(double value, double factor)) {
  const Indices order = ascending_order(values);
  Vector adjusted(values.size());
  double least = std::numeric_limits<double>::infinity();
  for (Index rank = values.size(); rank > 0; --rank) {
    const int i = order[rank - 1];
    const double factor = static_cast<double>(values.size()) / static_cast<double>(rank);
    adjusted[i] = least = std::min(least, scale(values[i], factor));
  }
  return adjusted;
}

}  // namespace

Vector adjust_false_discovery(const Vector& p) {
  return step_up(p, [](double value, double factor) { return factor * value; });
}

Vector adjust_false_discovery_in_logs(const Vector& log_p) {
  return step_up(log_p, [](double value, double factor) { return std::log(factor) + value; });
}

}  // namespace eigenpath
