#include <gtest/gtest.h>

#include <algorithm>
#include <iterator>

#include "core/model/metagenes.hpp"
#include "core/model/themes.hpp"
#include "tests/core/simulate.hpp"

namespace eigenpath {
namespace {

/// Orthonormal rows, by Gram and Schmidt.
Matrix orthonormal(Index rows, Index columns, std::uint32_t seed) {
  Matrix basis = gaussian(rows, columns, seed);
  for (Index i = 0; i < rows; ++i) {
    for (Index j = 0; j < i; ++j) basis.row(i) -= basis.row(i).dot(basis.row(j)) * basis.row(j);
    basis.row(i).normalize();
  }
  return basis;
}

TEST(Metagenes, RecoverAKnownDecompositionAndStopAtItsRank) {
  const Vector values = vector_of({9, 5, 4.99, 1});
  for (const auto& [genes, samples] : {std::pair{12, 30}, {70, 90}, {80, 9}}) {
    const Matrix left = orthonormal(4, genes, 1);
    const Matrix right = orthonormal(4, samples, 2);
    const Matrix rows = left.transpose() * values.asDiagonal() * right;
    const auto found =
        find_metagenes(rows, {.starts = {0, genes}, .members = first_indices(genes)}, 5);
    for (int k = 0; k < 4; ++k) {
      const double sign = left.row(k).sum() > 0 ? 1 : -1;
      EXPECT_LT((found[k].weights - sign * left.row(k).transpose()).norm(), 1e-8);
      EXPECT_LT((found[k].scores - sign * right.row(k).transpose()).norm(), 1e-8);
      EXPECT_NEAR(found[k].share, values[k] * values[k] / (genes * (samples - 1)), 1e-12);
      EXPECT_EQ(found[k].unstable, k == 1);
    }
    EXPECT_EQ(found[4].share, 0);
    EXPECT_TRUE(found[4].scores.array().isNaN().all());
  }
}

/// Each set is a range of genes.
GeneSets runs(const std::vector<Range>& ranges) {
  GeneSets sets;
  for (const auto& [begin, end] : ranges) {
    for (int gene = begin; gene < end; ++gene) sets.members.push_back(gene);
    sets.starts.push_back(static_cast<int>(sets.members.size()));
  }
  return sets;
}

Range run(int begin, int end) { return {.begin = begin, .end = end}; }

TEST(Themes, DoNotChainOrCrossKindsOrLetAVastSetSwallowSmallOnes) {
  const GeneSets sets = runs(
      {run(0, 10), run(4, 14), run(8, 18), run(0, 10), run(20, 200), run(30, 40), run(30, 90)});
  EXPECT_EQ(find_themes(sets, {0, 0, 0, 1, 0, 0, 0}, 200), (Indices{0, 0, 2, 3, 4, 5, 4}));
}

TEST(Themes, MatchComparingEveryPair) {
  Random random(1, 0, 0);
  std::vector<Range> ranges;
  Indices kinds;
  for (int set = 0; set < 400; ++set) {
    const int begin = static_cast<int>(random.below(300));
    ranges.push_back(run(begin, begin + 1 + static_cast<int>(random.below(60))));
    kinds.push_back(static_cast<int>(random.below(2)));
  }
  Indices expected = first_indices(400);
  for (int set = 0; set < 400; ++set) {
    double highest = 0;
    for (int other = 0; other < set; ++other) {
      const Range a = ranges[set];
      const Range b = ranges[other];
      const double shared = std::min(a.end, b.end) - std::max(a.begin, b.begin);
      const bool alike = shared > 0.5 * std::min(a.size(), b.size()) &&
                         10 * shared >= std::max(a.size(), b.size());
      const double value = shared * shared / (a.size() * b.size());
      if (expected[other] != other || kinds[other] != kinds[set] || !alike || value <= highest)
        continue;
      highest = value;
      expected[set] = other;
    }
  }
  EXPECT_EQ(find_themes(runs(ranges), kinds, 360), expected);
}

}  // namespace
}  // namespace eigenpath
