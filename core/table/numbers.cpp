#include "core/table/numbers.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "core/table/records.hpp"

namespace eigenpath {
namespace {

using namespace std::string_view_literals;

constexpr std::array absent_spellings{""sv,
                                      "na"sv,
                                      "n/a"sv,
                                      "n.a."sv,
                                      "<na>"sv,
                                      "nan"sv,
                                      "-nan"sv,
                                      "null"sv,
                                      "#n/a"sv,
                                      "#nv"sv,
                                      "#value!"sv,
                                      "#div/0!"sv,
                                      "#num!"sv,
                                      "#null!"sv,
                                      "#ref!"sv,
                                      "#name?"sv,
                                      "missing"sv,
                                      "[unknown]"sv,
                                      "\\n"sv,
                                      "[not available]"sv,
                                      "[not applicable]"sv,
                                      "[not evaluated]"sv,
                                      "[discrepancy]"sv,
                                      "[pending]"sv,
                                      "not available"sv};
constexpr std::array placeholder_spellings{"-"sv, "--"sv, "---"sv,  "\u2013"sv, "\u2014"sv, "."sv,
                                           "?"sv, "nd"sv, "n.d."sv, "none"sv,   "unknown"sv};

bool is_digit(char c) { return '0' <= c && c <= '9'; }

bool remove_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

std::string_view take_digits(std::string_view& text) {
  const auto count = std::ranges::find_if_not(text, is_digit) - text.begin();
  const std::string_view digits = text.substr(0, count);
  text.remove_prefix(count);
  return digits;
}

/// The cell with an ASCII sign and without thousands marks; empty if those are misplaced.
std::string ungroup(std::string_view text, char decimal_mark) {
  std::string plain = remove_prefix(text, "-") || remove_prefix(text, "\u2212") ? "-" : "";
  const std::string_view lead = take_digits(text);
  plain += lead;
  for (const std::string_view mark :
       {decimal_mark == '.' ? ","sv : "."sv, " "sv, "\u00a0"sv, "\u202f"sv, "'"sv, "\u2019"sv}) {
    if (!text.starts_with(mark)) continue;
    if (lead.empty() || lead.size() > 3 || lead.front() == '0') return {};
    while (remove_prefix(text, mark)) {
      const std::string_view group = take_digits(text);
      if (group.size() != 3) return {};
      plain += group;
    }
    break;
  }
  return plain += text;
}

bool read_whole(std::string_view text, char decimal_mark, double& value) {
  return !text.empty() && read_plain_number(text, decimal_mark, value) == text.size();
}

/// Whether the only mark in the cell is one that is not the decimal mark.
bool is_lone_group(std::string_view text, char decimal_mark) {
  return std::ranges::count(text, decimal_mark) == 0 &&
         std::ranges::count(text, decimal_mark == '.' ? ',' : '.') == 1;
}

/// How the cells that hold a number are spelled.
struct Evidence {
  int point_only = 0;  ///< 7.25
  int comma_only = 0;  ///< 7,25
  int either = 0;      ///< 7.125 or 7,125
  int either_comma = 0;
  int several_marks = 0;  ///< 1,234.5 or 1,234,567
  int small_whole = 0;
  int hundreds = 0;     ///< 987, which is near to 1.234 only if that groups thousands.
  int large_whole = 0;  ///< 7125, which shows that thousands are not grouped.
  int first_either = -1;
};

void count_whole(double size, Evidence& seen) {
  ++(size < 1000 ? seen.small_whole : seen.large_whole);
  if (100 <= size && size < 1000) ++seen.hundreds;
}

Evidence gather_evidence(const std::vector<std::string_view>& cells) {
  Evidence seen;
  for (int i = 0; i < std::ssize(cells); ++i) {
    const Cell point = read_cell(cells[i], {.decimal_mark = '.'});
    const Cell comma = read_cell(cells[i], {.decimal_mark = ','});
    if (point.kind != comma.kind) {
      ++(point.kind == CellKind::number ? seen.point_only : seen.comma_only);
      if (cells[i].find_first_of(".,") != cells[i].find_last_of(".,")) ++seen.several_marks;
    } else if (point.kind != CellKind::number || point.value == 0) {
      continue;
    } else if (point.value == comma.value) {
      count_whole(std::abs(point.value), seen);
    } else {
      if (seen.either++ == 0) seen.first_either = i;
      if (std::abs(comma.value) < std::abs(point.value)) ++seen.either_comma;
    }
  }
  return seen;
}

void choose_style(const Evidence& seen, Cells& result) {
  if (seen.point_only + seen.comma_only > 0) {
    result.style = {.decimal_mark = seen.comma_only > seen.point_only ? ',' : '.',
                    .grouped = seen.several_marks > 0};
    return;
  }
  // With no mark in sight, a later 1,234 could be either, so it is reported and not guessed at.
  const bool comma = seen.either_comma * 2 > seen.either;
  result.style = {.decimal_mark = comma ? ',' : '.', .grouped = false};
  if (seen.either == 0 || seen.small_whole == 0 || seen.large_whole > 0) return;

  // 987 stands beside 1,234. A program that drops trailing zeros writes 7 for one value in a
  // thousand but 7,25 for one in ten, so in a large sample the marks must group thousands.
  constexpr int large_sample = 100;
  if (seen.either >= large_sample && seen.small_whole * 20 >= seen.either) {
    result.style = {.decimal_mark = comma ? '.' : ',', .grouped = true};
  } else if (comma || seen.hundreds > 0 || seen.small_whole * 4 >= seen.either) {
    result.ambiguous = seen.first_either;
  }
}

}  // namespace

std::size_t read_plain_number(std::string_view text, char decimal_mark, double& value) {
  using fast_float::chars_format;
  constexpr auto format =
      chars_format::general | chars_format::no_infnan | chars_format::allow_leading_plus;
  const char* begin = text.data();
  const auto [end, error] = fast_float::from_chars_advanced(
      begin, begin + text.size(), value, fast_float::parse_options(format, decimal_mark));
  const bool underflow = error == std::errc::result_out_of_range && value == 0;
  return error == std::errc() || underflow ? end - begin : 0;
}

Cell read_cell(std::string_view text, NumberStyle style) {
  const char mark = style.decimal_mark;
  double value = 0;
  if (read_whole(text, mark, value) || ((style.grouped || !is_lone_group(text, mark)) &&
                                        read_whole(ungroup(text, mark), mark, value))) {
    return {.kind = CellKind::number, .value = value};
  }
  std::string lower(text);
  for (char& c : lower) c = 'A' <= c && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  if (std::ranges::count(absent_spellings, lower) > 0) return {.kind = CellKind::absent};
  if (std::ranges::count(placeholder_spellings, lower) > 0) return {.kind = CellKind::placeholder};
  return {};
}

Cells read_cells(std::string_view joined) {
  std::vector<std::string_view> cells;
  for (std::size_t begin = 0; begin <= joined.size();) {
    const std::size_t end = std::min(joined.find(cell_mark, begin), joined.size());
    cells.push_back(joined.substr(begin, end - begin));
    begin = end + 1;
  }

  Cells result;
  choose_style(gather_evidence(cells), result);
  result.values.resize(std::ssize(cells));
  for (Index i = 0; i < result.values.size(); ++i) {
    const Cell cell = read_cell(cells[i], result.style);
    result.kinds += static_cast<char>(cell.kind);
    result.values[i] = cell.value;
  }
  return result;
}

}  // namespace eigenpath
