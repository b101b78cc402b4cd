#include "core/infer/subset_sums.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace eigenpath {
namespace {

constexpr int units_per_table = 8;
constexpr int table_size = 1 << units_per_table;
constexpr int tables_per_word = 8;
constexpr int units_per_word = units_per_table * tables_per_word;

/// One word's tables take 128 kB, which stays in the second-level cache.
struct alignas(64) Tables {
  std::array<std::array<Line, table_size>, tables_per_word> sums;
};

void tabulate(const Panel& values, Range units, Tables& tables) {
  for (auto& table : tables.sums) table[0].setZero();
  for (int i = 0; i < units.size(); ++i) {
    auto& table = tables.sums[i / units_per_table];
    const Line value = values.row(units.begin + i);
    const int filled = 1 << (i % units_per_table);
    for (int subset = 0; subset < filled; ++subset) table[filled + subset] = table[subset] + value;
  }
}

}  // namespace

SubsetSums::SubsetSums(const Draws& draws, int label, Range among)
    : among_(among), masks_(draws.rows(), (among.size() + units_per_word - 1) / units_per_word) {
  for (Index draw = 0; draw < draws.rows(); ++draw) {
    for (int word = 0; word < masks_.cols(); ++word) {
      const int first = among.begin + (word * units_per_word);
      std::uint64_t mask = 0;
      for (int unit = std::min(first + units_per_word, among.end) - 1; unit >= first; --unit) {
        mask = (mask << 1U) | (std::cmp_equal(draws(draw, unit), label) ? 1U : 0U);
      }
      masks_(draw, word) = mask;
    }
  }
}

void SubsetSums::compute(const Panel& values, Panel& sums) const {
  Tables tables;
  sums.setZero(masks_.rows(), lanes);
  for (int word = 0; word < masks_.cols(); ++word) {
    const int first = among_.begin + (word * units_per_word);
    tabulate(values, {.begin = first, .end = std::min(first + units_per_word, among_.end)}, tables);

    float* sum = sums.data();
    for (const std::uint64_t mask : masks_.col(word)) {
      const auto part = [&](unsigned table) -> const Line& {
        return tables.sums[table][(mask >> (units_per_table * table)) % table_size];
      };
      Line::MapAligned(sum) +=
          ((part(0) + part(1)) + (part(2) + part(3))) + ((part(4) + part(5)) + (part(6) + part(7)));
      sum += lanes;
    }
  }
}

float SubsetSums::relative_error(int units) {
  // A term passes through its conversion, 8 additions in a table, 3 between tables and one for
  // each word. The rest is room for the few operations that turn sums into a statistic.
  const int roundings = (units / units_per_word) + 32;
  return static_cast<float>(roundings) * std::numeric_limits<float>::epsilon() / 2;
}

}  // namespace eigenpath
