#pragma once

// GSEA's significance takes two passes over the null scores: the first finds each set's mean, and
// the second compares scores across sets. Neither needs more than one draw in memory.

#include "core/enrich/null_scores.hpp"

namespace eigenpath {

/// The first pass over some draws, by set. A score of zero counts as positive.
struct NullSurvey {
  Indices ups;       ///< Positive scores.
  Vector up_sums;    ///< Their sum.
  Vector down_sums;  ///< Minus the sum of the others.
  Indices extreme;   ///< Scores with the observed one's sign, and at least its size.
};

struct SurveyPart {
  NullSurvey survey;
  Matrix scores;  ///< Draws by sets if they were kept, which spares the second pass their cost.
};

SurveyPart survey_null(const NullScores& null, Range draws, const Vector& es, bool keep);

/// Each set against its own null scores.
struct NullBaseline {
  /// The mean size of the null scores of each sign. They are 1 in the 2003 form, which compares
  /// scores as they are.
  Vector up_means;
  Vector down_means;
  Vector nes;  ///< NaN if no null score has the sign.
  Vector p;
  /// What NES of the observed sign are multiplied by for the family-wise p, as if the observed
  /// score had been one of the draws. The R program leaves it out of the mean, which flatters it:
  /// with 99 draws the error is near 7% for 5%.
  Vector shrinkage;
};

/// `surveys` must cover every draw once. With b of the m same-sign scores as extreme, p is b / m if
/// the draws were enumerated and otherwise (b + 1) / (m + 1).
NullBaseline pool_surveys(const std::vector<NullSurvey>& surveys, const Vector& es,
                          const Resampling& plan, WalkForm form);

/// The second pass over some draws.
struct NullTally {
  /// By position among the sorted observed NES. Each null NES gives one over the count of its sign
  /// in its draw to the most extreme observed NES that it reaches.
  Vector shares;
  Vector highest;  ///< By draw, the largest positive NES, or NaN without one.
  Vector lowest;   ///< By draw, the size of the most negative NES, or NaN without one.
};

NullTally tally_null(const NullScores& null, Range draws, const NullBaseline& baseline);

/// The same from kept scores, to the bit.
NullTally tally_scores(const MatrixView& scores, const NullBaseline& baseline);

/// By set. All but `p` are NaN where NES is.
struct Significance {
  Vector nes;  ///< NaN throughout in the 2003 form.
  Vector p;
  /// The FDR of the R program of Subramanian et al. 2005: not monotone, and 0 for a NES that no
  /// null NES reaches. Benjamini-Hochberg on `p` in the 2003 form.
  Vector q;
  /// Against each draw's most extreme score of the same sign, so it holds within one direction.
  Vector p_fwer;
  Vector p_fwer_both;  ///< Against each draw's most extreme score of either sign.
};

/// `tallies` must cover every draw once.
Significance judge_scores(const std::vector<NullTally>& tallies, const NullBaseline& baseline,
                          const Resampling& plan, WalkForm form);

}  // namespace eigenpath
