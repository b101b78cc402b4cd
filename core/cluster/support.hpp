#pragma once

#include "core/cluster/distance.hpp"
#include "core/cluster/estimates.hpp"
#include "core/cluster/tree.hpp"

namespace eigenpath {

/// One way of resampling the features.
struct TreeScheme {
  /// How many are drawn with replacement. With 0, one is left out at random: the jackknife.
  int size = 0;
  std::uint32_t seed = 1;
};

struct Replicate {
  FeatureWeights weights;
  /// The order in which the items meet ties. A fixed one would give arbitrary pairs full support.
  Indices order;
};

Replicate draw_replicate(const Profiles& profiles, const TreeScheme& scheme, int index);

/// Counts how often resampled trees hold exactly the items of each node of a tree.
class Resampler {
 public:
  Resampler(Profiles profiles, Linkage linkage, const Dendrogram& tree);

  /// One count for each node. They are those of the plain computation in doubles, and add up over
  /// ranges. Profiles that are not ternary take 4 bytes for each pair and replicate of the range.
  Indices count(const TreeScheme& scheme, Range replicates);

 private:
  std::vector<Merge> cluster_exactly(const Ruler& ruler, const Replicate& replicate);
  /// Empty if the estimates are too rough to be mended.
  std::vector<Merge> cluster_estimate(int index, const Replicate& replicate);
  void tally(std::span<const Merge> merges, const Indices& order, Indices& counts) const;

  Profiles profiles_;
  Linkage linkage_;
  Indices places_;  ///< Of each item in the tree's order.
  /// For each place, the end and the number of every node that begins there.
  std::vector<std::vector<std::pair<int, int>>> nodes_from_;
  int nodes_;
  SumEstimates estimates_;
  Triangle distances_;
  Triangle shuffled_;
};

}  // namespace eigenpath
