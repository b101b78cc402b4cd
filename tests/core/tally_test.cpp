#include "core/infer/tally.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "core/infer/statistic.hpp"
#include "core/prepare/ranks.hpp"
#include "tests/core/simulate.hpp"

namespace eigenpath {
namespace {

/// Scores that strain single precision, or tie under many draws.
Matrix awkward_scores(const Design& design, int sets) {
  Matrix scores = gaussian(sets, design.labels.size(), sets);
  const auto labels = design.labels.transpose();
  for (int set = 0; set < sets; ++set) {
    auto row = scores.row(set);
    const int kind = set % 11;
    if (kind == 1) row = row.array().round();
    if (kind == 2) row = row.array().sign();
    if (kind == 3) row[set % row.size()] = 1e6;
    if (kind == 4) row.setConstant(0.1);
    if (kind == 5) row = labels;
    if (kind == 6) row = labels + 1e-4 * row;
    if (kind == 7) row = -scores.row(set - 7);
    if (kind == 8) row += labels;
    if (kind == 9) row = 1 + (1e-11 * row.array());
  }
  return scores;
}

/// Tests by draws, one statistic at a time in double precision.
Matrix resampled_strengths(const Matrix& values, const Units& units, const Resampling& plan) {
  const Draws draws = make_draws(units, plan, {.begin = 0, .end = plan.draws});
  Matrix strengths(values.rows() * units.tests_per_set(), plan.draws);
  Vector tested;
  Vector drawn;
  for (int test = 0; test < strengths.rows(); ++test) {
    units.load_test(values, test, tested);
    for (int draw = 0; draw < plan.draws; ++draw) {
      resample(tested.data(), draws.row(draw).data(), units, plan.null, drawn);
      strengths(test, draw) = signed_strength(compute_statistic(drawn, units, test), units);
    }
  }
  return strengths;
}

Tally count_slowly(const Matrix& strengths, const Vector& thresholds, Tail tail) {
  const Indices zeros(thresholds.size());
  Tally tally{.raw = zeros, .step_down = zeros, .single_step = zeros};
  const Indices order = ascending_order(thresholds);
  for (Index draw = 0; draw < strengths.cols(); ++draw) {
    double largest = 0;
    for (const int set : order) {
      const double upper = tail == Tail::lower ? 0 : strengths(set, draw);
      const double lower = tail == Tail::upper ? 0 : -strengths(set, draw);
      const double strength = std::max(upper, lower);
      largest = std::max(largest, strength);
      tally.raw[set] += static_cast<int>(strength >= thresholds[set]);
      tally.step_down[set] += static_cast<int>(largest >= thresholds[set]);
    }
    for (const int set : order)
      tally.single_step[set] += static_cast<int>(largest >= thresholds[set]);
  }
  return tally;
}

void expect_same(const Tally& fast, const Tally& slow) {
  EXPECT_EQ(fast.raw, slow.raw);
  EXPECT_EQ(fast.step_down, slow.step_down);
  EXPECT_EQ(fast.single_step, slow.single_step);
}

void expect_exact_counts(const Design& design, int sets, int draws) {
  const Units units(design);
  const Matrix values = units.normalise(awkward_scores(design, sets));
  for (const Null null : {Null::relabel, Null::flip}) {
    if (null == Null::relabel && design.statistic == Statistic::paired) continue;
    SCOPED_TRACE(testing::Message() << "statistic " << static_cast<int>(design.statistic) << ", "
                                    << units.size() << " units, null " << static_cast<int>(null));
    const Resampling plan = plan_resampling(units, null, draws, 5);
    const Matrix strengths = resampled_strengths(values, units, plan);

    // Besides the observed ones, thresholds a hair either side of some draw's statistic, which
    // an error bound that is too tight would misjudge.
    Vector observed = compute_statistics(values, units);
    Vector close(observed.size());
    for (int set = 0; set < observed.size(); ++set) {
      const double own = signed_strength(observed[set], units);
      observed[set] = (std::abs(own) * (1 - 1e-10)) - 1e-10;
      close[set] =
          std::abs(strengths(set, set % plan.draws)) * (set % 2 == 1 ? 1 + 1e-9 : 1 - 1e-9);
      if (close[set] < 1e-12) close[set] = 0;
    }
    const Range all{.begin = 0, .end = plan.draws};
    for (const Vector& thresholds : {observed, close}) {
      for (const Tail tail : {Tail::both, Tail::upper, Tail::lower}) {
        expect_same(tally_draws(values, thresholds, units, plan, all, tail),
                    count_slowly(strengths, thresholds, tail));
      }
    }
  }
}

std::vector<double> covariate(int samples) {
  const Matrix values = gaussian(1, samples, 3);
  return {values.data(), values.data() + samples};
}

TEST(Tally, EqualsADoubleLoopForT) {
  for (const Statistic statistic : {Statistic::welch, Statistic::pooled}) {
    for (const Indices& sizes : {Indices{2, 2}, {3, 3}, {5, 4}, {2, 61}, {40, 3}, {33, 37}}) {
      expect_exact_counts(groups_of(statistic, sizes), 35, 130);
    }
  }
}

TEST(Tally, EqualsADoubleLoopForF) {
  for (const Indices& sizes :
       {Indices{1, 2}, {2, 2, 2}, {1, 9, 4}, {3, 70, 2, 5}, Indices(20, 2)}) {
    expect_exact_counts(groups_of(Statistic::anova, sizes), 35, 130);
  }
}

TEST(Tally, EqualsADoubleLoopForPairs) {
  for (const int pairs : {2, 7, 9, 64, 65}) expect_exact_counts(pairs_of(pairs), 35, 130);
}

TEST(Tally, EqualsADoubleLoopForCorrelations) {
  for (const Statistic statistic : {Statistic::pearson, Statistic::spearman}) {
    for (const int samples : {3, 5, 67}) {
      expect_exact_counts(design_of(statistic, covariate(samples)), 35, 130);
    }
    expect_exact_counts(groups_of(statistic, {4, 1, 6}), 35, 130);
  }
}

TEST(Tally, EqualsADoubleLoopWithCovariates) {
  for (const bool measured : {false, true}) {
    for (const Design& design :
         {groups_of(Statistic::pooled, {3, 4}), groups_of(Statistic::pooled, {61, 9}),
          groups_of(Statistic::anova, {3, 9, 4}), pairs_of(11),
          design_of(Statistic::pearson, covariate(19)),
          design_of(Statistic::spearman, covariate(19))}) {
      expect_exact_counts(adjusted(design, measured), 24, 70);
    }
  }
}

TEST(Tally, EqualsADoubleLoopWithManySmallBatches) {
  Design design = groups_of(Statistic::pooled, {6, 34});
  design.covariates =
      Matrix::NullaryExpr(7, 40, [](Index i, Index j) { return j % 8 == i ? 1.0 : 0.0; });
  expect_exact_counts(design, 24, 70);
}

TEST(Tally, EqualsADoubleLoopForContrasts) {
  for (const Indices& sizes : {Indices{2, 2, 2}, {3, 30, 2, 5}}) {
    expect_exact_counts(groups_of(Statistic::contrasts, sizes), 12, 70);
  }
  expect_exact_counts(adjusted(groups_of(Statistic::contrasts, {5, 9, 4}), true), 12, 70);
}

TEST(Tally, EqualsADoubleLoopForSurvival) {
  for (const Design& design : {follow_up_of(4, 1), follow_up_of(21, 1), follow_up_of(67, 5),
                               adjusted(follow_up_of(30, 2), true)}) {
    expect_exact_counts(design, 24, 70);
  }
}

TEST(Tally, EqualsADoubleLoopOverAThousandSamples) {
  expect_exact_counts(groups_of(Statistic::welch, {3, 1100}), 17, 30);
  expect_exact_counts(groups_of(Statistic::pooled, {600, 501}), 17, 30);
  expect_exact_counts(groups_of(Statistic::anova, {500, 2, 600}), 17, 30);
  expect_exact_counts(design_of(Statistic::pearson, covariate(1101)), 17, 30);
  expect_exact_counts(pairs_of(1030), 17, 30);
  expect_exact_counts(adjusted(groups_of(Statistic::pooled, {30, 1001}), true), 11, 20);
  expect_exact_counts(adjusted(follow_up_of(1001, 3), true), 11, 20);
}

TEST(Tally, EqualsADoubleLoopOverSeveralBatchesOfDraws) {
  expect_exact_counts(groups_of(Statistic::welch, {7, 8}), 3, 6500);
  expect_exact_counts(pairs_of(12), 3, 6500);
}

TEST(Draws, EnumerationMakesEachDrawOnce) {
  const Units units(groups_of(Statistic::anova, {2, 3, 2}));
  for (const auto& [null, count] : {std::pair{Null::relabel, 210}, {Null::flip, 128}}) {
    EXPECT_FALSE(plan_resampling(units, null, count - 1, 1).exact);
    const Resampling plan = plan_resampling(units, null, count, 1);
    ASSERT_TRUE(plan.exact);
    ASSERT_EQ(plan.draws, count);
    std::set<Indices> distinct;
    for (int draw = 0; draw < count; ++draw) {
      const Draws one = make_draws(units, plan, {.begin = draw, .end = draw + 1});
      distinct.emplace(one.data(), one.data() + one.size());
    }
    EXPECT_EQ(std::ssize(distinct), count);
  }
}

TEST(Draws, RandomDrawsTreatEveryUnitAlikeAndDoNotDependOnTheRange) {
  const Units units(groups_of(Statistic::welch, {35, 35}));
  constexpr int count = 2000;
  for (const Null null : {Null::relabel, Null::flip}) {
    const Resampling plan = plan_resampling(units, null, count, 1);
    const Draws draws = make_draws(units, plan, {.begin = 0, .end = count});
    // Four standard deviations, as there are 140 comparisons.
    for (const auto& unit : draws.colwise())
      EXPECT_NEAR(unit.sum(), count / 2.0, 2 * std::sqrt(count));
    const Range tail{.begin = count - 5, .end = count};
    EXPECT_TRUE(make_draws(units, plan, tail) == draws.bottomRows(5));
    EXPECT_FALSE(make_draws(units, plan_resampling(units, null, count, 2), tail) ==
                 draws.bottomRows(5));
  }
}

}  // namespace
}  // namespace eigenpath
