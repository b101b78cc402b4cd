#pragma once

#include "core/matrix.hpp"
#include "core/score/lanczos.hpp"
#include "core/score/set_rows.hpp"

namespace eigenpath {

struct PlageOptions {
  /// Blocks within which the genes were centred; 1 when they were centred over all samples.
  int blocks = 1;
};

struct PlageResult {
  Matrix scores;   ///< Sets by samples; each row has unit norm.
  Vector weights;  ///< Unit norm within each set, in the order of the sets' members.
  Vector variance_explained;
  Vector noise_baseline;  ///< What `variance_explained` would be without any correlation.
  Vector coherence;       ///< Sum of the weights over sqrt(size): 1 if all agree, 0 if they cancel.
  Indices unstable;       ///< 1 where the second singular value exceeds 0.9 of the first.
  Indices outlier;        ///< The sample that dominates the score, or -1.
};

/// The leading left singular vector, with either sign, found in the smaller of the two spaces.
Vector leading_weights(const SetRows& rows, Lanczos& lanczos);

/// Pathway activity as the first right singular vector of each set's rows (Tomfohr, Lu and
/// Kepler 2005, equation 1). `genes` is genes by samples, standardised, with no missing value.
///
/// The paper leaves the sign open. We make the weights sum to a positive number or, where they
/// cancel, the largest weight positive, taking the first member on ties.
PlageResult score_plage(const MatrixView& genes, const GeneSets& sets,
                        const PlageOptions& options = {});

}  // namespace eigenpath
