#pragma once

#include <optional>

#include "core/cluster/signs.hpp"

namespace eigenpath {

/// Distances over the features that both items have, each feature counted `weights` times.
///
/// Euclidean and Manhattan sums are scaled up to all features, as by R's `dist`. Pearson is 1 - r,
/// and 1 if either item is constant. Jaccard is 1 - J, with J the share of the features that are
/// non-zero in either item on which their signs agree. A distance is NaN if the items share no
/// feature or, for Jaccard, none that is non-zero.
class Ruler {
 public:
  /// `profiles` must outlive this.
  explicit Ruler(const Profiles& profiles);

  void measure(const FeatureWeights& weights, Triangle& distances) const;

  /// Item `i` of `distances` is item `order[i]`. `scratch` saves an allocation.
  void measure(const FeatureWeights& weights, std::span<const int> order, Triangle& distances,
               Triangle& scratch) const;

 private:
  const Profiles* profiles_;
  std::optional<SignedCalls> signs_;
};

/// With every feature once.
Triangle measure_distances(const Profiles& profiles);

/// Turns sums of differences into distances. Returns by how much this can magnify a relative error.
double finish_distances(const Profiles& profiles, const FeatureWeights& weights, Triangle& sums);

/// Puts pairs that cannot be compared far apart: at 1 for Pearson and Jaccard, and otherwise at the
/// largest distance. Returns how many there were.
int fill_undefined(const Profiles& profiles, Triangle& distances);

/// Items by items: the signed Jaccard similarity, NaN where it is undefined.
Matrix jaccard_similarities(Matrix items);

}  // namespace eigenpath
