#include "core/infer/permutation.hpp"

#include <gtest/gtest.h>

#include "core/infer/cloud.hpp"
#include "core/infer/direction.hpp"
#include "core/infer/effect.hpp"
#include "core/infer/false_discovery.hpp"
#include "core/prepare/genes.hpp"
#include "core/score/plage.hpp"
#include "tests/core/simulate.hpp"

namespace eigenpath {
namespace {

Design welch(int first, int second) { return groups_of(Statistic::welch, {first, second}); }

/// One set that follows the labels almost perfectly.
Matrix following(const Design& design) {
  return design.labels.transpose() + 1e-3 * gaussian(1, design.labels.size(), 1);
}

TEST(Permutation, ReproducesTheWorkedExamplesT) {
  Recipe recipe;
  recipe.columns = first_indices(6);
  const Matrix genes =
      standardise(Matrix{{1, 2, 3, 4, 6, 8}, {2, 1, 4, 3, 7, 5}, {6, 5, 5, 2, 3, 1}}, recipe);
  const Matrix scores = score_plage(genes, {.starts = {0, 3}, .members = {0, 1, 2}}).scores;
  const TestResult result = test_scores(scores, design_of(Statistic::welch, {1, 1, 1, 0, 0, 0}));
  EXPECT_NEAR(result.statistic[0], 4.035578993, 1e-8);
}

TEST(Permutation, TheStrongestEffectAttainsTheSmallestPAndNeverZero) {
  const std::vector<std::pair<Design, double>> cases{
      {welch(3, 3), 0.1},
      {welch(3, 4), 1.0 / 35},
      {pairs_of(5), 0.0625},
      {groups_of(Statistic::anova, {3, 3, 3}), 6.0 / 1680},
      {design_of(Statistic::spearman, {1, 2, 3, 4, 9}), 2.0 / 120},
      {design_of(Statistic::pearson, {1, 2, 3, 4, 9}), 1.0 / 120},
      {welch(20, 20), 1.0 / 2001}};
  for (const auto& [design, smallest] : cases) {
    const TestResult result =
        test_scores(following(design), design, {.permutations = 2000, .guard = false});
    EXPECT_DOUBLE_EQ(result.smallest_p, smallest);
    for (const Vector& p : {result.p, result.q, result.p_fwer, result.p_maxt}) {
      EXPECT_DOUBLE_EQ(p[0], smallest);
    }
    const TestResult guarded = test_scores(following(design), design, {.permutations = 2000});
    EXPECT_GE(guarded.p[0], guarded.smallest_p);
  }
}

TEST(Permutation, PerfectSeparationIsFiniteAndAConstantScoreIsNeverSignificant) {
  const TestResult result =
      test_scores(Matrix{{.3, .3, .3, .1, .1, .1}, {.7, .7, .7, .7, .7, .7}}, welch(3, 3));
  EXPECT_TRUE(std::isfinite(result.statistic[0]));
  EXPECT_EQ(result.p[0], 0.1);
  EXPECT_EQ(result.statistic[1], 0);
  EXPECT_EQ(result.p[1], 1);
}

TEST(Permutation, EachAdjustmentOnlyRaisesP) {
  const TestResult r = test_scores(gaussian(40, 13, 1), welch(5, 8), {.permutations = 500});
  for (const Vector& excess :
       std::vector<Vector>{r.p - r.p_perm, r.q - r.p, r.p_fwer - r.p, r.p_stepdown - r.p_perm,
                           r.p_maxt - r.p_stepdown, r.p_fwer - r.p_stepdown}) {
    EXPECT_GE(excess.minCoeff(), 0);
    EXPECT_GT(excess.maxCoeff(), 0);
  }
}

TEST(Permutation, StatisticsThatTieButForRoundingGetTheSameP) {
  for (std::uint32_t seed = 0; seed < 500; ++seed) {
    // Reordering within the groups changes nothing but the last bits of t.
    Matrix scores = gaussian(1, 8, seed).replicate(2, 1);
    scores.row(1).head(3).reverseInPlace();
    scores.row(1).tail(5).reverseInPlace();
    const Vector p = test_scores(scores, welch(3, 5)).p_fwer;
    EXPECT_EQ(p[0], p[1]) << "seed " << seed;
  }
}

TEST(Permutation, SignedMaximaHalveThePOfALoneCorrelation) {
  const Design design = design_of(Statistic::pearson, {1, 2, 3, 4, 5});
  for (const double sign : {1, -1}) {
    // The identity and the four swaps of neighbours are at least as extreme.
    const Matrix scores = sign * Matrix{{1, 3, 2, 4, 5}};
    EXPECT_DOUBLE_EQ(test_scores(scores, design, {.signed_maxima = true}).p_maxt[0], 5.0 / 120);
    EXPECT_DOUBLE_EQ(test_scores(scores, design).p_maxt[0], 10.0 / 120);
  }
}

TEST(Permutation, ASubjectCountsOnceByItsMeanAndUntestedSamplesNotAtAll) {
  const Design design{.statistic = Statistic::welch,
                      .subjects = {0, 0, 1, -1, 2, 3, 3, 3},
                      .labels = vector_of({0, 0, 0, missing, 1, 1, 1, 1})};
  const TestResult result = test_scores(Matrix{{1, 3, 4, 99, 7, 8, 9, 10}}, design);
  EXPECT_NEAR(result.statistic[0], (3 - 8) / std::numbers::sqrt2, 1e-12);
  EXPECT_DOUBLE_EQ(result.p_perm[0], 2.0 / 6);
}

TEST(Permutation, EffectSizesMatchHandCalculations) {
  const Matrix scores{{4, 6, 8, 1, 2, 3}};
  EXPECT_NEAR(estimate_effects(scores, welch(3, 3)).effect[0], 0.8 * 4 / std::sqrt(2.5), 1e-12);
  EXPECT_NEAR(estimate_effects(scores, pairs_of(3)).effect[0], 4, 1e-12);
  EXPECT_NEAR(estimate_effects(scores, groups_of(Statistic::anova, {3, 3})).effect[0], 24.0 / 34,
              1e-12);
  EXPECT_NEAR(estimate_effects(scores, groups_of(Statistic::pearson, {3, 3})).effect[0],
              -std::sqrt(24.0 / 34), 1e-12);
}

TEST(Permutation, BenjaminiHochbergTakesRunningMinimaAndKeepsTies) {
  EXPECT_TRUE(adjust_false_discovery(vector_of({0.04, 0.01, 0.9, 0.03, 0.01}))
                  .isApprox(vector_of({0.05, 0.025, 0.9, 0.05, 0.025})));
}

TEST(Permutation, RefusesDesignsThatCannotBeTested) {
  Design split_subject = welch(3, 3);
  split_subject.subjects = {0, 1, 2, 2, 3, 4};
  Design gap = welch(2, 2);
  gap.subjects = {0, 1, 2, 4};
  Design one_sided_pairs = pairs_of(2);
  one_sided_pairs.subjects = {0, 0, 1, 1};
  for (const Design& design :
       {welch(1, 5), groups_of(Statistic::pooled, {2, 2, 2}),
        groups_of(Statistic::anova, {1, 1, 1}), groups_of(Statistic::pearson, {5}),
        design_of(Statistic::spearman, {1, 2, missing}), pairs_of(1), split_subject, gap,
        one_sided_pairs}) {
    EXPECT_THROW(plan_test(design, {}), InputError);
  }
}

TEST(Permutation, RefusesScoresThatDoNotFit) {
  EXPECT_THROW(test_scores(gaussian(2, 5, 1), welch(3, 3)), InputError);
  EXPECT_THROW(test_scores(Matrix(0, 6), welch(3, 3)), InputError);
  EXPECT_THROW(test_scores(Matrix{{1, 2, missing, 4}}, welch(2, 2)), InputError);
  EXPECT_THROW(test_scores(gaussian(2, 6, 1), welch(3, 3), {.permutations = 0}), InputError);
}

TEST(Direction, ChangesFollowTheQuestion) {
  const Matrix row{{4, 6, 8, 1, 2, 3}};
  EXPECT_EQ(measure_changes(row, welch(3, 3))(0, 0), 4);
  EXPECT_EQ(measure_changes(row, pairs_of(3))(0, 0), 4);
  EXPECT_TRUE(measure_changes(row, groups_of(Statistic::anova, {2, 1, 3})) == (Matrix{{5, 8, 2}}));
  EXPECT_LT(measure_changes(row, groups_of(Statistic::pearson, {3, 3}))(0, 0), 0);
}

TEST(Direction, IsMixedWhenWeightsCancelOrTheGenesOpposeTheScore) {
  const GeneSets sets{.starts = {0, 2, 4, 6, 9}, .members = {0, 1, 2, 3, 0, 1, 0, 1, 3}};
  const Directions result = find_directions(sets, {.genes = vector_of({1, 2, -1, -5}),
                                                   .scores = vector_of({1, -1, 1, 1}),
                                                   .statistic = vector_of({3, -3, 3, 3}),
                                                   .coherence = vector_of({0.3, 1, 0.29, 1})});
  EXPECT_EQ(result.signs, (Indices{1, -1, 0, 0}));
  EXPECT_EQ(result.genes_up, (Indices{2, 0, 2, 2}));
  EXPECT_EQ(result.genes_down, (Indices{0, 2, 0, 1}));
}

TEST(Direction, AnovaComparesTheHighestGroupWithTheLowest) {
  const Directions result =
      find_directions({.starts = {0, 2}, .members = {0, 1}}, {.genes = Matrix{{9, 0, 3}, {9, 1, 0}},
                                                              .scores = Matrix{{0, -1, 1}},
                                                              .statistic = vector_of({5}),
                                                              .coherence = vector_of({1})});
  EXPECT_EQ(result.highest, Indices{2});
  EXPECT_EQ(result.lowest, Indices{1});
  EXPECT_EQ(result.signs, Indices{1});
  EXPECT_EQ(result.genes_down, Indices{1});
}

TEST(Cloud, SpansEachGroupAlongItsLineAndSkipsHiddenPoints) {
  const auto clouds = describe_clouds(vector_of({0, 1, 5, 50, 7}), vector_of({0, 20, 100, -9, 3}),
                                      {0, 0, 0, -1, 2});
  ASSERT_EQ(clouds.size(), 3U);
  EXPECT_DOUBLE_EQ(clouds[0].mean.x, 2);
  EXPECT_DOUBLE_EQ(clouds[0].mean.y, 40);
  EXPECT_NEAR(std::abs(clouds[0].to.x - clouds[0].from.x), 5, 1e-9);
  EXPECT_NEAR(clouds[0].from.y, 20 * clouds[0].from.x, 1e-9);
  EXPECT_NEAR(clouds[0].to.y, 20 * clouds[0].to.x, 1e-9);
  EXPECT_TRUE(std::isnan(clouds[1].mean.x));
  EXPECT_EQ(clouds[2].from.x, 7);
  EXPECT_EQ(clouds[2].to.y, 3);
}

TEST(Cloud, DoesNotDependOnTheUnitsOfAnAxis) {
  const Vector x = gaussian(9, 1, 1);
  const Vector y = x + gaussian(9, 1, 2);
  const Cloud plain = describe_clouds(x, y, Indices(9))[0];
  const Cloud stretched = describe_clouds(1000 * x, y, Indices(9))[0];
  EXPECT_NEAR(stretched.to.x, 1000 * plain.to.x, 1e-6);
  EXPECT_NEAR(stretched.to.y, plain.to.y, 1e-9);
  EXPECT_THROW(describe_clouds(x, y, Indices(8)), InputError);
}

}  // namespace
}  // namespace eigenpath
