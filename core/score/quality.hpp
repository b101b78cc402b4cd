#pragma once

#include "core/matrix.hpp"

namespace eigenpath {

/// Samples by `probabilities`: the quantiles of each column's values that are not missing.
Matrix column_quantiles(const MatrixView& values, const Vector& probabilities);

/// Each row's sum of squares about its mean. Missing values add nothing.
Vector row_squares(const MatrixView& values);

struct Components {
  Matrix coordinates;  ///< Components by samples, as in R's `prcomp`.
  Vector shares;       ///< Of the total variance.
};

/// The samples' first principal components. `values` is genes by samples; genes are centred but
/// not scaled, and a missing value takes its gene's mean. The sample furthest out on a component
/// is on its positive side, and components past the rank are zeros.
Components principal_components(const MatrixView& values, int count);

}  // namespace eigenpath
