#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/search/records.hpp"

namespace eigenpath {

/// A profile in 16 bits, padded with gaps to a multiple of eight. Its length as a vector is below
/// 2^15, so no sum of products of two rows overflows 32 bits, and every such sum is exact.
using Row = std::vector<std::int16_t>;
using RowView = std::span<const std::int16_t>;

inline constexpr std::int16_t gap = std::numeric_limits<std::int16_t>::min();

constexpr std::size_t padded(Index width) { return (width + 7) / 8 * 8; }

/// Centred and scaled to fill the range, which leaves correlations within 1e-4 of what they were.
Row scaled_row(const Profile& profile);

/// For calls, which are -1, 0 or 1.
Row ternary_row(const Profile& profile);

/// Sums over the pathways that both rows have.
struct SharedSums {
  std::int32_t count = 0;
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::int32_t xx = 0;
  std::int32_t yy = 0;
  std::int32_t xy = 0;

  /// Pearson's r; NaN if either row is constant there.
  [[nodiscard]] double correlation() const;
};

SharedSums shared_sums(RowView x, RowView y);

/// How many pathways two ternary rows both call, in either direction.
int called_in_both(RowView x, RowView y);

}  // namespace eigenpath
