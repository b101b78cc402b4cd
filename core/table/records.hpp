#pragma once

#include <string>
#include <string_view>

#include "core/matrix.hpp"

namespace eigenpath {

/// Many cells cross to JavaScript as one string, cut by the ASCII marks meant for that.
inline constexpr char cell_mark = '\x1f';
inline constexpr char record_mark = '\x1e';

/// Appends `cell` to `joined`, with control characters, line breaks included, as spaces.
void append_cell(std::string& joined, std::string_view cell);

struct Records {
  std::string cells;  ///< Cells joined by `cell_mark`, each record closed by `record_mark`.
  Indices lines;      ///< The line on which each record starts, from 1.
  Indices offsets;    ///< The byte at which each record starts.
};

/// Splits up to `limit` records into cells. Records with no text are left out.
Records split_records(std::string_view text, char separator, int limit);

/// The one of tab, semicolon, comma, bar and space that cuts the first records most evenly.
char guess_separator(std::string_view text);

}  // namespace eigenpath
