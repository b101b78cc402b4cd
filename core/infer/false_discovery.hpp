#pragma once

#include "core/matrix.hpp"

namespace eigenpath {

/// Benjamini and Hochberg 1995.
Vector adjust_false_discovery(const Vector& p);

/// Holm 1979, which holds the family-wise error under any dependence.
Vector adjust_holm(const Vector& p);

}  // namespace eigenpath
