#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <string>

#include "core/table/numbers.hpp"
#include "core/table/records.hpp"
#include "core/table/rows.hpp"

namespace eigenpath {
namespace {

/// The records with | between cells and / after each.
std::string split(std::string_view text, char separator) {
  std::string cells = split_records(text, separator, 100).cells;
  std::ranges::replace(cells, cell_mark, '|');
  std::ranges::replace(cells, record_mark, '/');
  return cells;
}

Cells cells_of(std::string joined) {
  std::ranges::replace(joined, '|', cell_mark);
  return read_cells(joined);
}

RowFormat two_samples() {
  return {.separator = '\t',
          .style = {},
          .roles = {ColumnRole::label, ColumnRole::value, ColumnRole::value}};
}

TEST(Records, FollowQuotingAndEveryLineEnd) {
  EXPECT_EQ(split("a,\"b,\"\"c\"\"\"\r\n\n d ,\"e\nf\"\rg,", ','), "a|b,\"c\"/d|e f/g|/");
  EXPECT_EQ(split_records("a\r\n\n\"e\nf\"\rg", ',', 9).lines, (Indices{1, 3, 5}));
}

TEST(Records, AreNotSwallowedByAStrayQuote) {
  EXPECT_EQ(split("\"5 UTR\t1\n3 UTR\"\t2\n", '\t'), "\"5 UTR|1/3 UTR\"|2/");
}

TEST(Records, TakeARunOfBlanksAsOneSeparator) {
  EXPECT_EQ(split("  a \t b  \nc \"d e\"", ' '), "a|b/c|d e/");
}

TEST(Separator, IsFoundDespiteDecimalCommasAndTitles) {
  EXPECT_EQ(guess_separator("g;a;b\nx;1,5;2,5\ny;3,5;4,5\n"), ';');
  EXPECT_EQ(guess_separator("# a; b; c\ng,a\nx,1\ny,2\n"), ',');
  EXPECT_EQ(guess_separator("s\tna\ta, b\nt\tna\tc\td\te\n"), '\t');
  EXPECT_EQ(guess_separator("g a b\nx 1 2\n"), ' ');
}

TEST(Cell, IsANumberOnlyIfAllOfItIs) {
  EXPECT_EQ(read_cell("1,234,567.5", {}).value, 1234567.5);
  EXPECT_EQ(read_cell("\u22121 234,5", {.decimal_mark = ','}).value, -1234.5);
  EXPECT_EQ(read_cell("+1.5E-3", {}).value, 0.0015);
  EXPECT_EQ(read_cell("1e-400", {}).value, 0);
  for (const char* text : {"9.41.7", "12,34", "0,123", "1e400", "Inf", "5 mg", "<5", "0x10"})
    EXPECT_EQ(read_cell(text, {}).kind, CellKind::text) << text;
}

TEST(Cell, IsMissingInTheUsualSpellings) {
  for (const char* text : {"", "NA", "NaN", "#N/A", "#VALUE!", "null", "[Not Available]"})
    EXPECT_EQ(read_cell(text, {}).kind, CellKind::absent) << text;
  EXPECT_EQ(read_cell("-", {}).kind, CellKind::placeholder);
}

TEST(Cells, ShareOneDecimalMark) {
  EXPECT_EQ(cells_of("7,123|6,5").values[0], 7.123);
  EXPECT_EQ(cells_of("7,123|1,234,567").values[0], 7123);
  EXPECT_EQ(cells_of("7.123|1.234,5").values[0], 7123);
  EXPECT_EQ(cells_of("987|1,234").ambiguous, 1);
}

TEST(Cells, DoNotTakeAStrayCommaForThousands) {
  EXPECT_EQ(cells_of("7.25|6.5|7,125").kinds, "nnt");
  EXPECT_EQ(cells_of("7,125|6.125|5.125").kinds, "tnn");
}

TEST(Rows, MatchTheCLibraryOnRandomNumbers) {
  std::mt19937 random(1);
  std::string text;
  std::vector<double> expected;
  for (int i = 0; i < 20000; ++i) {
    std::array<char, 64> cell{};
    const double value = std::ldexp(static_cast<double>(random()) - 2e9, -(i % 50));
    std::snprintf(cell.data(), cell.size(), i % 3 == 0 ? "%.*e" : "%.*f", i % 19, value);
    expected.push_back(std::strtod(cell.data(), nullptr));
    text += (i % 2 == 0 ? "g\t" : "\t") + std::string(cell.data()) + (i % 2 == 0 ? "" : "\n");
  }
  const Rows rows = read_rows(text, two_samples());
  EXPECT_EQ(std::vector(rows.values.data(), rows.values.data() + rows.values.size()), expected);
}

TEST(Rows, KeepMissingValuesAndListLinesWithNone) {
  const Rows rows = read_rows("a\tNA\t2\n\nnote\t\t\n# end\nb\t3\t\n", two_samples());
  ASSERT_EQ(rows.values.rows(), 2);
  EXPECT_TRUE(std::isnan(rows.values(0, 0)) && std::isnan(rows.values(1, 1)));
  EXPECT_EQ(rows.remarks, "note\x1e# end\x1e");
  EXPECT_EQ(rows.lines, 5);
}

TEST(Rows, StopAtTheFirstFaultAndSayWhere) {
  const auto problem_of = [](std::string_view text) {
    const RowProblem found = read_rows(text, two_samples()).problem.value_or(RowProblem{});
    return std::tuple(found.fault, found.line, found.column, found.label, found.last);
  };
  EXPECT_EQ(problem_of("a\t1\t2\nb\t1\t2x\nc\t1\t2"),
            std::tuple(Fault::not_a_number, 1, 2, "b", false));
  EXPECT_EQ(problem_of("a\t1\t2\nb\t1\n"), std::tuple(Fault::too_few_cells, 1, 2, "b", true));
  EXPECT_EQ(problem_of("a\t1\t2\t3"), std::tuple(Fault::too_many_cells, 0, 3, "a", true));
}

}  // namespace
}  // namespace eigenpath
