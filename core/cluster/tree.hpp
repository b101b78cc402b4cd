#pragma once

#include "core/cluster/linkage.hpp"
#include "core/cluster/profiles.hpp"

namespace eigenpath {

struct TreeOptions {
  Linkage linkage = Linkage::average;
  /// The largest branch whose leaves are ordered optimally. With 0 the order is `hclust`'s.
  int most_ordered = 0;
};

/// Merges at one height are one node. Children come before their parents.
struct Dendrogram {
  Indices order;  ///< The items from left to right.
  /// Node `k` holds the items of `order` from `begins[k]` up to `ends[k]`.
  Indices begins;
  Indices ends;
  Vector heights;
  /// How many pairs could not be compared; see `fill_undefined`.
  int undefined_pairs = 0;
};

/// Ties go to the earlier items, so give them in an order that does not depend on the input's.
Dendrogram grow_tree(const Profiles& profiles, const TreeOptions& options);

}  // namespace eigenpath
