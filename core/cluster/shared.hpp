#pragma once

#include "core/matrix.hpp"

namespace eigenpath {

/// A feature on which most of a branch's items, and at least two, lie to one side.
struct SharedFeature {
  int feature;
  int sign;
  int inside;           ///< The branch's items on that side,
  int inside_measured;  ///< of those that have a value.
  int outside;
  int outside_measured;
  double inside_mean;
  double outside_mean;  ///< NaN if no other item has a value.
};

/// What the items in `branch` share, from features by items: more than half lie to one side of zero
/// or, with `centre`, three quarters to one side of the feature's mean. Features that best tell the
/// branch from the rest come first.
std::vector<SharedFeature> find_shared(const MatrixView& features, const Indices& branch,
                                       bool centre);

}  // namespace eigenpath
