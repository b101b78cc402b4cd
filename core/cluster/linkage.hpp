#pragma once

#include "core/cluster/triangle.hpp"

namespace eigenpath {

enum class Linkage : std::uint8_t { average, complete, single, ward };

/// Of n items, cluster `i < n` is item `i`, and cluster `n + k` is made by merge `k`.
struct Merge {
  int left;  ///< The lower number of the two.
  int right;
  double height;
};

struct Agglomeration {
  std::vector<Merge> merges;
  /// Clusters between which a choice was too close to call.
  Indices doubtful;
};

struct LinkageOptions {
  Linkage linkage = Linkage::average;
  /// Otherwise a tie may fall another way, and it is quicker (Müllner 2011).
  bool ties_as_hclust = true;
  /// The distances' relative error. If there is any, each merge is checked: two clusters that are
  /// certainly each other's nearest are joined in the true tree too, as the linkages are reducible.
  double error = 0;
};

/// The merges of R's `hclust`; Ward is `ward.D2`. Spoils `distances`, which must be finite.
Agglomeration agglomerate(Triangle& distances, const LinkageOptions& options);

}  // namespace eigenpath
