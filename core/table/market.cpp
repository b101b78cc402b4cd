#include "core/table/market.hpp"

#include <array>
#include <cmath>

#include "core/table/fields.hpp"
#include "core/table/numbers.hpp"

namespace eigenpath {
namespace {

/// From 0, or -1 if `number` is no position. R writes position 100000 as 1e+05.
Index position_of(double number) {
  const bool valid =
      number >= 1 && number <= std::numeric_limits<int>::max() && number == std::floor(number);
  return valid ? static_cast<Index>(number) - 1 : -1;
}

}  // namespace

MarketEntries add_market_entries(std::string_view text, Assembly& assembly) {
  MarketEntries result;
  FieldReader reader(text, ' ');
  while (!reader.at_end()) {
    std::string_view field = reader.next();
    if (field.starts_with('%') || (field.empty() && reader.record_ended())) {
      while (!reader.record_ended()) reader.next();
    } else {
      std::array<double, 3> numbers{};
      bool valid = true;
      for (double& number : numbers) {
        valid = valid && !field.empty() && read_plain_number(field, '.', number) == field.size();
        field = reader.record_ended() ? std::string_view() : reader.next();
      }
      const auto [row, column, value] = numbers;
      result.faulty =
          !valid || !field.empty() || !assembly.add(position_of(row), position_of(column), value);
      if (result.faulty) break;
      ++result.entries;
    }
    result.lines = reader.lines();
  }
  return result;
}

}  // namespace eigenpath
