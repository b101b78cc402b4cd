#pragma once

#include "core/matrix.hpp"

namespace eigenpath {

/// One singular triple of standardised rows. Past their rank, `share` is 0 and the rest is NaN.
struct Metagene {
  Vector scores;          ///< For each sample, with unit norm.
  Vector weights;         ///< For each row, with unit norm, oriented as PLAGE's are.
  Vector correlations;    ///< Of each row with the scores.
  double share = 0;       ///< Of the variance of rows that all vary.
  bool unstable = false;  ///< Whether the next singular value exceeds 0.9 of this one.
};

/// The leading triple of `rest`, which is then taken out of it. Called again and again on a set's
/// standardised genes it gives their metagenes, and on standardised activities, metapathways.
Metagene take_metagene(Matrix& rest);

/// The first `count` metagenes of each set, set by set. The first of each is PLAGE's.
std::vector<Metagene> find_metagenes(const MatrixView& genes, const GeneSets& sets, int count);

}  // namespace eigenpath
