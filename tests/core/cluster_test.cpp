#include <gtest/gtest.h>

#include <map>
#include <set>

#include "core/cluster/differences.hpp"
#include "core/cluster/leaf_order.hpp"
#include "core/cluster/multiscale.hpp"
#include "core/cluster/shared.hpp"
#include "core/cluster/support.hpp"
#include "tests/core/simulate.hpp"

namespace eigenpath {
namespace {

constexpr std::array all_distances{Distance::euclidean, Distance::pearson, Distance::manhattan,
                                   Distance::jaccard};
constexpr std::array all_linkages{Linkage::average, Linkage::complete, Linkage::single,
                                  Linkage::ward};

Matrix ternary(Index items, Index features, std::uint32_t seed) {
  return gaussian(items, features, seed).unaryExpr([](double x) {
    return std::abs(x) > 1 ? std::copysign(1.0, x) : 0.0;
  });
}

Matrix with_gaps(Matrix values) {
  values.topLeftCorner(5, 7).setConstant(missing);
  values.bottomRightCorner(4, 9).setConstant(missing);
  values(7, 11) = missing;
  return values;
}

/// By the definitions, on a copy of each feature for each time that it was drawn.
double slow_distance(const Matrix& values, int i, int j, const FeatureWeights& weights,
                     Distance distance) {
  Indices drawn;
  for (int f = 0; f < weights.size(); ++f) {
    if (!std::isnan(values(i, f) + values(j, f))) drawn.insert(drawn.end(), weights[f], f);
  }
  const Eigen::ArrayXd x = values(i, drawn);
  const Eigen::ArrayXd y = values(j, drawn);
  const double scale = weights.sum() / static_cast<double>(drawn.size());
  if (distance == Distance::euclidean) return std::sqrt(scale * (x - y).square().sum());
  if (distance == Distance::manhattan) return scale * (x - y).abs().sum();
  if (distance == Distance::jaccard) {
    return static_cast<double>((x.sign() != y.sign()).count()) /
           static_cast<double>((x != 0 || y != 0).count());
  }
  return 1 - (x - x.mean()).matrix().normalized().dot((y - y.mean()).matrix().normalized());
}

void expect_definitions(const Matrix& values, Distance distance) {
  const Profiles profiles(values, distance);
  const FeatureWeights weights = draw_replicate(profiles, {.size = profiles.features()}, 0).weights;
  Triangle distances;
  Ruler(profiles).measure(weights, distances);
  for (int i = 0; i < profiles.items(); ++i) {
    for (int j = i + 1; j < profiles.items(); ++j)
      ASSERT_NEAR(distances(i, j), slow_distance(values, i, j, weights, distance), 1e-11);
  }
}

TEST(ClusterDistance, FollowsTheDefinitionsUnderWeightsAndGaps) {
  for (const Distance distance : all_distances) {
    for (const Matrix& values : {gaussian(37, 60, 1), ternary(70, 60, 2)}) {
      expect_definitions(values, distance);
      expect_definitions(with_gaps(values), distance);
    }
  }
}

TEST(ClusterDistance, CountsOfSignsDoNotOverflow) {
  Matrix values = Matrix::Ones(3, 70'000);
  values.row(2).head(1000).setConstant(-1);
  for (const Distance distance : {Distance::manhattan, Distance::jaccard})
    expect_definitions(values, distance);
}

TEST(ClusterDistance, OppositeSignsDisagreeAndEmptySignaturesAreUndefined) {
  const Matrix similarities = jaccard_similarities(
      Matrix{{1, -1, 1, 0, 0}, {1, 1, 0, -1, 0}, {0, 0, 0, 0, 0}, {0, 0, 0, 0, 0}});
  EXPECT_EQ(similarities(0, 1), 0.25);
  EXPECT_EQ(similarities(2, 0), 0);
  EXPECT_TRUE(std::isnan(similarities(2, 3)));
  EXPECT_TRUE(std::isnan(similarities(2, 2)));
}

TEST(ClusterDistance, AConstantItemIsUncorrelated) {
  const Triangle distances = measure_distances(
      {Matrix{{0.1, 0.1, 0.1}, {1, 2, 4}, {0.1, 0.1, 0.1}, {-1, -2, -4}}, Distance::pearson});
  EXPECT_EQ(distances(0, 1), 1);
  EXPECT_EQ(distances(0, 2), 1);
  EXPECT_NEAR(distances(1, 3), 2, 1e-15);
}

TEST(ClusterDistance, ItemsWithNothingInCommonAreFarthestApart) {
  const Profiles profiles(Matrix{{1, missing}, {missing, 2}, {3, 7}}, Distance::manhattan);
  Triangle distances = measure_distances(profiles);
  EXPECT_EQ(fill_undefined(profiles, distances), 1);
  EXPECT_EQ(distances(0, 1), 10);
}

TEST(ClusterDistance, RefusesInfiniteValues) {
  EXPECT_THROW(Profiles(Matrix{{1, HUGE_VAL}, {1, 2}}, Distance::euclidean), InputError);
}

TEST(ClusterEstimates, StayWithinTheirBoundAtAnyMagnitude) {
  for (const double magnitude : {1e-40, 1.0, 1e40}) {
    const Profiles profiles(with_gaps(gaussian(21, 200, 3)) * magnitude, Distance::euclidean);
    std::vector<FeatureWeights> replicates;
    for (const int size : {0, 100, 200, 2000})
      replicates.push_back(draw_replicate(profiles, {.size = size}, 0).weights);
    SumEstimates estimates;
    estimates.compute(profiles, replicates);
    for (int k = 0; k < std::ssize(replicates); ++k) {
      Triangle rough;
      Triangle exact;
      estimates.copy(k, rough);
      sum_differences(profiles, replicates[k], exact);
      EXPECT_LT((rough.values() / exact.values() - 1).abs().maxCoeff(), estimates.error(k));
    }
  }
}

double path_length(const Indices& order, const Triangle& distances) {
  double length = 0;
  for (std::size_t k = 1; k < order.size(); ++k) length += distances(order[k - 1], order[k]);
  return length;
}

std::set<Indices> all_orders(std::vector<Merge> merges) {
  std::set<Indices> orders;
  for (unsigned flips = 1; flips <= 1U << merges.size(); ++flips) {
    orders.insert(leaves_of(merges, 2 * static_cast<int>(merges.size())));
    Merge& next = merges[std::countr_zero(flips) % merges.size()];
    std::swap(next.left, next.right);
  }
  return orders;
}

TEST(ClusterOrder, IsTheShortestOfAllFlips) {
  for (int seed = 0; seed < 40; ++seed) {
    const Triangle distances =
        measure_distances({gaussian(2 + (seed % 11), 3, seed), Distance::euclidean});
    Triangle spoiled = distances;
    const std::vector<Merge> merges =
        agglomerate(spoiled, {.linkage = all_linkages[seed % 4]}).merges;
    const std::set<Indices> orders = all_orders(merges);
    const Indices best = order_optimally(merges, distances, 100);
    EXPECT_TRUE(orders.contains(best));
    EXPECT_TRUE(orders.contains(order_optimally(merges, distances, 4)));
    EXPECT_LT(best.front(), best.back());
    // The search is in single precision.
    for (const Indices& order : orders)
      ASSERT_LE(path_length(best, distances), path_length(order, distances) * (1 + 1e-6));
  }
}

TEST(ClusterTree, MergesAtOneHeightAreOneNode) {
  Matrix values = Matrix::Identity(12, 12) * 0.3;
  values.row(11) *= 9;
  const Dendrogram tree = grow_tree({values, Distance::euclidean}, {.most_ordered = 100});
  ASSERT_EQ(tree.heights.size(), 2);
  EXPECT_EQ(tree.ends[0] - tree.begins[0], 11);
}

/// Clusters every replicate in doubles, and compares sets of items.
Indices slow_counts(const Profiles& profiles, Linkage linkage, const Dendrogram& tree,
                    const TreeScheme& scheme, int replicates) {
  std::map<std::set<int>, int> seen;
  for (int index = 0; index < replicates; ++index) {
    const Replicate replicate = draw_replicate(profiles, scheme, index);
    const Profiles shuffled(profiles.values(replicate.order, Eigen::placeholders::all),
                            profiles.distance);
    Triangle distances;
    Ruler(shuffled).measure(replicate.weights, distances);
    fill_undefined(shuffled, distances);
    const std::vector<Merge> merges =
        agglomerate(distances, {.linkage = linkage, .ties_as_hclust = false}).merges;
    for (int k = 0; k < std::ssize(merges); ++k) {
      std::set<int> items;
      for (const int leaf : leaves_of(merges, profiles.items() + k))
        items.insert(replicate.order[leaf]);
      ++seen[items];
    }
  }
  Indices counts;
  for (std::size_t node = 0; node < tree.begins.size(); ++node) {
    const auto first = tree.order.begin();
    counts.push_back(seen[std::set(first + tree.begins[node], first + tree.ends[node])]);
  }
  return counts;
}

/// Triplets whose sides differ by far less than single precision can tell.
Matrix nearly_tied(int triplets) {
  const Matrix centres = gaussian(triplets, 48, 5);
  const Matrix steps = gaussian(triplets, 48, 6) * 0.3;
  Matrix values(3 * triplets, 48);
  values << centres - steps, centres, centres + steps;
  return values + (gaussian(values.rows(), 48, 7) * 1e-9);
}

TEST(ClusterSupport, CountsAreThoseOfThePlainComputation) {
  for (const Matrix& values :
       {gaussian(35, 80, 4), with_gaps(gaussian(20, 40, 5)), ternary(30, 40, 6), nearly_tied(6)}) {
    for (const Distance distance : all_distances) {
      for (const Linkage linkage : all_linkages) {
        const Profiles profiles(values, distance);
        const Dendrogram tree = grow_tree(profiles, {.linkage = linkage, .most_ordered = 100});
        const TreeScheme scheme{.size = profiles.features(), .seed = 3};
        ASSERT_EQ(Resampler(profiles, linkage, tree).count(scheme, {.begin = 0, .end = 30}),
                  slow_counts(profiles, linkage, tree, scheme, 30));
      }
    }
  }
}

TEST(ClusterSupport, ATieIsWonByEachSideAsOften) {
  // The middle item is as near to the first as to the last, whatever is drawn.
  Matrix values(3, 20);
  values << Matrix::Constant(1, 20, 1), Matrix::Constant(1, 20, 2), Matrix::Constant(1, 20, 3);
  const Profiles profiles(values, Distance::euclidean);
  const Indices counts = Resampler(profiles, Linkage::average, grow_tree(profiles, {}))
                             .count({.size = 20}, {.begin = 0, .end = 1000});
  EXPECT_NEAR(counts[0], 500, 4 * std::sqrt(250));
}

TEST(ClusterSupport, TheJackknifeLeavesOutOneFeature) {
  // Only the first of five features sets the last item apart from the second.
  const Profiles profiles(Matrix{{0, 1, 1, 1, 1}, {0, 2, 2, 2, 2}, {9, 2, 2, 2, 2}},
                          Distance::euclidean);
  const Indices counts = Resampler(profiles, Linkage::average, grow_tree(profiles, {}))
                             .count({.size = 0}, {.begin = 0, .end = 1000});
  EXPECT_NEAR(counts[0], 800, 4 * std::sqrt(160));
}

// The expected values are those of pvclust's msfit.
TEST(ClusterMultiscale, FitMatchesPvclust) {
  Matrix shares(10, 3);
  shares.col(0) << .55, .60, .63, .69, .72, .74, .78, .80, .83, .84;
  shares.col(1) << .99, .995, 1, 1, 1, 1, 1, 1, 1, 1;
  shares.col(2) << .01, .005, 0, 0, 0, 0, 0, 0, 0, 0;
  const MultiscaleFit fit = fit_multiscale(shares, Vector::LinSpaced(10, 0.5, 1.4));
  EXPECT_NEAR(fit.au[0], 0.9609812331, 1e-10);
  EXPECT_NEAR(fit.bp[0], 0.7517585034, 1e-10);
  EXPECT_EQ(fit.au[1], 1);
  EXPECT_EQ(fit.au[2], 0);
}

TEST(ClusterMultiscale, SizesAreDistinctAndPositive) {
  EXPECT_EQ(multiscale_sizes(3), (Indices{1, 2, 3, 4}));
  EXPECT_EQ(multiscale_sizes(1), Indices{1});
}

TEST(ClusterShared, RanksWhatSetsABranchApart) {
  const Matrix features{{1, 1, 1, 1, 1},
                        {-1, -1, missing, 0, 0},
                        {1, 0, 0, 0, 0},
                        {1, 1, -1, 0, missing},
                        {1, missing, missing, 0, 0}};
  const std::vector<SharedFeature> shared = find_shared(features, {0, 1, 2}, false);
  ASSERT_EQ(shared.size(), 3);
  EXPECT_EQ(std::tuple(shared[0].feature, shared[0].sign, shared[0].inside_measured),
            std::tuple(1, -1, 2));
  EXPECT_EQ(std::tuple(shared[1].feature, shared[1].inside, shared[1].outside_measured),
            std::tuple(3, 2, 1));
  EXPECT_EQ(std::tuple(shared[2].feature, shared[2].outside), std::tuple(0, 2));
}

TEST(ClusterShared, ScoresLieToOneSideOfTheirMean) {
  const std::vector<SharedFeature> shared =
      find_shared(Matrix{{0.1, 0.1, 0.1}, {5, 6, 10}}, {0, 1}, true);
  ASSERT_EQ(shared.size(), 1);
  EXPECT_EQ(shared[0].sign, -1);
}

}  // namespace
}  // namespace eigenpath
