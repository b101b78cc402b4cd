#pragma once

#include "core/cluster/profiles.hpp"
#include "core/cluster/triangle.hpp"

namespace eigenpath {

/// Exact distances between ternary profiles, in time proportional to their non-zero values.
class SignedCalls {
 public:
  /// `profiles` must be ternary, and outlive this.
  explicit SignedCalls(const Profiles& profiles);

  /// Item `i` of `distances` is item `order[i]`. An undefined distance is NaN.
  void measure(const FeatureWeights& weights, std::span<const int> order,
               Triangle& distances) const;

  struct Call {
    int feature;
    int sign;
  };

 private:
  const Profiles* profiles_;
  /// Each item's non-zero values.
  std::vector<std::vector<Call>> calls_;
};

}  // namespace eigenpath
