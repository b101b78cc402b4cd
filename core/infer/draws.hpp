#pragma once

#include <cstdint>

#include "core/infer/design.hpp"

namespace eigenpath {

/// A way of resampling under the null hypothesis.
enum class Null : std::uint8_t {
  relabel,  ///< Shuffle the labels among the units.
  flip,     ///< Flip the sign of each unit's value, which leaves every unit its own spread.
};

struct Resampling {
  Null null = Null::relabel;
  int draws = 0;
  bool exact = false;  ///< Every distinct draw is made once, the identity included.
  std::uint32_t seed = 1;
  double smallest_p = 1;  ///< Two-sided.
};

/// Enumerates when there are at most `wanted` distinct draws; otherwise draws `wanted` at random.
Resampling plan_resampling(const Units& units, Null null, int wanted, std::uint32_t seed);

/// Draws by units: the cell that each unit is moved to or, for flips, 1 where it keeps its sign.
using Draws = Eigen::Matrix<std::uint16_t, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// Draw `i` depends on nothing but the units, the plan and `i`.
Draws make_draws(const Units& units, const Resampling& plan, Range range);

/// One set's `values` as they would have been observed under one draw.
void resample(const double* values, const std::uint16_t* draw, const Units& units, Null null,
              Vector& result);

}  // namespace eigenpath
