#pragma once

#include "core/infer/design.hpp"

namespace eigenpath {

/// One entry for each test. The p-values are two-sided, and never below 1e-300.
struct ParametricTests {
  Vector statistic;
  Vector p;
  Vector q;       ///< Benjamini-Hochberg.
  Vector p_fwer;  ///< Holm.
};

/// The design's statistic against its distribution for Gaussian scores: Student's t (for r too),
/// F, or the normal for Cox.
ParametricTests test_parametric(const MatrixView& scores, const Design& design);

/// limma's moderated t (Smyth 2004) for two groups or pairs, without trend or robustness.
/// Never give it PLAGE's scores: their norm is fixed, so a large effect shrinks their variance,
/// and moderation would undo that.
ParametricTests test_moderated(const MatrixView& scores, const Design& design);

}  // namespace eigenpath
