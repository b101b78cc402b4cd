#pragma once

#include <cstdint>

#include "core/matrix.hpp"

namespace eigenpath {

enum class RankScore : std::uint8_t {
  ssgsea,         ///< Barbie et al. 2009 as GSVA 1.46 has it, with alpha 0.25; not normalised.
  singscore,      ///< Foroutan et al. 2018, centred on 0. Ties take their lowest rank.
  gsva_sum,       ///< The walk's maximum plus its minimum: GSVA's `maxDiff`.
  gsva_extreme,   ///< Whichever of the two lies further from 0; the minimum on a tie.
  gsva_distance,  ///< The maximum minus the minimum: GSVA's `absRanking`.
};

struct SampleScores {
  Matrix scores;  ///< Sets by samples.
  double lowest = 0;
  double highest = 0;
};

/// Scores that depend only on the order of the genes within one sample.
class SampleScorer {
 public:
  /// `genes` counts all that are ranked, in a set or not. Throws if a set holds every one.
  SampleScorer(GeneSets sets, int genes, RankScore kind);

  /// `samples` is samples by genes, with no missing value; for GSVA it holds `kernel_levels`. Of
  /// tied genes the earlier counts as higher.
  [[nodiscard]] SampleScores score(const MatrixView& samples) const;

 private:
  [[nodiscard]] Vector ssgsea(const VectorView& values) const;
  [[nodiscard]] Vector singscore(const VectorView& values) const;
  [[nodiscard]] Vector gsva(const VectorView& values) const;

  GeneSets sets_;     ///< With slots for members.
  GeneSets holders_;  ///< For each gene, the sets that hold it.
  /// Each gene's place in the tables that the sets read, where members lie together for the sake of
  /// the cache. Genes in no set share slot 0.
  Indices slots_;
  int slot_count_ = 1;
  int genes_;
  RankScore kind_;
  Vector roots_;  ///< Each rank to the power of ssGSEA's alpha.
};

}  // namespace eigenpath
