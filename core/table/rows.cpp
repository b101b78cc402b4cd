#include "core/table/rows.hpp"

#include <algorithm>
#include <array>

#include "core/table/fields.hpp"
#include "core/table/numbers.hpp"
#include "core/table/records.hpp"

namespace eigenpath {
namespace {

/// One record, as far as it has been read.
struct Row {
  std::vector<double> values;
  std::string labels;
  bool has_values = false;  ///< Some value column holds text, if only "NA".
  std::optional<RowProblem> problem;

  void report(Fault fault, int column, std::string_view cell) {
    if (problem) return;
    problem.emplace();
    problem->fault = fault;
    problem->column = column;
    append_cell(problem->cell, cell);
  }
};

/// Reads a field such as -12.345 that ends at `separator`, and returns the next field; or null.
/// Up to 15 digits and their power of ten are exact as doubles, so the quotient is correctly
/// rounded (Clinger 1990) and equals what the general reader gives.
const char* read_short_number(const char* at, char decimal_mark, char separator, double& value) {
  static constexpr std::array powers{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                     1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
  const bool negative = *at == '-';
  if (negative) ++at;
  std::uint64_t digits = 0;
  const auto take_digits = [&] {
    const char* first = at;
    for (; '0' <= *at && *at <= '9'; ++at) digits = (digits * 10) + (*at - '0');
    return at - first;
  };
  const auto whole = take_digits();
  std::ptrdiff_t decimals = 0;
  if (*at == decimal_mark) {
    ++at;
    decimals = take_digits();
  }
  if (*at != separator || whole == 0 || whole + decimals >= std::ssize(powers)) return nullptr;
  const double size = static_cast<double>(static_cast<std::int64_t>(digits)) / powers[decimals];
  value = negative ? -size : size;
  return at + 1;
}

/// Reads short numbers for as long as they follow one another, and returns the next column.
int read_short_numbers(FieldReader& reader, const RowFormat& format, int column, Row& row) {
  const std::string_view rest = reader.rest();
  const char separator = format.separator;
  const char mark = format.style.decimal_mark;
  // The final line end stops every scan, so none needs to check for the end of the text.
  if (!rest.ends_with('\n') || separator == ' ' || separator == mark) return column;
  const char* at = rest.data();
  const auto columns = std::ssize(format.roles);
  for (double value = 0; column < columns && format.roles[column] == ColumnRole::value; ++column) {
    const char* next = read_short_number(at, mark, separator, value);
    if (next == nullptr) break;
    row.values.push_back(value);
    at = next;
  }
  row.has_values = row.has_values || at != rest.data();
  reader.skip_fields(at - rest.data());
  return column;
}

void read_value(FieldReader& reader, const RowFormat& format, int column, Row& row) {
  const char mark = format.style.decimal_mark;
  double value = 0;
  const std::size_t length =
      format.separator == mark ? 0 : read_plain_number(reader.rest(), mark, value);
  if (length > 0 && reader.skip_if_length(length)) {
    row.has_values = true;
  } else {
    const std::string_view text = reader.next();
    const Cell cell = read_cell(text, format.style);
    if (cell.kind == CellKind::text) row.report(Fault::not_a_number, column, text);
    row.has_values = row.has_values || !text.empty();
    value = cell.value;
  }
  row.values.push_back(value);
}

/// Returns the number of cells.
int read_record(FieldReader& reader, const RowFormat& format, Row& row) {
  int column = 0;
  do {
    column = read_short_numbers(reader, format, column, row);
    const auto role = column < std::ssize(format.roles) ? format.roles[column] : ColumnRole::empty;
    if (role == ColumnRole::value) {
      read_value(reader, format, column, row);
    } else if (const std::string_view cell = reader.next(); role == ColumnRole::label) {
      append_cell(row.labels, cell);
      row.labels += cell_mark;
    } else if (role == ColumnRole::empty && !cell.empty()) {
      row.report(Fault::too_many_cells, column, cell);
    }
    ++column;
  } while (!reader.record_ended());
  return column;
}

}  // namespace

Rows read_rows(std::string_view text, const RowFormat& format) {
  const auto width = std::ranges::count(format.roles, ColumnRole::value);
  require(width > 0, "The table has no column of values.");

  Rows rows;
  std::vector<double> values;
  values.reserve(text.size() / 4);
  Row row;
  FieldReader reader(text, format.separator);
  while (!reader.at_end()) {
    const int line = reader.lines();
    const bool marked = reader.rest().starts_with('#') || reader.rest().starts_with('!');
    row.values.clear();
    row.labels.clear();
    row.has_values = false;
    row.problem.reset();
    const int cells = read_record(reader, format, row);
    if (std::ssize(row.values) < width) row.report(Fault::too_few_cells, cells, {});

    if (row.has_values && !row.problem) {
      values.insert(values.end(), row.values.begin(), row.values.end());
      rows.labels += row.labels;
      rows.labels += record_mark;
      continue;
    }
    const std::string label = row.labels.substr(0, row.labels.find(cell_mark));
    if (row.problem && row.has_values && !marked) {
      row.problem->line = line;
      row.problem->last = reader.rest().find_first_not_of("\r\n") == std::string_view::npos;
      row.problem->label = label;
      rows.problem = row.problem;
      break;
    }
    if (!label.empty()) rows.remarks += label + record_mark;
  }
  rows.values = Eigen::Map<const Matrix>(values.data(), std::ssize(values) / width, width);
  rows.lines = reader.lines();
  return rows;
}

}  // namespace eigenpath
