#pragma once

#include "core/infer/design.hpp"

namespace eigenpath {

/// For each test, an effect size and its 95% interval, which is not adjusted for the other tests.
struct EffectSizes {
  Vector effect;
  Vector low;
  Vector high;
};

/// Of sets-by-samples `scores`. With covariates, each is the partial one.
///
/// - Groups: Hedges' g. Pairs: the mean difference over its deviation. ANOVA: eta squared. Their
///   intervals invert the noncentral t or F (Steiger 2004), and so assume equal spread.
/// - Correlation: r, with Fisher's interval; for ranks, that of Bonett and Wright (2000).
/// - Survival: the hazard ratio for one deviation of the score, with Wald's interval. All three
///   are missing where the score orders the events so well that the ratio is infinite.
EffectSizes estimate_effects(const MatrixView& scores, const Design& design);

}  // namespace eigenpath
