#include "core/prepare/ranks.hpp"

#include <algorithm>
#include <numeric>

namespace eigenpath {

Indices ascending_order(const VectorView& values) {
  Indices order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](int i) { return std::pair(values[i], i); });
  return order;
}

Vector average_ranks(const VectorView& values) {
  const Indices order = ascending_order(values);
  Vector ranks(values.size());
  for (Index begin = 0, end = 0; begin < values.size(); begin = end) {
    end = begin + 1;
    while (end < values.size() && values[order[end]] == values[order[begin]]) ++end;
    for (Index i = begin; i < end; ++i) ranks[order[i]] = static_cast<double>(begin + end + 1) / 2;
  }
  return ranks;
}

}  // namespace eigenpath
