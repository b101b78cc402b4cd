#pragma once

#include "core/cluster/profiles.hpp"
#include "core/cluster/triangle.hpp"

namespace eigenpath {

/// Exact distances between ternary profiles, in time proportional to their non-zero values.
class SignedCalls {
 public:
  /// `profiles` must be ternary, and outlive this.
  explicit SignedCalls(const Profiles& profiles);

  /// An undefined distance is NaN.
  void measure(const FeatureWeights& weights, Triangle& distances) const;

 private:
  struct Call {
    int feature;
    int sign;
  };
  struct Overlap;

  template <bool Unsigned>
  void overlap(std::span<const Call> calls, const FeatureWeights& weights, int from,
               Overlap& result) const;

  const Profiles* profiles_;
  /// Features by items, padded with zeros. A gap is zero too.
  Eigen::Matrix<std::int16_t, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor> signs_;
  /// Each item's non-zero values.
  std::vector<std::vector<Call>> calls_;
  /// Each pattern's measured features, as if they were an item's positive values.
  std::vector<std::vector<Call>> covered_;
};

}  // namespace eigenpath
