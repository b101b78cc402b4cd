#include "core/prepare/ranks.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>

namespace eigenpath {
namespace {

/// Below this many values, clearing the radix sort's counters costs more than comparing.
constexpr Index least_for_radix = 96;

constexpr unsigned digit_bits = 11;
constexpr unsigned digits = 1U << digit_bits;

void sort_exactly(std::span<int> positions, const VectorView& values) {
  std::ranges::sort(positions, {}, [&](int i) { return std::pair(values[i], i); });
}

/// Orders positions by keys of two digits, keeping the order of equal keys.
void radix_sort(const std::vector<unsigned>& keys, Indices& order) {
  std::array<int, digits> low{};
  std::array<int, digits> high{};
  for (const unsigned key : keys) {
    ++low[key % digits];
    ++high[key / digits];
  }
  std::exclusive_scan(low.begin(), low.end(), low.begin(), 0);
  std::exclusive_scan(high.begin(), high.end(), high.begin(), 0);
  Indices by_low(keys.size());
  for (int i = 0; i < std::ssize(keys); ++i) by_low[low[keys[i] % digits]++] = i;
  for (const int i : by_low) order[high[keys[i] / digits]++] = i;
}

}  // namespace

// The values' range is cut into four million equal steps. Sorting by step leaves few values out
// of order, and only their steps are then sorted by comparison.
Indices ascending_order(const VectorView& values) {
  const auto size = static_cast<int>(values.size());
  Indices order(size);
  const double least = size < least_for_radix ? 0 : values.minCoeff();
  const double scale =
      size < least_for_radix ? 0 : (digits * digits - 1) / (values.maxCoeff() - least);
  if (!std::isfinite(scale) || scale == 0) {
    std::iota(order.begin(), order.end(), 0);
    sort_exactly(order, values);
    return order;
  }

  // Adding 2^52 leaves the nearest whole number in the low bits, with no conversion to check.
  std::vector<unsigned> keys(size);
  for (int i = 0; i < size; ++i)
    keys[i] = std::bit_cast<std::uint64_t>(((values[i] - least) * scale) + 0x1p52);
  radix_sort(keys, order);

  for (int end = 1; end < size; ++end) {
    if (values[order[end - 1]] <= values[order[end]]) continue;
    const unsigned key = keys[order[end]];
    int begin = end - 1;
    while (begin > 0 && keys[order[begin - 1]] == key) --begin;
    while (end < size && keys[order[end]] == key) ++end;
    sort_exactly(std::span(order).subspan(begin, end - begin), values);
  }
  return order;
}

Indices descending_order(const VectorView& values) { return ascending_order(-values); }

// Two sweeps with no branch to mispredict, because rounded data have ties all over.
std::vector<Range> tied_places(const VectorView& values) {
  const Indices order = ascending_order(values);
  const auto size = static_cast<int>(order.size());
  std::vector<Range> places(size);
  double last = missing;
  for (int i = 0, begin = 0; i < size; ++i) {
    const double value = values[order[i]];
    begin += (i - begin) * static_cast<int>(value != last);
    places[order[i]].begin = begin;
    last = value;
  }
  for (int i = size, end = size, after = size; i > 0; --i) {
    Range& place = places[order[i - 1]];
    end += (i - end) * static_cast<int>(place.begin != after);
    place.end = end;
    after = place.begin;
  }
  return places;
}

Vector average_ranks(const VectorView& values) {
  const std::vector<Range> places = tied_places(values);
  Vector ranks(values.size());
  for (Index i = 0; i < ranks.size(); ++i) ranks[i] = (places[i].begin + places[i].end + 1) / 2.0;
  return ranks;
}

}  // namespace eigenpath
