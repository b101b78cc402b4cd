#pragma once

#include "core/infer/design.hpp"

namespace eigenpath {

/// t, F, r or z of one test. `values` has unit norm (or is zero) and is in the order of `units`.
/// 0/0 is 0, and groups with no spread give a very large, finite value.
double compute_statistic(const Vector& values, const Units& units, int test = 0);

/// Every test of the sets in `normalised`, which is from `Units::normalise`.
Vector compute_statistics(const Matrix& normalised, const Units& units);

/// The scale on which statistics are ranked: t, r and z as they are, and the root of F.
double signed_strength(double statistic, const Units& units);

/// Satterthwaite's degrees of freedom for Welch's t.
double welch_degrees(const Vector& values, const Units& units);

/// What a two-group t multiplies each group's sum of squares by in its squared denominator.
Eigen::Array2d variance_weights(const Units& units);

}  // namespace eigenpath
