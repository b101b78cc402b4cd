#pragma once

#include "core/matrix.hpp"

namespace eigenpath {

/// Combined z-scores (Lee et al. 2008), sets by samples. `genes` is genes by samples, standardised.
Matrix score_z(const MatrixView& genes, const GeneSets& sets);

}  // namespace eigenpath
