#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/matrix.hpp"
#include "core/table/numbers.hpp"

namespace eigenpath {

enum class ColumnRole : std::uint8_t {
  value,
  label,
  ignored,
  empty,  ///< Has no name, so it must hold nothing. Columns past the last role are like this too.
};

struct RowFormat {
  char separator = '\t';
  NumberStyle style;
  std::vector<ColumnRole> roles;
};

enum class Fault : std::uint8_t { not_a_number, too_few_cells, too_many_cells };

struct RowProblem {
  Fault fault = Fault::not_a_number;
  int line = 0;       ///< From 0 at the start of the text.
  int column = 0;     ///< The offending column, or the number of cells in a short row.
  bool last = false;  ///< Whether the row is the last in the text.
  std::string label;  ///< The row's first label.
  std::string cell;
};

struct Rows {
  Matrix values;        ///< Rows by value columns.
  std::string labels;   ///< Each row's label cells, joined as in `Records`.
  std::string remarks;  ///< Comments and lines with no values, each closed by `record_mark`.
  int lines = 0;
  std::optional<RowProblem> problem;  ///< The first one; reading stops there.
};

/// Reads the data rows of a delimited matrix. `text` is any stretch of whole lines, so a file can
/// be streamed through this in pieces and the results joined.
Rows read_rows(std::string_view text, const RowFormat& format);

}  // namespace eigenpath
