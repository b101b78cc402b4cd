#include "core/cluster/tree.hpp"

#include "core/cluster/distance.hpp"
#include "core/cluster/leaf_order.hpp"

namespace eigenpath {
namespace {

/// Averaging equal distances rounds them, so heights this close, relative to the root's, are equal.
constexpr double same_height = 1e-12;

void add_nodes(std::span<const Merge> merges, Dendrogram& tree) {
  const int items = static_cast<int>(tree.order.size());
  std::vector<Range> spans(items);
  for (int place = 0; place < items; ++place)
    spans[tree.order[place]] = {.begin = place, .end = place + 1};
  std::vector<double> above(items + merges.size(), std::numeric_limits<double>::infinity());
  for (const auto [left, right, height] : merges) {
    spans.push_back({.begin = std::min(spans[left].begin, spans[right].begin),
                     .end = std::max(spans[left].end, spans[right].end)});
    above[left] = above[right] = height;
  }
  std::vector<double> heights;
  for (int k = 0; k < std::ssize(merges); ++k) {
    if (above[items + k] - merges[k].height <= same_height * merges.back().height) continue;
    tree.begins.push_back(spans[items + k].begin);
    tree.ends.push_back(spans[items + k].end);
    heights.push_back(merges[k].height);
  }
  tree.heights = Vector::Map(heights.data(), std::ssize(heights));
}

}  // namespace

Dendrogram grow_tree(const Profiles& profiles, const TreeOptions& options) {
  Dendrogram tree;
  Triangle distances = measure_distances(profiles);
  tree.undefined_pairs = fill_undefined(profiles, distances);
  std::vector<Merge> merges;
  if (options.most_ordered > 0) {
    Triangle spoiled = distances;
    merges = agglomerate(spoiled, {.linkage = options.linkage}).merges;
    spoiled.resize(0);
    tree.order = order_optimally(merges, distances, options.most_ordered);
  } else {
    merges = agglomerate(distances, {.linkage = options.linkage}).merges;
    tree.order = leaves_of(merges, 2 * (profiles.items() - 1));
  }
  add_nodes(merges, tree);
  return tree;
}

}  // namespace eigenpath
