#pragma once

#include "core/matrix.hpp"

namespace eigenpath {

/// The mean share of variance that the first component explains in standardised, uncorrelated
/// Gaussian noise of this shape, within 2% of itself. `degrees` is the number of samples less
/// the means that were removed from each gene.
double noise_baseline(Index genes, Index degrees);

}  // namespace eigenpath
