#include <gtest/gtest.h>

#include <algorithm>

#include "core/model/percentiles.hpp"
#include "core/model/reference.hpp"
#include "core/prepare/counts.hpp"
#include "tests/core/simulate.hpp"

namespace eigenpath {
namespace {

constexpr int gene_count = 400;
constexpr int set_size = 40;

/// Log values. Each set has a factor of its own, with loadings of this `strength`.
Matrix population(Index samples, double strength) {
  Matrix values = gaussian(gene_count, samples, 1);
  const Matrix factors = gaussian(gene_count / set_size, samples, 2);
  const Matrix means = gaussian(gene_count, 1, 3);
  for (Index i = 0; i < gene_count; ++i) {
    values.row(i) = 0.5 * (values.row(i) + strength * factors.row(i / set_size));
    values.row(i).array() += 8 + (2 * means(i, 0));
  }
  return values;
}

struct Fitted {
  Reference reference;
  Matrix scores;
};

Fitted fit(const Matrix& cohort) {
  Recipe recipe;
  recipe.columns = first_indices(cohort.cols());
  Reference model;
  model.levels = measure_levels(cohort, recipe);
  model.sets.members = first_indices(gene_count);
  for (int end = set_size; end <= gene_count; end += set_size) model.sets.starts.push_back(end);
  std::vector<Traits> traits;
  for (const auto& sample : cohort.colwise()) {
    traits.push_back(apply_levels(sample, model.levels).traits);
  }
  model.limits = set_limits(traits, model.levels);
  const Fit result = fit_patterns(standardise(cohort, recipe), model.sets);
  model.patterns = result.patterns;
  model.deviates = knot_deviates(cohort.cols());
  model.validate();
  return {.reference = model, .scores = result.scores};
}

TEST(Model, GivesItsCohortItsOwnScoresEvenWithGaps) {
  Matrix cohort = population(23, 1);
  cohort(3, 4) = cohort(50, 4) = cohort(51, 0) = missing;
  const auto [model, scores] = fit(cohort);
  for (Index j = 0; j < cohort.cols(); ++j) {
    const Placing placing = place_sample(cohort.col(j), model);
    EXPECT_EQ(placing.verdict, Verdict::fits);
    EXPECT_LT((placing.scores - scores.col(j)).cwiseAbs().maxCoeff(), 1e-13);
  }
}

// Among the cohort's own scores, a new sample of noise would hardly ever leave the middle half.
TEST(Model, SpreadsNewSamplesOverThePercentilesHoweverWeakThePattern) {
  constexpr int cohort = 60;
  constexpr int fresh = 300;
  for (const double strength : {0.0, 0.3, 1.0}) {
    const Matrix values = population(cohort + fresh, strength);
    const Reference model = fit(values.leftCols(cohort)).reference;
    Matrix offsets(fresh, model.sets.size());
    for (int j = 0; j < fresh; ++j) {
      offsets.row(j) = (place_sample(values.col(cohort + j), model).percentiles.array() - 50).abs();
    }
    // Ten sets of 60 samples fix each share to about 0.012 and 0.02.
    EXPECT_NEAR((offsets.array() > 45).cast<double>().mean(), 0.1, 0.04) << strength;
    EXPECT_NEAR((offsets.array() > 25).cast<double>().mean(), 0.5, 0.07) << strength;
  }
}

TEST(Model, MissingGenesDoNotDrawAScoreTowardsTheMiddle) {
  const Matrix values = population(260, 1);
  const Reference model = fit(values.leftCols(60)).reference;
  Vector full(200);
  Vector partial(200);
  for (int j = 0; j < 200; ++j) {
    Vector sample = values.col(60 + j);
    full[j] = place_sample(sample, model).scores[0];
    sample.head(set_size / 4).setConstant(missing);
    partial[j] = place_sample(sample, model).scores[0];
  }
  // Filling in the mean would give a slope of 0.75.
  EXPECT_NEAR(partial.dot(full) / full.squaredNorm(), 1, 0.03);
}

TEST(Model, WithholdsASetThatIsMostlyMissing) {
  const Matrix values = population(31, 1);
  const Reference model = fit(values.leftCols(30)).reference;
  Vector sample = values.col(30);
  sample.head(set_size / 2).setConstant(missing);
  const Placing placing = place_sample(sample, model);
  EXPECT_EQ(placing.measured[0], set_size / 2);
  EXPECT_NEAR(placing.coverage[0], model.patterns.weights.segment(20, 20).squaredNorm(), 1e-12);
  EXPECT_TRUE(std::isnan(placing.scores[0]) && std::isnan(placing.percentiles[0]));
  EXPECT_FALSE(std::isnan(placing.percentiles[1]));
}

TEST(Model, RefusesEachKindOfMisfit) {
  const Matrix values = population(31, 1);
  const Reference model = fit(values.leftCols(30)).reference;
  const Vector sample = values.col(30);
  const auto verdict = [&](const Vector& changed) { return place_sample(changed, model).verdict; };
  EXPECT_EQ(verdict(sample), Verdict::fits);
  EXPECT_EQ(verdict(sample.array() + 1.5), Verdict::shifted);
  EXPECT_EQ(verdict(((sample.array() - 8) * 1.5) + 8), Verdict::stretched);
  EXPECT_EQ(verdict(sample.reverse()), Verdict::unlike);
  EXPECT_GE(verdict(sample * 1e300), Verdict::sparse);
  EXPECT_EQ(verdict(Vector::Constant(gene_count, missing)), Verdict::sparse);
}

TEST(PooledProfile, SizeFollowsDepthAndIgnoresInducedOrMissingGenes) {
  const Vector profile = (gaussian(500, 1, 4).array() + 6).exp();
  Vector sample = 3 * profile;
  EXPECT_NEAR(size_against_profile(sample, profile) / profile.sum(), 3, 1e-9);
  sample.head(40) *= 50;
  sample.tail(100).setConstant(missing);
  EXPECT_NEAR(size_against_profile(sample, profile) / profile.sum(), 3, 1e-9);
}

TEST(Knots, AreNoSamplesScoreAndTooFewToSolveForOne) {
  for (const Index samples : {5, 9, 10, 14, 75, 1000}) {
    const Vector scores = gaussian(samples, 1, 5);
    const Vector knots = knots_of(scores);
    EXPECT_EQ(knots.size(), knot_deviates(samples).size());
    // The two knots of a small cohort are one number.
    EXPECT_LE(samples < 10 ? 1 : knots.size(), samples / 5);
    for (const double knot : knots) EXPECT_GT((scores.array() - knot).abs().minCoeff(), 0);
  }
}

TEST(Percentile, IsExactForANormalDistributionAndSplitsTies) {
  const Vector deviates = knot_deviates(50);
  const Vector knots = (2 * deviates).array() + 1;
  EXPECT_NEAR(percentile_among(1, knots, deviates), 50, 1e-10);
  EXPECT_NEAR(percentile_among(3, knots, deviates), 84.13447461, 1e-7);
  EXPECT_NEAR(percentile_among(-5, knots, deviates), 0.13498980, 1e-7);
  EXPECT_NEAR(percentile_among(7, knots, deviates), 99.86501020, 1e-7);

  const Vector flat = Vector::Zero(knots.size());
  EXPECT_NEAR(percentile_among(0, flat, deviates), 50, 1e-10);
  EXPECT_EQ(percentile_among(1, flat, deviates), 100);
}

}  // namespace
}  // namespace eigenpath
