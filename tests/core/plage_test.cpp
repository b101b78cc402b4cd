#include "core/score/plage.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "core/prepare/genes.hpp"
#include "core/score/noise.hpp"
#include "tests/core/simulate.hpp"

namespace eigenpath {
namespace {

struct Shape {
  int genes;
  int samples;
};

/// The solver's three paths: the Gram matrix, the genes' space and the samples' space.
constexpr std::array<Shape, 3> paths{
    {{.genes = 21, .samples = 33}, {.genes = 50, .samples = 57}, {.genes = 70, .samples = 27}}};

Recipe plain(Index samples) {
  Recipe recipe;
  recipe.columns = first_indices(samples);
  return recipe;
}

Matrix standardised(const Matrix& rows) { return standardise(rows, plain(rows.cols())); }

PlageResult score_all(const Matrix& genes, int blocks = 1) {
  const int size = static_cast<int>(genes.rows());
  return score_plage(genes, {.starts = {0, size}, .members = first_indices(size)},
                     {.blocks = blocks});
}

/// A full SVD by one-sided Jacobi rotations (Hestenes 1958). The rows of the result are the right
/// singular vectors times their singular values, in no order.
Matrix rotate_until_orthogonal(Matrix rows) {
  const double negligible = 1e-30 * rows.squaredNorm();
  for (bool rotated = true; rotated;) {
    rotated = false;
    for (Index i = 0; i < rows.rows(); ++i) {
      for (Index j = 0; j < i; ++j) {
        const std::span x(&rows(i, 0), rows.cols());
        const std::span y(&rows(j, 0), rows.cols());
        const double xx = std::inner_product(x.begin(), x.end(), x.begin(), 0.0);
        const double yy = std::inner_product(y.begin(), y.end(), y.begin(), 0.0);
        const double xy = std::inner_product(x.begin(), x.end(), y.begin(), 0.0);
        if (std::min(xx, yy) < negligible || xy * xy < 1e-30 * xx * yy) continue;
        const double angle = std::atan(2 * xy / (xx - yy)) / 2;
        const double c = std::cos(angle);
        const double s = std::sin(angle);
        for (std::size_t k = 0; k < x.size(); ++k) {
          y[k] = (c * y[k]) - (s * std::exchange(x[k], (c * x[k]) + (s * y[k])));
        }
        rotated = true;
      }
    }
  }
  return rows;
}

void expect_matches_svd(const Matrix& genes) {
  SCOPED_TRACE(testing::Message() << genes.rows() << " by " << genes.cols());
  const Matrix rotated = rotate_until_orthogonal(genes);
  Index top = 0;
  const double value = rotated.rowwise().norm().maxCoeff(&top);
  const PlageResult result = score_all(genes);
  Vector scores = rotated.row(top) / value;
  if (scores.dot(result.scores.row(0)) < 0) scores = -scores;
  const Vector weights = genes.lazyProduct(scores) / value;

  EXPECT_LT((result.scores.row(0).transpose() - scores).norm(), 1e-8);
  EXPECT_LT((result.weights - weights).norm(), 1e-8);
  EXPECT_NEAR(result.variance_explained[0],
              value * value / static_cast<double>(genes.rows() * (genes.cols() - 1)), 1e-10);
}

Matrix orthonormal_rows(Matrix rows) {
  for (Index i = 0; i < rows.rows(); ++i) {
    for (Index j = 0; j < 2 * i; ++j)
      rows.row(i) -= rows.row(i).dot(rows.row(j % i)) * rows.row(j % i);
    rows.row(i).normalize();
  }
  return rows;
}

/// Singular values 1, `second`, and then `rest` values that fall evenly from 0.8.
Matrix with_spectrum(Shape shape, double second, int rest, std::uint32_t seed = 1) {
  const Matrix left = orthonormal_rows(gaussian(rest + 2, shape.genes, seed));
  Matrix right = orthonormal_rows(gaussian(rest + 2, shape.samples, seed + 1000));
  right.row(1) *= second;
  for (int i = 0; i < rest; ++i) right.row(i + 2) *= 0.8 * (rest - i) / rest;
  return left.transpose().lazyProduct(right);
}

TEST(Plage, ReproducesAWorkedExample) {
  const PlageResult result =
      score_all(standardised(Matrix{{1, 2, 3, 4, 6, 8}, {2, 1, 4, 3, 7, 5}, {6, 5, 5, 2, 3, 1}}));
  EXPECT_LT((result.weights - vector_of({0.6226198615, 0.5353706095, -0.5707213143})).norm(), 1e-9);
  EXPECT_NEAR(result.scores(0, 0), -0.5115941167, 1e-9);
  EXPECT_NEAR(result.variance_explained[0], 0.8313117773, 1e-9);
  EXPECT_NEAR(result.coherence[0], 0.5872691567 / std::numbers::sqrt3, 1e-9);
}

TEST(Plage, MatchesAFullSvdOnSmallShapesFromOneGeneAndTwoSamples) {
  for (int genes = 1; genes <= 10; ++genes) {
    for (int samples = 2; samples <= 11; ++samples) {
      expect_matches_svd(standardised(gaussian(genes, samples, (100 * genes) + samples)));
    }
  }
}

TEST(Plage, MatchesAFullSvdOnNoiseAndOnSignalOnEachPath) {
  for (const Shape shape : paths) {
    Matrix rows = gaussian(shape.genes, shape.samples, 1);
    expect_matches_svd(standardised(rows));
    rows.rowwise() += gaussian(1, shape.samples, 2).row(0);
    expect_matches_svd(standardised(rows));
  }
}

TEST(Plage, MatchesAFullSvdWhenSingularValuesAreNearlyEqual) {
  for (const Shape shape : paths) {
    for (const double gap : {1e-2, 1e-3, 1e-4, 1e-5, 1e-6}) {
      SCOPED_TRACE(gap);
      expect_matches_svd(with_spectrum(shape, 1 - gap, 18));
    }
  }
}

TEST(Plage, MatchesAFullSvdOnRankDeficientSetsAndDuplicatedGenes) {
  for (const Shape shape : paths) {
    for (const int rank : {1, 2, 5}) {
      const Matrix distinct = gaussian(rank, shape.samples, rank);
      expect_matches_svd(standardised(gaussian(shape.genes, rank, 7).lazyProduct(distinct)));
      Matrix copies(shape.genes, shape.samples);
      for (int i = 0; i < shape.genes; ++i) copies.row(i) = distinct.row(i % rank);
      expect_matches_svd(standardised(copies));
    }
  }
}

TEST(Plage, ReturnsOneOfTheLeadingVectorsWhenTheTopValueIsRepeated) {
  for (const Shape shape : paths) {
    for (const int rest : {0, 3, 18}) {
      const Matrix genes = with_spectrum(shape, 1, rest);
      const Vector scores = score_all(genes).scores.row(0);
      const Vector weights = genes.lazyProduct(scores);
      EXPECT_LT((genes.transpose().lazyProduct(weights) - scores).norm(), 1e-8);
    }
  }
}

TEST(Plage, FlagsGenesThatEachSpikeInAnotherSample) {
  // By symmetry the top singular value is repeated exactly.
  for (const Shape shape : paths) {
    for (const int spikes : {3, shape.genes}) {
      Matrix rows = Matrix::Zero(shape.genes / spikes * spikes, shape.samples);
      for (int i = 0; i < rows.rows(); ++i) rows(i, (i % spikes) % shape.samples) = 1;
      EXPECT_EQ(score_all(standardised(rows)).unstable[0], 1) << shape.genes << " " << spikes;
    }
  }
}

TEST(Plage, FlagsASecondSingularValueAboveNineTenthsOfTheFirst) {
  for (const Shape shape : paths) {
    for (const double second : {0.3, 0.89, 0.91, 0.9999}) {
      EXPECT_EQ(score_all(with_spectrum(shape, second, 18)).unstable[0], second > 0.9 ? 1 : 0);
    }
  }
}

TEST(Plage, GivesASetTheSameBitsWhateverWasScoredBeforeIt) {
  const Matrix genes = standardised(gaussian(60, 15, 1));
  const PlageResult alone = score_plage(genes, {.starts = {0, 5}, .members = {55, 56, 57, 58, 59}});
  const PlageResult last =
      score_plage(genes, {.starts = {0, 55, 60}, .members = first_indices(60)});
  EXPECT_TRUE(alone.scores.row(0) == last.scores.row(1));
  EXPECT_TRUE(alone.weights == last.weights.tail(5));
}

TEST(Plage, OrientsTheWeightsToAPositiveSum) {
  for (std::uint32_t seed = 0; seed < 40; ++seed) {
    const Matrix genes = standardised(gaussian(5, 8, seed));
    const PlageResult result = score_all(genes);
    EXPECT_GT(result.weights.sum(), 0);
    EXPECT_LT((score_all(-genes).scores + result.scores).norm(), 1e-8);
  }
}

TEST(Plage, MakesTheLargestWeightPositiveWhenTheyCancelAndTheFirstOnATie) {
  const Matrix gene = standardised(gaussian(1, 7, 1));
  for (const double sign : {1, -1}) {
    EXPECT_GT(score_all((sign * vector_of({1, -3, 2})).lazyProduct(gene)).weights[1], 0);
    EXPECT_GT(score_all((sign * vector_of({1, -1 - 1e-10})).lazyProduct(gene)).weights[0], 0);
  }
}

TEST(Plage, NamesAnOutlyingSampleAndOneCleanSetInAHundred) {
  constexpr int trials = 3000;
  int flagged = 0;
  for (int trial = 0; trial < trials; ++trial) {
    if (score_all(standardised(gaussian(3, 20, trial))).outlier[0] >= 0) ++flagged;
  }
  EXPECT_NEAR(flagged, 0.01 * trials, 3 * std::sqrt(0.01 * trials));

  for (int sample = 0; sample < 20; ++sample) {
    Matrix rows = gaussian(30, 20, sample);
    rows.col(sample).array() += 6;
    EXPECT_EQ(score_all(standardised(rows)).outlier[0], sample);
  }
}

TEST(Plage, NoiseBaselineIsWhatNoiseExplains) {
  EXPECT_NEAR(noise_baseline(80, 74), 0.048, 0.001);
  for (const auto [genes, samples, blocks] :
       {std::array{3, 6, 1}, {10, 12, 1}, {40, 8, 1}, {5, 60, 1}, {80, 75, 1}, {10, 16, 8}}) {
    Recipe recipe = plain(samples);
    for (int j = 0; j < samples; ++j) recipe.blocks.push_back(j % blocks);
    Vector ratios(genes == 80 ? 15 : 200);
    for (int trial = 0; trial < ratios.size(); ++trial) {
      const auto result = score_all(standardise(gaussian(genes, samples, trial), recipe), blocks);
      ratios[trial] = result.variance_explained[0] / result.noise_baseline[0];
    }
    // The fit's 2%, and three standard errors of the simulation.
    const double error = (ratios.array() - ratios.mean()).matrix().norm() / ratios.size();
    EXPECT_NEAR(ratios.mean(), 1, 0.02 + (3 * error)) << genes << " by " << samples;
  }
}

TEST(Plage, RefusesWhatItCannotScore) {
  const Matrix genes = standardised(gaussian(3, 4, 1));
  EXPECT_THROW(score_all(Matrix::Ones(3, 1)), InputError);
  EXPECT_THROW(score_plage(genes, {.starts = {0, 0}, .members = {}}), InputError);
  EXPECT_THROW(score_plage(genes, {.starts = {0, 1}, .members = {3}}), InputError);
  EXPECT_THROW(score_plage(genes, {.starts = {0, 2}, .members = {0}}), InputError);
  for (const Shape shape : paths) {
    EXPECT_THROW(score_all(Matrix::Zero(shape.genes, shape.samples)), InputError);
    EXPECT_THROW(score_all(Matrix::Constant(shape.genes, shape.samples, missing)), InputError);
  }
}

TEST(Genes, MissingValuesTakeTheMeanAndConstantRowsBecomeZeros) {
  const Matrix rows{{1, missing, 3, 2}, {5, 5, missing, 5}, {missing, missing, missing, missing}};
  const GeneSummaries summaries = summarise_genes(rows, plain(4));
  EXPECT_EQ(summaries.absent, (Indices{1, 1, 4}));
  EXPECT_EQ(summaries.constant, (Indices{0, 1, 1}));
  EXPECT_EQ(summaries.means[0], 2);
  const double z = std::sqrt(1.5);
  EXPECT_TRUE(standardised(rows).isApprox(Matrix{{-z, 0, z, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}}));
}

TEST(Genes, RanksAverageTies) {
  Recipe recipe = plain(4);
  recipe.ranks = true;
  EXPECT_TRUE(standardise(Matrix{{7, 1000, 7, -2}}, recipe)
                  .isApprox(standardised(Matrix{{2.5, 4, 2.5, 1}})));
}

TEST(Genes, CentringInPairsRemovesEachDonorsLevel) {
  Recipe recipe = plain(4);
  recipe.blocks = {0, 1, 1, 0};
  EXPECT_TRUE(
      standardise(Matrix{{101, 2, 8, 103}}, recipe).isApprox(standardised(Matrix{{-1, -3, 3, 1}})));
  EXPECT_EQ(summarise_genes(Matrix{{9, 2, 2, 9}}, recipe).constant, Indices{1});
}

TEST(Genes, LogsKeepZerosAsMeasurementsAndGapsAsGaps) {
  Recipe recipe;
  recipe.columns = {3, 0, 1, 2};
  recipe.transform = Transform::log2_plus_one;
  const Matrix logs = transform_rows(Matrix{{0, -4, missing, 7}}, recipe);
  EXPECT_TRUE(logs.leftCols(3) == (Matrix{{3, 0, 0}}));
  EXPECT_TRUE(std::isnan(logs(0, 3)));
}

TEST(Genes, RefusesUnknownSamplesAndOverflow) {
  EXPECT_THROW(standardise(Matrix::Ones(1, 3), plain(4)), InputError);
  EXPECT_THROW(standardised(Matrix{{1e200, -1e200, 0}}), InputError);
}

}  // namespace
}  // namespace eigenpath
