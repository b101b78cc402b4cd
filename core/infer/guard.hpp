#pragma once

#include "core/infer/design.hpp"

namespace eigenpath {

/// How the sign flips that guard against unequal spread are judged.
///
/// Scores are flipped about their fitted mean, not the true one. When a few noisy units carry a
/// test, they pull that mean towards themselves and their flips come out too small. A flip
/// therefore counts once it reaches a share of the observed statistic: the margin.
struct Guard {
  Vector margins;  ///< For each of a set's tests.
  /// The variance of the units, weighted by their influence on the test, over the plain average;
  /// the largest among a set's tests. It is pooled over all sets, so it is precise even for a
  /// group of three. It is 1 for equal spread and for equal groups.
  double noise_ratio = missing;
};

/// `normalised` is from `Units::normalise`.
Guard set_guard(const Matrix& normalised, const Units& units);

}  // namespace eigenpath
