#include <gtest/gtest.h>

#include "core/infer/confounding.hpp"
#include "core/infer/direction.hpp"
#include "core/infer/distributions.hpp"
#include "core/infer/effect.hpp"
#include "core/infer/kaplan_meier.hpp"
#include "core/infer/parametric.hpp"
#include "core/infer/partial_residuals.hpp"
#include "core/infer/permutation.hpp"
#include "core/prepare/genes.hpp"
#include "tests/core/simulate.hpp"

namespace eigenpath {
namespace {

Design with_terms(Design design, const Matrix& terms) {
  design.covariates = terms;
  return design;
}

TEST(Guard, MeasuresASmallGroupsNoiseOverAllSetsAndOnlyThenTightens) {
  const Units units(groups_of(Statistic::welch, {8, 24}));
  Matrix scores = gaussian(500, 32, 1);
  scores.leftCols(8).array() += 5;
  const Guard equal = set_guard(units.normalise(scores), units);
  EXPECT_NEAR(equal.noise_ratio, 1, 0.05);
  EXPECT_GT(equal.margins[0], std::sqrt(31.0 / 32));

  // Variances of 4 and 1, weighted 3 to 1 by influence and 7 to 23 in the average.
  scores.leftCols(8) *= 2;
  const Guard noisy = set_guard(units.normalise(scores), units);
  EXPECT_NEAR(noisy.noise_ratio, 3.25 / 1.7, 0.1);
  EXPECT_LT(noisy.margins[0], 0.9);
}

TEST(Guard, FadesInLargeGroups) {
  const Units units(groups_of(Statistic::welch, {100, 400}));
  Matrix scores = gaussian(20, 500, 1);
  scores.leftCols(100) *= 2;
  EXPECT_GT(set_guard(units.normalise(scores), units).margins[0], 0.98);
}

TEST(Guard, LeavesTheClassicalPValuesAlone) {
  Matrix scores = gaussian(20, 16, 1);
  scores.leftCols(4) *= 3;
  const Design design = groups_of(Statistic::welch, {4, 12});
  const TestResult guarded = test_scores(scores, design, {.permutations = 300});
  const TestResult plain = test_scores(scores, design, {.permutations = 300, .guard = false});
  EXPECT_EQ(guarded.p_perm, plain.p);
  EXPECT_EQ(guarded.p_stepdown, plain.p_fwer);
  EXPECT_EQ(guarded.p_maxt, plain.p_maxt);
}

TEST(Covariates, TheirEffectsChangeNoResult) {
  const Matrix scores = gaussian(5, 18, 1);
  for (const Design& plain :
       {groups_of(Statistic::pooled, {7, 11}), groups_of(Statistic::anova, {5, 6, 7}),
        groups_of(Statistic::contrasts, {5, 6, 7}), pairs_of(9), follow_up_of(18, 2)}) {
    const Design design = adjusted(plain, true);
    const Matrix moved =
        scores + gaussian(5, 3, 2).lazyProduct(design.covariates.value_or(Matrix()));
    const TestResult before = test_scores(scores, design, {.permutations = 99});
    const TestResult after = test_scores(moved, design, {.permutations = 99});
    EXPECT_TRUE(after.statistic.isApprox(before.statistic, 1e-9));
    EXPECT_EQ(after.p_fwer, before.p_fwer);
    EXPECT_TRUE(measure_changes(moved, design).isApprox(measure_changes(scores, design), 1e-9));
  }
}

TEST(Covariates, AScoreThatIsAllBatchIsNeverSignificant) {
  const Matrix batch{{1, 1, 1, 0, 1, 0, 0, 0}};
  const TestResult result =
      test_scores(3 * batch, with_terms(groups_of(Statistic::pooled, {4, 4}), batch));
  EXPECT_EQ(result.statistic[0], 0);
  EXPECT_EQ(result.p[0], 1);
}

TEST(Covariates, TheSmallestPCountsSwapsOfGroupsAndOfBatches) {
  const Design design =
      with_terms(groups_of(Statistic::pooled, {4, 4}), Matrix{{0, 0, 1, 1, 0, 0, 1, 1}});
  // Of 8! / 2^4 relabellings, four only swap the groups, the batches or both.
  const Resampling plan = plan_test(design, {.guard = false})[0];
  EXPECT_EQ(plan.draws, 2520);
  EXPECT_DOUBLE_EQ(plan.smallest_p, 4.0 / 2520);
}

TEST(Covariates, AreRegressedOutOfGenesAfterTheBlocks) {
  Recipe recipe;
  recipe.columns = first_indices(8);
  recipe.blocks = {0, 1, 2, 3, 0, 1, 2, 3};
  // The second term is the same within each block, and the third repeats the first.
  const Matrix terms{
      {1, 0, 0, 1, 0, 0, 1, 0}, {.1, .2, .3, .4, .1, .2, .3, .4}, {3, 1, 1, 3, 1, 1, 3, 1}};
  recipe.covariates = terms;
  EXPECT_EQ(count_fitted_terms(recipe), 5);
  const Matrix genes = standardise(gaussian(3, 8, 1), recipe);
  EXPECT_TRUE(genes.lazyProduct(terms.transpose()).isZero(1e-12));
  EXPECT_TRUE((genes.leftCols(4) + genes.rightCols(4)).isZero(1e-12));
  EXPECT_NEAR(genes.row(0).squaredNorm(), 7, 1e-12);
}

TEST(Covariates, LeaveTheGroupsDifferenceInAPlotEvenIfTheyGoWithIt) {
  const Matrix terms{{1, 2, 9, 7, 8, 9}, {2, 4, 18, 14, 16, 18}, {1, 0, 0, 1, 1, 0}};
  const Vector scores =
      vector_of({5, 5, 5, 0, 0, 0}) + (3 * terms.row(0) - terms.row(2)).transpose();
  for (const Design& design : {groups_of(Statistic::pooled, {3, 3}), pairs_of(3)}) {
    const Vector shown = remove_covariates(scores, with_terms(design, terms));
    EXPECT_TRUE(shown.isApprox(vector_of({22.5, 22.5, 22.5, 17.5, 17.5, 17.5})));
  }
}

TEST(Confounding, IsCompleteWhenTermsTellAnyGroupFromTheOthers) {
  const Design design = groups_of(Statistic::anova, {2, 2, 2});
  const Matrix first_group{{1, 1, 0, 0, 0, 0}};
  EXPECT_TRUE(measure_confounding(design, first_group).complete);
  EXPECT_THROW(plan_test(with_terms(design, first_group), {}), InputError);
  const Confounding balanced = measure_confounding(design, Matrix{{1, 0, 1, 0, 1, 0}});
  EXPECT_FALSE(balanced.complete);
  EXPECT_NEAR(balanced.share, 0, 1e-12);
  EXPECT_EQ(balanced.degrees, 2);
  EXPECT_TRUE(measure_confounding(pairs_of(3), Matrix{{1, 1, 1, 0, 0, 0}}).complete);
}

TEST(Confounding, IgnoresATermKnownInOneGroupOnly) {
  const Confounding result = measure_confounding(groups_of(Statistic::welch, {3, 3}),
                                                 Matrix{{4, 9, 2, missing, missing, missing}});
  EXPECT_FALSE(result.complete);
  EXPECT_EQ(result.p, 1);
}

TEST(Contrasts, EachHasItsOwnDirection) {
  const Directions result = find_contrast_directions({.starts = {0, 2}, .members = {0, 1}},
                                                     {.genes = Matrix{{0, 2, 1}, {0, 2, 1}},
                                                      .scores = Matrix{{0, 2, 1}},
                                                      .statistic = vector_of({4, 2, -2}),
                                                      .coherence = vector_of({1})});
  EXPECT_EQ(result.signs, (Indices{1, 1, -1}));
  EXPECT_EQ(result.highest, (Indices{1, 2, 2}));
  EXPECT_EQ(result.lowest, (Indices{0, 0, 1}));
}

TEST(Survival, AScoreThatOrdersTheEventsIsTestedButHasNoRatio) {
  const Design design = follow_up_of(12, 1);
  const Matrix scores = -design.labels.transpose();
  EXPECT_GT(test_scores(scores, design, {.permutations = 99}).statistic[0], 2);
  EXPECT_TRUE(std::isnan(estimate_effects(scores, design).effect[0]));
}

TEST(Survival, ABatchWithoutEventsCountsForNothing) {
  Design design = follow_up_of(15, 1);
  Matrix batch = Matrix::Zero(1, 15);
  batch(0, 4) = batch(0, 10) = 1;
  const Matrix scores = gaussian(3, 15, 1);
  const Design stratified = with_terms(design, batch);
  design.subjects = {0, 1, 2, 3, -1, 4, 5, 6, 7, 8, -1, 9, 10, 11, 12};
  EXPECT_TRUE(test_parametric(scores, stratified)
                  .statistic.isApprox(test_parametric(scores, design).statistic, 1e-8));
  EXPECT_TRUE(estimate_effects(scores, stratified).low.allFinite());
}

TEST(Survival, NeedsEventsAndOneOutcomeForEachSubject) {
  Design censored = follow_up_of(6, 1);
  censored.events = Vector::Zero(6);
  Design split = follow_up_of(6, 2);
  split.subjects = {0, 0, 1, 2, 3, 4};
  for (const Design& design : {censored, split, groups_of(Statistic::cox, {2, 2})})
    EXPECT_THROW(plan_test(design, {}), InputError);
}

TEST(Survival, AConstantScoreGivesOneCurve) {
  const auto curves = split_survival(Vector::Ones(6), follow_up_of(6, 1), 2);
  EXPECT_EQ(curves[0].at_risk.front(), 6);
  EXPECT_EQ(curves[1].times.size(), 0);
}

TEST(Effect, IntervalsCoverTheTruthNineteenTimesInTwenty) {
  constexpr int sets = 1000;
  Matrix scores = gaussian(sets, 8, 1);
  scores.leftCols(4).array() += 1.5;
  for (const auto& [design, truth] : {std::pair{groups_of(Statistic::welch, {4, 4}), 1.5},
                                      {pairs_of(4), 1.5 / std::numbers::sqrt2},
                                      {groups_of(Statistic::anova, {4, 4}), 0.36}}) {
    const EffectSizes result = estimate_effects(scores, design);
    const auto covered = (result.low.array() <= truth && truth <= result.high.array()).count();
    EXPECT_NEAR(static_cast<double>(covered), 0.95 * sets, 3 * std::sqrt(0.05 * 0.95 * sets));
  }
}

TEST(Effect, BoundsAreContinuousWhereTheSeriesGivesWayToItsLimit) {
  for (const double degrees : {2, 30, 5000}) {
    const Bounds below = t_noncentrality(-999.999, degrees);
    const Bounds above = t_noncentrality(-1000.001, degrees);
    EXPECT_NEAR(below.low / above.low, 1, 1e-3);
    EXPECT_NEAR(below.high / above.high, 1, 1e-3);
    EXPECT_NEAR(f_noncentrality(499999, 2, degrees).low / f_noncentrality(500001, 2, degrees).low,
                1, 1e-3);
  }
  EXPECT_NEAR(t_noncentrality(0, 5).high, normal_975, 1e-9);
  EXPECT_EQ(f_noncentrality(0, 2, 5).high, 0);
}

TEST(Parametric, PerfectSeparationIsNotZeroAndAConstantIsOne) {
  for (const Statistic statistic : {Statistic::welch, Statistic::anova, Statistic::pearson}) {
    const ParametricTests result = test_parametric(Matrix{{3, 3, 3, 1, 1, 1}, {7, 7, 7, 7, 7, 7}},
                                                   groups_of(statistic, {3, 3}));
    EXPECT_GT(result.p[0], 0);
    EXPECT_LT(result.p_fwer[0], 1e-20);
    EXPECT_EQ(result.p[1], 1);
  }
}

}  // namespace
}  // namespace eigenpath
