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

/// A position and a digit share 32 bits.
constexpr Index most_for_radix = 1U << (32 - digit_bits);

struct Sorted {
  Indices order;
  Vector values;
};

void sort_exactly(Sorted& sorted, Range places, const VectorView& values) {
  std::ranges::sort(std::span(sorted.order).subspan(places.begin, places.size()), {},
                    [&](int i) { return std::pair(values[i], i); });
  for (int i = places.begin; i < places.end; ++i) sorted.values[i] = values[sorted.order[i]];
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
  // Each position carries its second digit along, which saves looking it up at random.
  Eigen::VectorX<unsigned> by_low(keys.size());
  for (unsigned i = 0; i < keys.size(); ++i)
    by_low[low[keys[i] % digits]++] = (i * digits) + (keys[i] / digits);
  for (const unsigned item : by_low) order[high[item % digits]++] = static_cast<int>(item / digits);
}

/// The values' range is cut into four million equal steps. Sorting by step leaves few values out
/// of order, and only their steps are then sorted by comparison.
Sorted sort_values(const VectorView& values) {
  const auto size = static_cast<int>(values.size());
  Sorted sorted{.order = Indices(size), .values = Vector(size)};
  const bool fits = least_for_radix <= size && size <= most_for_radix;
  const double least = fits ? values.minCoeff() : 0;
  const double scale = fits ? ((digits * digits) - 1) / (values.maxCoeff() - least) : 0;
  if (!std::isfinite(scale) || scale == 0) {
    std::iota(sorted.order.begin(), sorted.order.end(), 0);
    sort_exactly(sorted, {.begin = 0, .end = size}, values);
    return sorted;
  }

  // Adding 2^52 leaves the nearest whole number in the low bits, with no conversion to check.
  std::vector<unsigned> keys(size);
  for (int i = 0; i < size; ++i)
    keys[i] = std::bit_cast<std::uint64_t>(((values[i] - least) * scale) + 0x1p52);
  const Indices& order = sorted.order;
  radix_sort(keys, sorted.order);

  double last = least;
  for (int end = 0; end < size;) {
    const double value = values[order[end]];
    if (last <= value) {
      sorted.values[end++] = last = value;
      continue;
    }
    const unsigned key = keys[order[end]];
    int begin = end;
    while (begin > 0 && keys[order[begin - 1]] == key) --begin;
    while (end < size && keys[order[end]] == key) ++end;
    sort_exactly(sorted, {.begin = begin, .end = end}, values);
    last = sorted.values[end - 1];
  }
  return sorted;
}

}  // namespace

Indices ascending_order(const VectorView& values) { return sort_values(values).order; }

Indices descending_order(const VectorView& values) { return ascending_order(-values); }

// Two sweeps with no branch to mispredict, because rounded data have ties all over.
TiedOrder order_with_ties(const VectorView& values) {
  auto [order, sorted] = sort_values(values);
  const auto size = static_cast<int>(order.size());
  std::vector<Range> ties(size, {.begin = 0, .end = size});
  for (int i = 1, begin = 0; i < size; ++i)
    ties[i].begin = begin = sorted[i - 1] < sorted[i] ? i : begin;
  for (int i = size - 1, end = size; i > 0; --i)
    ties[i - 1].end = end = ties[i].begin == i ? i : end;
  return {.order = std::move(order), .ties = std::move(ties)};
}

std::vector<Range> tied_places(const VectorView& values) {
  const auto [order, ties] = order_with_ties(values);
  std::vector<Range> places(order.size());
  for (std::size_t i = 0; i < order.size(); ++i) places[order[i]] = ties[i];
  return places;
}

Vector average_ranks(const VectorView& values) {
  const std::vector<Range> places = tied_places(values);
  Vector ranks(values.size());
  for (Index i = 0; i < ranks.size(); ++i) ranks[i] = (places[i].begin + places[i].end + 1) / 2.0;
  return ranks;
}

}  // namespace eigenpath
