#pragma once

#include "core/cluster/profiles.hpp"
#include "core/cluster/triangle.hpp"

namespace eigenpath {

/// What `sum_differences` gives, for many replicates at once and in single precision.
///
/// The terms of every six features have their 64 subset sums tabulated. A weight is a binary
/// number, so a replicate costs one addition for the features' first bits, one for their second,
/// and a rare one for weights above three.
class SumEstimates {
 public:
  void compute(const Profiles& profiles, std::span<const FeatureWeights> replicates);

  void copy(int replicate, Triangle& sums) const;

  /// Bounds the relative error of a replicate's sums.
  [[nodiscard]] double error(int replicate) const { return errors_[replicate]; }

 private:
  int items_ = 0;
  /// A power of two that keeps the terms within the range of floats.
  double unit_ = 1;
  /// Replicates by pairs.
  Eigen::Array<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor> sums_;
  std::vector<double> errors_;
};

}  // namespace eigenpath
