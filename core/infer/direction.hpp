#pragma once

#include "core/infer/design.hpp"

namespace eigenpath {

/// How each row of genes-or-sets-by-samples `values` moves with the question. For ANOVA there is
/// a column of means for each group. Otherwise one column holds the difference of means, the
/// mean difference in pairs, or the covariance with the covariate or with the excess of events.
/// With covariates these are least-squares coefficients, and the last group's mean is 0.
Matrix measure_changes(const MatrixView& values, const Design& design);

struct Directions {
  /// 1 for up, -1 for down, and 0 for mixed: the weights nearly cancel, or the members' mean
  /// change opposes the score's. For ANOVA, up means from the lowest group to the highest.
  Indices signs;
  Indices genes_up;
  Indices genes_down;
  Indices highest;  ///< For ANOVA the group with the highest mean score, otherwise 0.
  Indices lowest;
};

struct SetChanges {
  Matrix genes;      ///< `measure_changes` of the standardised genes.
  Matrix scores;     ///< `measure_changes` of the scores.
  Vector statistic;  ///< From the test.
  Vector coherence;  ///< From PLAGE; 1 for a score without weights.
  /// Empty, or for each of the sets' members 1, or -1 if the score expects it to fall.
  Vector signs{};  // NOLINT(readability-redundant-member-init): may be left out.
};

Directions find_directions(const GeneSets& sets, const SetChanges& changes);

/// One entry for each set and contrast, with the contrast's groups in `highest` and `lowest`.
Directions find_contrast_directions(const GeneSets& sets, const SetChanges& changes);

}  // namespace eigenpath
