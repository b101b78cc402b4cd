#pragma once

#include "core/infer/design.hpp"

namespace eigenpath {

/// One set's `scores` without what the full model puts down to the covariates, so that a plot of
/// them shows what the test sees. Their mean stays as it is.
Vector remove_covariates(const Vector& scores, const Design& design);

}  // namespace eigenpath
