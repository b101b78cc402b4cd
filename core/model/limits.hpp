#pragma once

#include <cstdint>

#include "core/model/levels.hpp"

namespace eigenpath {

/// The traits that a sample may have. Every sample of the cohort is within them.
struct Limits {
  double coverage = 0;     ///< The least.
  double whole = 0;        ///< The least, for counts.
  double depth = 0;        ///< The least, for counts.
  double shift = 0;        ///< The most, either way.
  double spread = 0;       ///< The most, and the inverse of the least.
  double correlation = 0;  ///< The least.
  double distance = 0;     ///< The most.
  /// Past these a sample is still scored, with a caution.
  double usual_shift = 0;
  double usual_correlation = 0;
  double usual_distance = 0;
};

/// Limits that leave a margin around the cohort's own traits. They are rounded outwards to two
/// digits, so none is a sample's own value.
Limits set_limits(const std::vector<Traits>& cohort, const Levels& levels);

/// Those from `sparse` on are refusals.
enum class Verdict : std::uint8_t {
  fits,
  unusual,
  sparse,      ///< Too few of the model's genes.
  not_counts,  ///< Fractions or negative values, where the cohort had counts.
  shallow,     ///< Far fewer reads.
  shifted,
  stretched,  ///< A wider or narrower range.
  unlike,     ///< The genes' levels follow another pattern.
};

Verdict judge(const Traits& traits, const Limits& limits, Transform transform);

}  // namespace eigenpath
