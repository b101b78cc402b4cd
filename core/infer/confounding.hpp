#pragma once

#include "core/infer/design.hpp"

namespace eigenpath {

struct Confounding {
  /// The mean squared canonical correlation of the terms with the question: r squared, or the
  /// square of Cramér's V for two sets of groups.
  double share = 0;
  double p = 1;           ///< Of so close a tie by chance, from the chi-squared approximation.
  bool complete = false;  ///< The terms leave some part of the question nothing to test.
  int terms = 0;          ///< How many add anything to the design.
  int degrees = 0;        ///< Of the residuals, with the terms in the model.
};

/// How closely terms-by-samples `terms` follow the question, beyond the design's own covariates.
/// A sample may lack a term, and its subject then takes no part.
Confounding measure_confounding(const Design& design, const MatrixView& terms);

}  // namespace eigenpath
