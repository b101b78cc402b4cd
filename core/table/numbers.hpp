#pragma once

#include <string>
#include <string_view>

#include "core/matrix.hpp"

namespace eigenpath {

enum class CellKind : char {
  number = 'n',
  absent = 'a',       ///< Missing in any column: blank, NA, #N/A, [Not Available] and the like.
  placeholder = 'p',  ///< Missing among numbers, but possibly a label elsewhere: "-", "none", "?".
  text = 't',
};

struct Cell {
  CellKind kind = CellKind::text;
  double value = missing;
};

struct NumberStyle {
  char decimal_mark = '.';  ///< A point or a comma.
  /// Whether the other mark may group thousands in a number that has no decimals. Among 7.125 and
  /// 6.5, a lone 7,125 is a slip and not seven thousand.
  bool grouped = true;
};

/// Reads a whole cell. A space, an apostrophe or the mark that is not the decimal one may group
/// thousands. Infinities and trailing characters make the cell text.
Cell read_cell(std::string_view text, NumberStyle style);

/// Reads a finite, ungrouped number from the start of `text` and returns its length, or 0.
std::size_t read_plain_number(std::string_view text, char decimal_mark, double& value);

struct Cells {
  NumberStyle style;
  /// The first cell such as 1,234 if the cells do not show which mark is the decimal one, or -1.
  int ambiguous = -1;
  std::string kinds;  ///< The letter of each cell's `CellKind`.
  Vector values;      ///< NaN unless the cell is a number.
};

/// Reads cells joined by `cell_mark`, taking the style from all of them together.
Cells read_cells(std::string_view joined);

}  // namespace eigenpath
