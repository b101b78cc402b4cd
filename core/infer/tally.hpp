#pragma once

#include <cstdint>

#include "core/infer/draws.hpp"

namespace eigenpath {

/// For each test, the number of draws at least as extreme as its threshold.
struct Tally {
  Indices raw;          ///< By the set's own statistic.
  Indices step_down;    ///< By the largest among it and the sets with lower thresholds.
  Indices single_step;  ///< By the largest among all sets.
};

enum class Tail : std::uint8_t { both, upper, lower };

/// Counts the draws in `range`. `values` is sets by units from `Units::normalise`; a test's
/// threshold is the least strength, in the direction of `tail`, that counts for it. The counts
/// are those of `compute_statistic` on every test and draw.
Tally tally_draws(const Matrix& values, const Vector& thresholds, const Units& units,
                  const Resampling& plan, Range range, Tail tail);

}  // namespace eigenpath
