#pragma once

#include "core/infer/design.hpp"

namespace eigenpath {

/// Kaplan and Meier's estimate (1958), with an entry for each distinct time of follow-up.
struct SurvivalCurve {
  Vector times;
  Indices at_risk;
  Indices events;
  Indices censored;
  Vector survival;
  Vector low;  ///< 95%, from Greenwood's variance on the log scale; missing once survival is 0.
  Vector high;
  double median = missing;  ///< Missing if survival stays above a half.
};

/// The curves of the subjects in each of `parts` equal shares of one set's `scores`, from the
/// lowest up. A score on a boundary goes below it, so ties can leave a curve empty. Scores are
/// freed of the design's covariates first; the curves themselves are not adjusted.
std::vector<SurvivalCurve> split_survival(const Vector& scores, const Design& design, int parts);

}  // namespace eigenpath
