#pragma once

namespace eigenpath {

/// A set is mixed if the sum of its weights, over the root of its size, is below this.
inline constexpr double least_coherence = 0.3;

}  // namespace eigenpath
