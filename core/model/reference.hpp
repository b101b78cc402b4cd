#pragma once

#include "core/model/fit.hpp"
#include "core/model/limits.hpp"

namespace eigenpath {

/// A saved model, as the core takes it.
struct Reference {
  Levels levels;
  Limits limits;
  GeneSets sets;
  Patterns patterns;
  Vector deviates;  ///< Of the knots.

  /// Throws unless the parts fit each other.
  void validate() const;
};

/// One `column` of a table, gene by gene. `sources` lists each gene's rows: with none the gene is
/// missing, and of several the highest value is taken.
Vector gather_sample(const MatrixView& table, int column, const GeneSets& sources);

/// One sample against each set of a model.
struct Placing {
  Traits traits;
  Verdict verdict = Verdict::fits;
  Vector scores;
  Vector percentiles;
  Vector coverage;   ///< The share of the set's squared weights that was measured.
  Indices measured;  ///< How many of its genes.
  /// 1 above the median and -1 below, or 0 if that says nothing of the set as a whole: its weights
  /// cancel, or its genes lean the other way.
  Indices directions;
};

/// A set with less of its weight measured gets no percentile.
inline constexpr double least_coverage = 0.7;

/// Scores one sample, which has the file's value for each gene of the model.
///
/// A missing gene is left out, and the score is the least-squares estimate from the others:
/// sum(w z) / sum(w^2) over the singular value. Giving the gene its mean would draw the score
/// towards the median. Only the genes whose gaps were so filled in the cohort take their mean, so
/// that the cohort gets its own scores back.
Placing place_sample(const Vector& sample, const Reference& reference);

}  // namespace eigenpath
