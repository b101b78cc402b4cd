#pragma once

#include "core/infer/design.hpp"

namespace eigenpath {

/// t, F or r of one set. `values` has unit norm (or is zero) and is in the order of `units`.
/// 0/0 is 0, and groups with no spread give a very large, finite value.
double compute_statistic(const Vector& values, const Units& units);

/// The scale on which statistics are ranked: t and r as they are, and the root of F.
double signed_strength(double statistic, const Units& units);

/// Hedges' g for two groups, mean difference over its deviation for pairs, eta squared for
/// ANOVA, and r for a correlation.
double effect_size(const Vector& values, const Units& units);

/// What a two-group t multiplies each group's sum of squares by in its squared denominator.
Eigen::Array2d variance_weights(const Units& units);

}  // namespace eigenpath
