#pragma once

#include <cstdint>
#include <string_view>

#include "core/matrix.hpp"

namespace eigenpath {

enum class CellKind : std::uint8_t {
  number,
  absent,       ///< Missing in any column: blank, NA, #N/A, [Not Available] and the like.
  placeholder,  ///< Missing among numbers, but possibly a label elsewhere: "-", "none", "?".
  text,
};

struct Cell {
  CellKind kind = CellKind::text;
  double value = missing;
};

/// Reads a whole cell. `decimal_mark` is a point or a comma; the other one, a space or an
/// apostrophe may group thousands. Infinities and trailing characters make the cell text.
Cell read_cell(std::string_view text, char decimal_mark);

/// Reads a finite, ungrouped number from the start of `text` and returns its length, or 0.
std::size_t read_plain_number(std::string_view text, char decimal_mark, double& value);

struct Cells {
  char decimal_mark = '.';
  /// The first cell such as 1,234 if the cells do not show which mark is the decimal one, or -1.
  int ambiguous = -1;
  std::vector<CellKind> kinds;
  Vector values;  ///< NaN unless the cell is a number.
};

/// Reads cells joined by `cell_mark`, taking the decimal mark from all of them together.
Cells read_cells(std::string_view joined);

}  // namespace eigenpath
