#include "core/signature/changes.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>

namespace eigenpath {
namespace {

/// Ratios that are equal on paper, as 8.1 - 7.1 and 1 are, differ by less than this.
constexpr double rounding = 1e-10;

/// In eight running sums, which vectorise, and in an order that does not depend on alignment.
template <typename Term>
double sum_of(std::span<const double> values, Term term) {
  std::array<double, 8> sums{};
  std::size_t i = 0;
  for (; i + sums.size() <= values.size(); i += sums.size()) {
    for (std::size_t lane = 0; lane < sums.size(); ++lane) sums[lane] += term(values[i + lane]);
  }
  for (; i < values.size(); ++i) sums[0] += term(values[i]);
  return std::accumulate(sums.begin(), sums.end(), 0.0);
}

struct Moments {
  double mean = 0;
  double deviation = 0;
};

Moments moments_of(std::span<const double> values) {
  const auto count = static_cast<double>(values.size());
  const double mean = sum_of(values, [](double x) { return x; }) / std::max(count, 1.0);
  if (!std::isfinite(mean)) return {.mean = missing};
  const double squares = sum_of(values, [=](double x) { return (x - mean) * (x - mean); });
  return {.mean = mean, .deviation = std::sqrt(squares / std::max(count - 1, 1.0))};
}

Moments moments_of_finite(std::span<const double> ratios) {
  const Moments all = moments_of(ratios);
  if (!std::isnan(all.mean)) return all;
  std::vector<double> finite(ratios.begin(), ratios.end());
  std::erase_if(finite, [](double x) { return !std::isfinite(x); });
  return moments_of(finite);
}

constexpr int word_bits = 64;

constexpr auto bit_values = [] {
  std::array<std::uint64_t, word_bits> bits{};
  for (unsigned i = 0; i < word_bits; ++i) bits[i] = std::uint64_t{1} << i;
  return bits;
}();

/// Lists the ratios that are not within `reach` of `middle`. A word of comparisons is made at a
/// time, which vectorises and spares a branch that one gene in twenty would take at random.
void list_outside(std::span<const double> ratios, double middle, double reach, Changes& changes) {
  const auto genes = static_cast<int>(ratios.size());
  changes.changed.reserve(genes / 16);
  for (int begin = 0; begin < genes; begin += word_bits) {
    const int count = std::min(word_bits, genes - begin);
    std::uint64_t outside = 0;
    for (int i = 0; i < count; ++i) {
      const bool inside = std::abs(ratios[begin + i] - middle) <= reach;
      outside |= bit_values[i] & (static_cast<std::uint64_t>(inside) - 1);
    }
    for (; outside != 0; outside &= outside - 1) {
      const int gene = begin + std::countr_zero(outside);
      if (std::isfinite(ratios[gene])) {
        changes.changed.push_back(gene);
      } else {
        changes.absent.push_back(gene);
      }
    }
  }
}

}  // namespace

Changes find_changes(std::span<const double> ratios, const Cutoff& cutoff) {
  Changes changes;
  if (cutoff.kind == CutoffKind::sigma) {
    require(cutoff.sigmas > 0, "The cut-off must be above 0 standard deviations.");
    const auto [mean, deviation] = moments_of_finite(ratios);
    require(std::isfinite(mean + deviation), "Some values are too large to be ratios.");
    const double reach = std::max(cutoff.sigmas * deviation, rounding);
    changes.centre = mean;
    changes.lower = mean - reach;
    changes.upper = mean + reach;
    list_outside(ratios, mean, reach, changes);
  } else {
    require(cutoff.down < -rounding && rounding < cutoff.up,
            "The upper cut-off must be above 0 and the lower one below 0, as log2 ratios.");
    changes.lower = cutoff.down;
    changes.upper = cutoff.up;
    list_outside(ratios, std::midpoint(cutoff.down, cutoff.up),
                 ((cutoff.up - cutoff.down) / 2) - rounding, changes);
  }
  return changes;
}

}  // namespace eigenpath
