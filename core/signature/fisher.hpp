#pragma once

#include "core/matrix.hpp"

namespace eigenpath {

/// Genes by `treated` samples: each log value minus the mean of the `controls` that have one.
Matrix ratios_to_controls(const MatrixView& values, const Indices& treated,
                          const Indices& controls);

/// The natural log of P(X >= `hits`), where X counts the marked among `drawn` of `all` items.
double log_hypergeometric_tail(int hits, int marked, int drawn, int all);

struct Signature {
  Vector pef;    ///< For each set, -log10(q) with the sign of its changed genes.
  Indices sbef;  ///< That sign where q <= 0.05, otherwise 0.
  Indices genes_up;
  Indices genes_down;
  int measured = 0;  ///< Genes that have a ratio.
  int changed = 0;   ///< Those more than two standard deviations from the mean ratio.
};

/// One sample's pathway signature (Beltrame et al. 2009): an exact test of each set's changed
/// genes, up and down together, adjusted over the sets. `ratios` are logs, for all measured genes;
/// a missing one takes no part. The paper leaves the cut-off and the sign rule open, so they are
/// ours.
Signature fisher_signature(const Vector& ratios, const GeneSets& sets);

}  // namespace eigenpath
