#include "core/model/themes.hpp"

#include <algorithm>

namespace eigenpath {
namespace {

/// 0 for sets that are not alike.
double likeness(double shared, std::size_t first, std::size_t second) {
  const auto smaller = static_cast<double>(std::min(first, second));
  const auto larger = static_cast<double>(std::max(first, second));
  return 2 * shared > smaller && 10 * shared >= larger ? shared * shared / (smaller * larger) : 0;
}

}  // namespace

Indices find_themes(const GeneSets& sets, const Indices& kinds, int genes) {
  sets.validate(genes);
  require(std::ssize(kinds) == sets.size(), "Each set needs one kind.");
  std::vector<Indices> leaders_with(genes);
  Indices shared(sets.size());
  Indices met;
  Indices themes(sets.size());

  for (int set = 0; set < sets.size(); ++set) {
    met.clear();
    for (const int gene : sets[set]) {
      for (const int leader : leaders_with[gene]) {
        if (shared[leader]++ == 0) met.push_back(leader);
      }
    }
    int best = set;
    double highest = 0;
    for (const int leader : met) {
      const double value = likeness(shared[leader], sets[set].size(), sets[leader].size());
      shared[leader] = 0;
      if (value == 0 || kinds[leader] != kinds[set]) continue;
      if (value > highest || (value == highest && leader < best)) {
        highest = value;
        best = leader;
      }
    }
    themes[set] = best;
    if (best != set) continue;
    for (const int gene : sets[set]) leaders_with[gene].push_back(set);
  }
  return themes;
}

}  // namespace eigenpath
