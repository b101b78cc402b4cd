#pragma once

#include <cstdint>
#include <span>

#include "core/matrix.hpp"

namespace eigenpath::search {

/// One signature's values on the pathways of a search. A pathway that it lacks is NaN.
using Profile = Eigen::VectorXf;

enum class Layer : std::uint8_t { fingerprint, pef, sbef };

/// Walks signatures as a library file stores them; docs/library.md gives the layout.
class Records {
 public:
  /// `columns` gives each of the library's pathways its place among the `width` of the search, or
  /// -1. Both spans must outlive this object.
  Records(std::span<const std::uint8_t> bytes, std::span<const int> columns, Index width)
      : rest_(bytes), columns_(columns), width_(width) {}

  /// Moves to the next record, which is at first the first; false if there is none. This and `read`
  /// throw InputError if the record is cut short or points outside itself.
  bool next();

  [[nodiscard]] Profile read(Layer layer) const;

 private:
  std::span<const std::uint8_t> take(std::size_t count);
  void read_bitmap();

  std::span<const std::uint8_t> rest_;
  std::span<const int> columns_;
  Index width_;
  std::span<const std::uint8_t> bitmap_;
  std::span<const std::uint8_t> fingerprint_;
  std::span<const std::uint8_t> marks_;
  Indices tested_;  ///< The column of each pathway in `bitmap_`.
};

}  // namespace eigenpath::search
