#include "core/prepare/ranks.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "tests/core/simulate.hpp"

namespace eigenpath {
namespace {

/// Smooth, rounded, heavy-tailed and constant values, and those that defeat equal steps.
std::vector<Vector> awkward_vectors(Index size) {
  const Vector smooth = gaussian(1, size, size).transpose();
  std::vector<Vector> vectors{smooth, smooth.array().round(), (20 * smooth).array().exp(),
                              Vector::Zero(size), 1e-320 * smooth};
  for (const double far : {1e5, 1e12, 1.7e308, std::numeric_limits<double>::infinity()}) {
    Vector& vector = vectors.emplace_back((100 * smooth).array().round() / 100);
    vector.head(std::min<Index>(size, 1)).setConstant(far);
    vector.tail(std::min<Index>(size, 1)).setConstant(-far);
  }
  return vectors;
}

TEST(Ranks, OrderAsAStableSortDoes) {
  for (const Index size : {0, 1, 2, 95, 96, 1000, 20000}) {
    for (const Vector& values : awkward_vectors(size)) {
      Indices up = first_indices(size);
      Indices down = up;
      std::ranges::stable_sort(up, {}, [&](int i) { return values[i]; });
      std::ranges::stable_sort(down, std::greater(), [&](int i) { return values[i]; });
      EXPECT_EQ(ascending_order(values), up);
      EXPECT_EQ(descending_order(values), down);
    }
  }
}

TEST(Ranks, CountTheValuesBelowAndEqual) {
  for (const Vector& values : awkward_vectors(300)) {
    const std::vector<Range> places = tied_places(values);
    const Vector ranks = average_ranks(values);
    for (Index i = 0; i < values.size(); ++i) {
      const Index below = (values.array() < values[i]).count();
      const Index equal = (values.array() == values[i]).count();
      EXPECT_EQ(places[i].begin, below);
      EXPECT_EQ(places[i].size(), equal);
      EXPECT_EQ(2 * ranks[i], (2 * below) + equal + 1);
    }
  }
}

}  // namespace
}  // namespace eigenpath
