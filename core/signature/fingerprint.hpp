#pragma once

#include "core/matrix.hpp"

namespace eigenpath {

/// A continuous companion to the Fisher signature, of our own, which needs no cut-off. A column's
/// N finite ratios become normal scores, the quantiles of (rank - 1/2) / N with tied ranks
/// averaged; a set's value is the sum over its k members that have one, divided by sqrt(k).
class Fingerprinter {
 public:
  /// The members of `sets` are rows of a matrix of all `genes` measured.
  Fingerprinter(GeneSets sets, int genes, int min_size);

  /// `ratios` is genes by columns, and the result columns by sets. It is missing where a set has
  /// fewer than `min_size` ratios.
  Matrix score(const MatrixView& ratios);

 private:
  Vector normal_scores(const Vector& ratios);

  GeneSets sets_;
  int genes_;
  int min_size_;
  /// By twice the rank, for the last N. Each is worked out when first needed.
  Vector quantiles_;
};

}  // namespace eigenpath
