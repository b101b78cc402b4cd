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

/// The merges of R's `hclust`, including its way with ties; Ward is `ward.D2`. Spoils `distances`,
/// which must be finite.
///
/// If they have a relative `error`, each merge is checked: two clusters that are certainly each
/// other's nearest are joined in the true tree too, since all four linkages are reducible.
Agglomeration agglomerate(Triangle& distances, Linkage linkage, double error = 0);

}  // namespace eigenpath
