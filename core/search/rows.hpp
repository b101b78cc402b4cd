#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/search/records.hpp"

namespace eigenpath::search {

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

/// A value other than 0, of a profile that is mostly zeros.
struct Mark {
  std::uint16_t pathway;
  std::int16_t value;
};
using Marks = std::span<const Mark>;

/// Scaled like a row, but not centred. Gaps are left out, so another row must tell them from zeros.
std::vector<Mark> scaled_marks(const Profile& profile);

/// A profile that is mostly zeros, ready to be correlated with many others.
class SparseQuery {
 public:
  explicit SparseQuery(const Profile& profile);

  /// `gaps` is any row with the other profile's gaps, and `shared` how many pathways both have.
  [[nodiscard]] double correlation(Marks marks, RowView gaps, int shared) const;

 private:
  std::vector<Mark> marks_;
  Row row_;
  SharedSums own_;
};

/// How many pathways two ternary rows both call, in either direction.
int called_in_both(RowView x, RowView y);

}  // namespace eigenpath::search
