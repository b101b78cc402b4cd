#pragma once

#include "core/matrix.hpp"

namespace eigenpath {

/// A stored quantile is the mean of at least this many samples, so that none is one sample's score
/// and there are too few of them to solve for any.
inline constexpr Index samples_per_knot = 5;

/// A distribution as a few knots: the means of runs of its sorted `scores`, at most 40 of them.
/// With too few scores for two runs, the knots are minus and plus their root mean square.
Vector knots_of(Vector scores);

/// The standard normal deviate that each knot of so many scores stands for.
Vector knot_deviates(Index samples);

/// The percentile of `score`, from 0 to 100. Deviates are interpolated between the knots, which
/// is exact for a normal distribution, and go on beyond them at the slope from first to last.
double percentile_among(double score, const VectorView& knots, const Vector& deviates);

}  // namespace eigenpath
