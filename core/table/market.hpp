#pragma once

#include <string_view>

#include "core/table/assembly.hpp"

namespace eigenpath {

struct MarketEntries {
  int entries = 0;
  int lines = 0;  ///< Whole lines read, so the line at fault if `faulty`, from 0.
  /// Reading stopped at a line that is not a row, a column and a value within the placement.
  bool faulty = false;
};

/// Adds the entries of a MatrixMarket coordinate file. `text` is any stretch of whole lines after
/// the line of sizes. Blank lines and comments are passed over.
MarketEntries add_market_entries(std::string_view text, Assembly& assembly);

}  // namespace eigenpath
