#include "core/table/records.hpp"

#include <algorithm>
#include <map>

#include "core/table/fields.hpp"

namespace eigenpath {
namespace {

struct Evenness {
  double split = 0;  ///< Share of the records that have more than one field.
  double even = 0;   ///< Share that have the commonest such number of fields.
};

Evenness measure(std::string_view text, char separator) {
  constexpr int records_to_try = 300;
  FieldReader reader(text, separator);
  std::map<int, int> widths;
  int records = 0;
  while (!reader.at_end() && records < records_to_try) {
    const std::string_view first = reader.next();
    const bool comment = first.starts_with('#');
    const bool blank = first.empty() && reader.record_ended();
    int width = 1;
    for (; !reader.record_ended(); ++width) reader.next();
    if (comment || blank) continue;
    ++records;
    if (width > 1) ++widths[width];
  }
  Evenness result;
  for (const auto& [width, count] : widths) {
    const double share = static_cast<double>(count) / records;
    result.split += share;
    result.even = std::max(result.even, share);
  }
  return result;
}

}  // namespace

void append_cell(std::string& joined, std::string_view cell) {
  for (const char c : cell) joined += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
}

Records split_records(std::string_view text, char separator, int limit) {
  Records records;
  FieldReader reader(text, separator);
  while (!reader.at_end() && std::ssize(records.lines) < limit) {
    const std::size_t kept = records.cells.size();
    const int line = reader.lines() + 1;
    const auto offset = static_cast<int>(text.size() - reader.rest().size());
    bool blank = true;
    do {
      const std::string_view cell = reader.next();
      blank = blank && cell.empty();
      append_cell(records.cells, cell);
      records.cells += reader.record_ended() ? record_mark : cell_mark;
    } while (!reader.record_ended());

    if (blank) {
      records.cells.resize(kept);
    } else {
      records.lines.push_back(line);
      records.offsets.push_back(offset);
    }
  }
  return records;
}

char guess_separator(std::string_view text) {
  // Tabs hardly occur by accident, so they win even in a ragged file such as a GMT.
  if (measure(text, '\t').split >= 0.5) return '\t';

  // Decimal commas cut a semicolon file evenly too, so semicolons go first.
  for (const char separator : {';', ',', '|'}) {
    if (measure(text, separator).even >= 0.8) return separator;
  }
  for (const char separator : {';', ','}) {
    if (measure(text, separator).split >= 0.5) return separator;
  }
  return measure(text, ' ').even >= 0.8 ? ' ' : '\t';
}

}  // namespace eigenpath
