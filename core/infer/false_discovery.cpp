#include "core/infer/false_discovery.hpp"

#include <algorithm>

#include "core/prepare/ranks.hpp"

namespace eigenpath {

Vector adjust_false_discovery(const Vector& p) {
  const Indices order = ascending_order(p);
  Vector adjusted(p.size());
  double least = std::numeric_limits<double>::infinity();
  for (Index rank = p.size(); rank > 0; --rank) {
    const int i = order[rank - 1];
    const double factor = static_cast<double>(p.size()) / static_cast<double>(rank);
    adjusted[i] = least = std::min(least, factor * p[i]);
  }
  return adjusted;
}

Vector adjust_holm(const Vector& p) {
  Vector adjusted(p.size());
  auto remaining = static_cast<double>(p.size());
  double largest = 0;
  for (const int i : ascending_order(p)) {
    largest = std::max(largest, remaining-- * p[i]);
    adjusted[i] = std::min(largest, 1.0);
  }
  return adjusted;
}

}  // namespace eigenpath
