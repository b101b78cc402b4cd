#pragma once

#include "core/matrix.hpp"

namespace eigenpath {

/// What a model keeps of its sets.
struct Patterns {
  Vector weights;  ///< PLAGE's, in the order of the sets' members.
  Vector scales;   ///< Each set's first singular value: a score is w'z over it.
  Matrix knots;    ///< Sets by knots: the scores that new samples like the cohort's would get.
};

struct Fit {
  Patterns patterns;
  Matrix scores;  ///< The cohort's own, sets by samples. They are no part of the model.
  Vector variance_explained;
  Indices unstable;
};

/// PLAGE on standardised `genes`, with what is needed to score further samples.
///
/// Weights are chosen to spread the cohort's own scores, so a new sample's score is nearer zero
/// than they are (Lee, Zou and Wright 2010), and would seldom seem extreme among them. The knots
/// therefore come from `held_out_scores`.
Fit fit_patterns(const MatrixView& genes, const GeneSets& sets);

/// For each sample, w'z under means, deviations and weights fitted without it. `rows` is one set's
/// standardised genes and `weights` their fit on all samples. There are ten folds, or five from
/// 100 samples on, dealt in order of score so that the order of the samples has no say.
Vector held_out_scores(const Matrix& rows, const Vector& weights);

}  // namespace eigenpath
