#pragma once

#include "core/matrix.hpp"

namespace eigenpath {

/// A continuous companion to the Fisher signature, of our own, which needs no cut-off. A sample's
/// N finite ratios become normal scores, the quantiles of (rank - 1/2) / N with tied ranks
/// averaged; a set's value is the sum over its k members that have one, divided by sqrt(k).
class Fingerprinter {
 public:
  /// The members of `sets` are positions among all `genes` measured.
  Fingerprinter(GeneSets sets, int genes, int min_size);

  /// `ratios` is samples by genes, and the result samples by sets. It is missing where a set has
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
