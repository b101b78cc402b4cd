#pragma once

#include "core/matrix.hpp"

namespace eigenpath {

/// Benjamini and Hochberg 1995.
Vector adjust_false_discovery(const Vector& p);

/// The same from and to natural logs, for p-values that would underflow.
Vector adjust_false_discovery_in_logs(const Vector& log_p);

}  // namespace eigenpath
