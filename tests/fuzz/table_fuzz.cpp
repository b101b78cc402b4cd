// Feeds arbitrary bytes to every parser in core/table. Besides the sanitizers' checks, each parser
// must keep the promises on which the TypeScript side relies.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <string>

#include "core/table/market.hpp"
#include "core/table/numbers.hpp"
#include "core/table/records.hpp"
#include "core/table/rows.hpp"

namespace eigenpath {
namespace {

void check(bool promise) {
  if (!promise) std::abort();
}

void fuzz_records(std::string_view text, char separator) {
  const Records records = split_records(text, separator, 1000);
  check(std::ranges::count(records.cells, record_mark) == std::ssize(records.lines));
  check(std::ranges::is_sorted(records.lines) && std::ranges::is_sorted(records.offsets));
  check(records.offsets.empty() || records.offsets.back() < std::ssize(text));
}

void fuzz_cells(std::string_view text) {
  std::string joined(text);
  std::ranges::replace(joined, '\t', cell_mark);
  const Cells cells = read_cells(joined);
  check(cells.values.size() == std::ranges::count(joined, cell_mark) + 1);
  check(cells.ambiguous < cells.values.size());
  for (Index i = 0; i < cells.values.size(); ++i) {
    const bool number = cells.kinds[i] == static_cast<char>(CellKind::number);
    check(number ? std::isfinite(cells.values[i]) : std::isnan(cells.values[i]));
  }
}

/// Rows without a problem have the values that splitting and reading each cell gives.
void fuzz_rows(std::string_view text, const RowFormat& format) {
  const Rows rows = read_rows(text, format);
  check(std::ranges::count(rows.labels, record_mark) == rows.values.rows());
  check(!rows.values.array().isInf().any());
  check(!rows.problem || rows.problem->line <= rows.lines);
  if (rows.values.rows() != 1 || rows.problem) return;

  const Records records = split_records(text, format.separator, 2);
  if (records.lines.size() != 1) return;
  std::string_view rest = records.cells;
  Index column = 0;
  for (const ColumnRole role : format.roles) {
    const std::size_t end = std::min(rest.find_first_of("\x1e\x1f"), rest.size());
    if (role == ColumnRole::value) {
      const double fast = rows.values(0, column++);
      const double slow = read_cell(rest.substr(0, end), format.style).value;
      check(fast == slow || (std::isnan(fast) && std::isnan(slow)));
    }
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
}

void fuzz_market(std::string_view text, bool genes_first) {
  Assembly assembly(2, 2);
  assembly.place({.rows = {0, -1, 1}, .columns = {1, 1, -1, 0}, .genes_first = genes_first});
  const MarketEntries read = add_market_entries(text, assembly);
  check(read.entries <= read.lines + 1);
  check(read.entries > 0 || assembly.rows({.begin = 0, .end = 2}).isZero(0));
}

}  // namespace
}  // namespace eigenpath

/// The first byte chooses the dialect, and the second the columns' roles.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace eigenpath;
  if (size < 2) return 0;
  const std::string_view text(reinterpret_cast<const char*>(data) + 2, size - 2);
  const std::array separators{'\t', ',', ';', '|', ' ', guess_separator(text)};
  RowFormat format{
      .separator = separators.at((data[0] / 4) % separators.size()),
      .style = {.decimal_mark = (data[0] & 1) != 0 ? ',' : '.', .grouped = (data[0] & 2) != 0},
      .roles = {}};
  for (int shift = 0; shift < 8; shift += 2)
    format.roles.push_back(static_cast<ColumnRole>((data[1] >> shift) & 3));
  format.roles.push_back(ColumnRole::value);

  fuzz_records(text, format.separator);
  fuzz_cells(text);
  fuzz_rows(text, format);
  fuzz_market(text, format.style.grouped);
  return 0;
}
