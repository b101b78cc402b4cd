#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/score/kernel.hpp"
#include "core/score/relative.hpp"
#include "core/score/sample_scores.hpp"
#include "core/score/zscore.hpp"
#include "tests/core/simulate.hpp"

namespace eigenpath {
namespace {

/// Overlapping sets, from one gene to all but one.
GeneSets random_sets(int genes) {
  GeneSets sets;
  Random random(1, 2, genes);
  Indices all = first_indices(genes);
  for (const int size : {1, 2, 3, 10, genes / 2, genes - 1}) {
    random.shuffle(std::span(all));
    sets.members.insert(sets.members.end(), all.begin(), all.begin() + size);
    sets.starts.push_back(static_cast<int>(sets.members.size()));
  }
  return sets;
}

/// The running sum after every gene, where a member adds `weight(gene, place)`.
template <typename Weight>
Vector slow_walk(const Vector& values, std::span<const int> members, Weight weight) {
  Indices order = first_indices(values.size());
  std::ranges::stable_sort(order, std::greater(), [&](int gene) { return values[gene]; });
  Vector rises = Vector::Zero(values.size());
  Vector falls = Vector::Zero(values.size());
  for (int place = 0; place < values.size(); ++place) {
    if (std::ranges::count(members, order[place]) > 0)
      rises[place] = weight(order[place], place);
    else
      falls[place] = 1;
  }
  Vector walk = (rises / rises.sum()) - (falls / falls.sum());
  std::partial_sum(walk.begin(), walk.end(), walk.begin());
  return walk;
}

double slow_score(RankScore kind, const Vector& values, std::span<const int> members) {
  const auto genes = static_cast<double>(values.size());
  const auto size = static_cast<double>(members.size());
  const auto below = [&](int gene) { return (values.array() < values[gene]).cast<double>().sum(); };
  if (kind == RankScore::singscore) {
    double ranks = 0;
    for (const int gene : members) ranks += below(gene) + 1;
    return (((ranks / size) - ((size + 1) / 2)) / (genes - size)) - 0.5;
  }
  if (kind == RankScore::ssgsea) {
    const auto weight = [&](int gene, int /*place*/) {
      const double equal = (values.array() == values[gene]).cast<double>().sum();
      return std::pow(std::floor(below(gene) + ((equal + 1) / 2)), 0.25);
    };
    return slow_walk(values, members, weight).sum();
  }
  const Vector walk = slow_walk(
      values, members, [&](int /*gene*/, int place) { return std::abs((genes / 2) - place); });
  const double high = std::max(walk.maxCoeff(), 0.0);
  const double low = std::min(walk.minCoeff(), 0.0);
  if (kind == RankScore::gsva_extreme) return high > -low + 1e-12 ? high : low;
  return kind == RankScore::gsva_sum ? high + low : high - low;
}

TEST(SampleScores, MatchAWalkOverEveryGene) {
  for (const int genes : {21, 301}) {
    const GeneSets sets = random_sets(genes);
    Matrix samples = gaussian(4, genes, genes);
    samples.row(1) = samples.row(1).array().round();
    samples.row(2).setZero();
    for (const RankScore kind : {RankScore::ssgsea, RankScore::singscore, RankScore::gsva_sum,
                                 RankScore::gsva_extreme, RankScore::gsva_distance}) {
      const Matrix expected = Matrix::NullaryExpr(sets.size(), 4, [&](Index set, Index j) {
        return slow_score(kind, samples.row(j), sets[static_cast<int>(set)]);
      });
      const SampleScores result = SampleScorer(sets, genes, kind).score(samples);
      EXPECT_LT((result.scores - expected).cwiseAbs().maxCoeff<Eigen::PropagateNaN>(), 1e-10);
      EXPECT_NEAR(result.highest - result.lowest, expected.maxCoeff() - expected.minCoeff(), 1e-10);
    }
  }
}

TEST(SampleScores, AreZeroForALoneGeneInTheVeryMiddle) {
  const SampleScorer scorer({.starts = {0, 1}, .members = {2}}, 4, RankScore::gsva_sum);
  EXPECT_EQ(scorer.score(Matrix{{4, 3, 2, 1}}).scores(0, 0), 0);
}

TEST(SampleScores, RefuseWhatCannotBeRanked) {
  const GeneSets sets{.starts = {0, 2}, .members = {0, 1}};
  EXPECT_THROW(SampleScorer(sets, 2, RankScore::ssgsea), InputError);
  const SampleScorer scorer(sets, 3, RankScore::ssgsea);
  EXPECT_THROW(std::ignore = scorer.score(Matrix{{1, missing, 3}}), InputError);
  EXPECT_THROW(std::ignore = scorer.score(Matrix{{1, 2}}), InputError);
}

/// Compares `kernel_levels` with the mean of `below(gene, x, other)` over each gene's values.
template <typename Below>
void expect_shares(const Matrix& genes, Kernel kernel, double tolerance, Below below) {
  const Matrix levels = kernel_levels(genes, kernel);
  for (Index i = 0; i < genes.rows(); ++i) {
    const Vector gene = genes.row(i);
    for (Index j = 0; j < gene.size(); ++j) {
      const double share =
          kernel == Kernel::none ? levels(i, j) : 1 / (1 + std::exp(-levels(i, j)));
      EXPECT_NEAR(share, gene.unaryExpr([&](double y) { return below(gene, gene[j], y); }).mean(),
                  tolerance);
    }
  }
}

TEST(Kernels, GaussianStepsAsGsvaDoes) {
  Matrix genes = gaussian(5, 40, 3);
  genes(0, 7) = 50;
  genes.row(1) = genes.row(1).array().round();
  expect_shares(genes, Kernel::gaussian, 1e-14, [](const Vector& gene, double x, double y) {
    const double deviation = std::sqrt((gene.array() - gene.mean()).square().sum() / 39);
    return std::erfc(-std::trunc(4000 * (x - y) / deviation) / 1000 / std::numbers::sqrt2) / 2;
  });
}

TEST(Kernels, PoissonMatchesASumOfItsTerms) {
  const Matrix genes{{0, 0, 1, 3, 40}, {2047, 2048, 2100, 0, 1990}, {0.4, 7.6, 9000.5, 9100, 8}};
  // The slow terms lose digits in their logarithms.
  expect_shares(genes, Kernel::poisson, 1e-10, [](const Vector& /*gene*/, double x, double y) {
    double sum = 0;
    for (int count = 0; count <= x; ++count)
      sum += std::exp((count * std::log(y + 0.5)) - (y + 0.5) - std::lgamma(count + 1));
    return sum;
  });
  EXPECT_THROW(kernel_levels(Matrix{{1, -1}}, Kernel::poisson), InputError);
}

TEST(Kernels, NoneCountsTheValuesThatAreNoHigher) {
  expect_shares(gaussian(3, 120, 4).array().round(), Kernel::none, 1e-15,
                [](const Vector& /*gene*/, double x, double y) { return y <= x ? 1.0 : 0.0; });
}

TEST(CombinedZ, IsTheSumOverTheRootOfTheSize) {
  const Matrix genes = gaussian(21, 7, 5);
  const GeneSets sets = random_sets(21);
  const Matrix scores = score_z(genes, sets);
  for (int set = 0; set < sets.size(); ++set) {
    const Matrix members = genes(sets[set], Eigen::placeholders::all);
    EXPECT_TRUE(scores.row(set).isApprox(members.colwise().sum() / std::sqrt(members.rows())));
  }
}

TEST(Agreement, RanksByStrengthAndCorrelatesWhatBothTested) {
  const Agreement result =
      measure_agreement(Matrix{{-9, 5, 5, 1, 0}, {1, missing, -4, 3, 0.5}, {2, 2, 2, 2, 2}});
  EXPECT_EQ(result.ranks.row(0), (Matrix{{1, 2, 2, 4, 5}}));
  EXPECT_TRUE(std::isnan(result.ranks(1, 1)));
  EXPECT_EQ(result.ranks(1, 2), 1);
  // Ranks 1, 2, 3, 4 against 3, 1, 2, 4: 1 - 6 * 6 / (4 * 15).
  EXPECT_NEAR(result.correlations(0, 1), 0.4, 1e-14);
  EXPECT_TRUE(std::isnan(result.correlations(2, 0)));
}

}  // namespace
}  // namespace eigenpath
