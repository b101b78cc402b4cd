#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "core/enrich/significance.hpp"
#include "tests/core/simulate.hpp"

namespace eigenpath {
namespace {

struct Moments {
  double mean;
  double variance;
};

Moments moments_of(const Vector& x) {
  return {.mean = x.mean(),
          .variance = (x.array() - x.mean()).square().sum() / static_cast<double>(x.size() - 1)};
}

double plain_metric(const Vector& first, const Vector& second, RankMetric metric) {
  const Moments a = moments_of(first);
  const Moments b = moments_of(second);
  const double floor = metric == RankMetric::signal_to_noise ? 0.2 : 0;
  const auto deviation = [&](Moments m) {
    return std::max(std::sqrt(m.variance), floor * std::abs(m.mean));
  };
  const double error = std::sqrt((a.variance / static_cast<double>(first.size())) +
                                 (b.variance / static_cast<double>(second.size())));
  return (a.mean - b.mean) / (metric == RankMetric::t ? error : deviation(a) + deviation(b));
}

/// The running sum at every gene, as the papers define it.
Vector plain_walk(const RankedList& list, std::span<const int> set, const WalkOptions& options) {
  const auto n = static_cast<double>(list.genes.size());
  const auto k = static_cast<double>(set.size());
  const Vector weights = list.metric.array().abs().pow(options.power);
  const auto holds = [&](Index i) { return std::ranges::count(set, list.genes[i]) > 0; };
  double total = 0;
  for (Index i = 0; i < weights.size(); ++i) total += holds(i) ? weights[i] : 0;
  Vector sums(weights.size());
  double sum = 0;
  for (Index i = 0; i < weights.size(); ++i) {
    if (options.form == WalkForm::mootha) {
      sum += holds(i) ? std::sqrt((n - k) / k) : -std::sqrt(k / (n - k));
    } else {
      sum += holds(i) ? weights[i] / total : -1 / (n - k);
    }
    sums[i] = sum;
  }
  return sums;
}

GeneSets random_sets(int count, int genes, std::uint32_t seed) {
  GeneSets sets;
  Indices all = first_indices(genes);
  for (int set = 0; set < count; ++set) {
    Random random(seed, 1, set);
    random.shuffle(std::span(all));
    sets.members.insert(sets.members.end(), all.begin(), all.begin() + 1 + random.below(genes / 3));
    sets.starts.push_back(static_cast<int>(sets.members.size()));
  }
  return sets;
}

Significance run_gsea(const Matrix& values, const Design& design, const GeneSets& sets,
                      const WalkOptions& options, int draws, std::uint32_t seed, bool keep = true) {
  GeneRanker ranker(values.rows(), design, RankMetric::signal_to_noise);
  ranker.load(0, values);
  const Vector es = trace_walks(ranker.observe().metric, sets, options).es;
  const Resampling plan = plan_resampling(ranker.units(), ranker.null(), draws, seed);
  const NullScores null(ranker, sets, options, plan);
  const Range all{.begin = 0, .end = plan.draws};
  const SurveyPart part = survey_null(null, all, es, keep);
  const NullBaseline baseline = pool_surveys({part.survey}, es, plan, options.form);
  return judge_scores(
      {keep ? tally_scores(part.scores, baseline) : tally_null(null, all, baseline)}, baseline,
      plan, options.form);
}

TEST(Enrich, RanksTwoGroupsAsThePlainFormulasDoUnderEveryDraw) {
  // Around a mean of 5 the floor replaces about half of the deviations.
  const Matrix values = gaussian(21, 11, 1).array() + 5;
  for (const RankMetric metric :
       {RankMetric::signal_to_noise, RankMetric::unfloored, RankMetric::t}) {
    for (const int first : {4, 7}) {
      GeneRanker ranker(21, groups_of(Statistic::welch, {first, 11 - first}), metric);
      ranker.load(0, values.topRows(10));
      ranker.load(10, values.bottomRows(11));
      const Draws draws = make_draws(ranker.units(), {.draws = 5}, {.begin = 0, .end = 5});
      const Matrix metrics = ranker.rank(draws);
      for (Index i = 0; i < metrics.size(); ++i) {
        Vector row;
        resample(values.row(i % 21).data(), draws.row(i / 21).data(), ranker.units(), Null::relabel,
                 row);
        EXPECT_NEAR(metrics(i / 21, i % 21),
                    plain_metric(row.head(first), row.tail(11 - first), metric), 1e-12);
      }
    }
  }
}

TEST(Enrich, SwapsLabelsWithinPairs) {
  const Matrix values = gaussian(1, 8, 2).array() + 3;
  Vector first = values.row(0).head(4);
  Vector second = values.row(0).tail(4);
  std::swap(first[2], second[2]);
  const Draws draw{{1, 1, 0, 1}};
  const auto rank = [&](RankMetric metric) {
    GeneRanker ranker(1, pairs_of(4), metric);
    ranker.load(0, values);
    return ranker.rank(draw)(0, 0);
  };
  const Moments change = moments_of(first - second);
  EXPECT_NEAR(rank(RankMetric::t), change.mean / std::sqrt(change.variance / 4), 1e-12);
  EXPECT_NEAR(rank(RankMetric::signal_to_noise),
              plain_metric(first, second, RankMetric::signal_to_noise), 1e-12);
}

TEST(Enrich, RanksByPooledTOrCorrelationWhereTheDesignSays) {
  // By hand: means 2 and 6, sums of squares 2 and 8; and r = 8 / sqrt(10 * 10).
  EXPECT_NEAR(
      rank_genes(Matrix{{1, 2, 3, 4, 8}}, groups_of(Statistic::pooled, {3, 2}), RankMetric::t)
          .metric[0],
      -4 / std::sqrt(10.0 / 3 * 5 / 6), 1e-12);
  EXPECT_NEAR(rank_genes(Matrix{{4, 2, 1, 3, 5}}, design_of(Statistic::pearson, {5, 1, 2, 3, 4}),
                         RankMetric::t)
                  .metric[0],
              0.8, 1e-12);
}

TEST(Enrich, GivesDegenerateGenesFiniteMetrics) {
  const Matrix values{{0.1, 0.1, 0.1, 0.1, 0.1, 0.1},
                      {0.7, 0.7, 0.7, 0, 0, 0},
                      {0, 0, 0, 0.7, 0.7, 0.7},
                      {1, missing, 3, 5, 7, 9}};
  const Design design = groups_of(Statistic::welch, {3, 3});
  const GeneRanking ranking = rank_genes(values, design, RankMetric::signal_to_noise);
  const Vector expected{{0, 0.7 / 0.34, -0.7 / 0.34, -1}};
  EXPECT_TRUE(ranking.metric.isApprox(expected, 1e-12)) << ranking.metric;
  EXPECT_EQ(ranking.floored[0], 1);
  EXPECT_EQ(ranking.floored[3], 0);
  for (const RankMetric metric : {RankMetric::unfloored, RankMetric::t}) {
    EXPECT_TRUE(rank_genes(values, design, metric).metric.head(3).isZero(0));
  }
}

TEST(Enrich, RefusesSeveralGroupsAndASetOfAllGenes) {
  EXPECT_THROW(GeneRanker(5, groups_of(Statistic::anova, {2, 2, 2}), RankMetric::t), InputError);
  EXPECT_THROW(Walker({.starts = {0, 2}, .members = {0, 1}}, 2, {}), InputError);
}

TEST(Enrich, WalksAsASumOverEveryGeneDoes) {
  const Vector metric = gaussian(90, 1, 3);
  const GeneSets sets = random_sets(40, 90, 3);
  for (const WalkOptions options : {WalkOptions{}, WalkOptions{.power = 1.5},
                                    WalkOptions{.form = WalkForm::mootha, .absolute = true}}) {
    const Walks walks = trace_walks(metric, sets, options);
    for (int set = 0; set < sets.size(); ++set) {
      const Vector sums = plain_walk(walks.list, sets[set], options);
      const bool up = options.form == WalkForm::mootha || sums.maxCoeff() > -sums.minCoeff();
      const double es = up ? sums.maxCoeff() : sums.minCoeff();
      EXPECT_NEAR(walks.es[set], es, 1e-11);
      const auto near = [&](double sum) { return std::abs(sum - es) < 1e-11; };
      const auto peak = std::ranges::find_if(sums, near) - sums.begin();
      int leading = 0;
      for (int i = sets.starts[set]; i < sets.starts[set + 1]; ++i) {
        EXPECT_NEAR(walks.after[i], sums[walks.positions[i]], 1e-11);
        leading += (walks.positions[i] <= peak) == up ? 1 : 0;
      }
      EXPECT_EQ(walks.leading[set], std::abs(es) < 1e-11 ? 0 : leading);
    }
  }
}

TEST(Enrich, BreaksTiesByRowAndWeighsMembersAtZeroEqually) {
  const Walks walks =
      trace_walks(Vector{{0, 0, 0, 0, -1, -2}}, {.starts = {0, 2}, .members = {0, 1}}, {});
  EXPECT_EQ(walks.list.genes, first_indices(6));
  EXPECT_DOUBLE_EQ(walks.after[0], 0.5);
  EXPECT_DOUBLE_EQ(walks.es[0], 1);
}

TEST(Enrich, TakesTheTroughWhenThePeakOnlyEqualsIt) {
  const Vector metric = Vector::LinSpaced(23, 1, -1);
  const GeneSets sets{.starts = {0, 6}, .members = {0, 1, 2, 20, 21, 22}};
  EXPECT_NEAR(trace_walks(metric, sets, {.power = 0}).es[0], -0.5, 1e-12);
}

TEST(Enrich, GivesTheSameBitsWhetherNullScoresAreKeptOrMadeAgain) {
  const Matrix values = gaussian(60, 14, 4);
  const Design design = groups_of(Statistic::welch, {6, 8});
  const GeneSets sets = random_sets(12, 60, 4);
  const Significance kept = run_gsea(values, design, sets, {}, 70, 1, true);
  const Significance again = run_gsea(values, design, sets, {}, 70, 1, false);
  EXPECT_EQ(kept.q, again.q);
  EXPECT_EQ(kept.p_fwer, again.p_fwer);
}

TEST(Enrich, HoldsTheFamilyWiseErrorWithCorrelatedGenes) {
  constexpr int runs = 600;
  GeneSets sets{.members = first_indices(60)};
  for (int end = 10; end <= 60; end += 10) sets.starts.push_back(end);
  double errors = 0;
  for (int run = 0; run < runs; ++run) {
    Matrix values = gaussian(80, 16, run);
    const Matrix factors = gaussian(6, 16, runs + run);
    for (int gene = 0; gene < 60; ++gene) values.row(gene) += 0.7 * factors.row(gene / 10);
    const Significance result =
        run_gsea(values, groups_of(Statistic::welch, {7, 9}), sets, {}, 99, run);
    errors += result.p_fwer_both.minCoeff() <= 0.05 ? 1 : 0;
  }
  EXPECT_NEAR(errors / runs, 0.05, 3 * std::sqrt(0.05 * 0.95 / runs));
}

}  // namespace
}  // namespace eigenpath
