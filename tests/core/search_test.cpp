#include "core/search/search.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "core/random.hpp"

namespace eigenpath::search {
namespace {

constexpr auto none = static_cast<float>(missing);

Profile random_profile(Index size, int item, double gaps = 0) {
  Random random(1, 2, item);
  Profile profile(size);
  for (float& value : profile)
    value = random.uniform() < gaps ? none : static_cast<float>((random.uniform() * 6) - 2);
  return profile;
}

double slow_correlation(const Profile& a, const Profile& b) {
  Indices both;
  for (int i = 0; i < a.size(); ++i) {
    if (!std::isnan(a[i] + b[i])) both.push_back(i);
  }
  const Vector x = (a(both).array() - a(both).mean()).cast<double>();
  const Vector y = (b(both).array() - b(both).mean()).cast<double>();
  return x.dot(y) / (x.norm() * y.norm());
}

/// Signatures that mostly follow two programmes.
Matrix programmed(Index count, Index width) {
  Matrix fingerprints(count, width);
  for (int i = 0; i < count; ++i) {
    const Profile weights = random_profile(2, 1000 + i);
    const Profile row = random_profile(width, i) + (3 * weights[0] * random_profile(width, 500)) +
                        (2 * weights[1] * random_profile(width, 501));
    fingerprints.row(i) = row.cast<double>();
  }
  return fingerprints;
}

Balance balance_from(const Matrix& fingerprints) {
  return learn_balance(fingerprints, fingerprints);
}

TEST(SearchRows, CorrelateOverSharedPathwaysOnly) {
  for (int item = 0; item < 60; ++item) {
    const Index size = 21 + (item * 97);
    const Profile a = random_profile(size, item, 0.2);
    const Profile b = random_profile(size, item + 100, 0.3) + random_profile(size, item + 200);
    const SharedSums sums = shared_sums(scaled_row(a), scaled_row(b));
    EXPECT_EQ(sums.count, (a + b).array().isFinite().count());
    EXPECT_NEAR(sums.correlation(), slow_correlation(a, b), 1e-4);
  }
}

TEST(SearchRows, CorrelateAlikeWhenStoredAsMarks) {
  const auto sparse = [](const Profile& dense) -> Profile {
    return (dense.array().abs() < 1.8F).select(0.0F, dense);
  };
  for (int item = 0; item < 40; ++item) {
    const Profile a = sparse(random_profile(300, item, 0.2));
    const Profile b = sparse(random_profile(300, item + 100, item % 2 == 0 ? 0 : 0.3));
    const Row gaps = scaled_row(b);
    const int shared = shared_sums(scaled_row(a), gaps).count;
    EXPECT_NEAR(SparseQuery(a).correlation(scaled_marks(b), gaps, shared), slow_correlation(a, b),
                1e-4);
  }
}

TEST(SearchRows, DoNotOverflowOnOneHugeValueOrManyEqualOnes) {
  Profile spike = Profile::Zero(65535);
  spike[7] = -1e30F;
  const Profile even = random_profile(65535, 1).array().sign();
  for (const Profile& profile : {spike, even}) {
    EXPECT_EQ(shared_sums(scaled_row(profile), scaled_row(profile)).correlation(), 1);
    EXPECT_EQ(shared_sums(scaled_row(profile), scaled_row(-profile)).correlation(), -1);
  }
}

TEST(SearchRows, LeaveTheCorrelationOfAConstantUndefined) {
  const Row other = scaled_row(random_profile(12, 1));
  for (const float value : {0.0F, 0.3F, none})
    EXPECT_TRUE(
        std::isnan(shared_sums(scaled_row(Profile::Constant(12, value)), other).correlation()));
}

TEST(SearchRows, CountCallsButNotGaps) {
  Profile a(5);
  Profile b(5);
  a << 1, -1, 1, 0, none;
  b << 1, 1, 0, -1, 1;
  EXPECT_EQ(called_in_both(ternary_row(a), ternary_row(b)), 2);
}

TEST(SearchBalance, LeavesASmallOrBlankLibraryAlone) {
  EXPECT_EQ(balance_from(programmed(19, 30)).scales.size(), 0);
  EXPECT_EQ(balance_from(Matrix::Zero(40, 30)).scales.size(), 0);
  EXPECT_EQ(balance_from(programmed(20, 30)).scales.size(), 30);
}

// Applied twice, an inverse square root is the inverse, which one product checks.
TEST(SearchBalance, IsTheInverseRootOfTheCovarianceOfThePathwaysPresent) {
  Balance balance = balance_from(programmed(60, 45));
  ASSERT_GT(balance.loadings.norm(), 3);
  balance.scales.setOnes();
  Balancer balancer(balance);
  for (const double gaps : {0.0, 0.1, 0.7, 0.0}) {
    const Profile original = random_profile(45, 77, gaps);
    Profile twice = original;
    balancer.apply(twice);
    balancer.apply(twice);
    const Vector x = twice.array().isNaN().select(0.0F, twice).cast<double>();
    const Vector back = x + (balance.loadings.transpose() * (balance.loadings * x));
    for (Index i = 0; i < 45; ++i) {
      ASSERT_EQ(std::isnan(twice[i]), std::isnan(original[i]));
      if (!std::isnan(original[i])) EXPECT_NEAR(back[i], original[i], 2e-3);
    }
  }
}

TEST(SearchBalance, StaysFiniteOnALibraryOfCopies) {
  const Matrix copies = programmed(1, 30).replicate(40, 1);
  Profile profile = copies.row(0).cast<float>();
  Balancer(balance_from(copies)).apply(profile);
  EXPECT_TRUE(profile.allFinite());
  EXPECT_GT(profile.norm(), 0.1);
}

TEST(SearchRanking, BreaksTiesByPlaceAndSkipsWhatIsUndefinedOrLeansTheOtherWay) {
  Vector scores(6);
  scores << 0.5, missing, 0.9, -0.2, 0.5, 0;
  EXPECT_EQ(rank_scores(scores, -scores, 10).best, (Indices{2, 0, 4}));
  EXPECT_EQ(rank_scores(scores, -scores, 2).best, (Indices{2, 0}));
  EXPECT_TRUE(std::isnan(rank_scores(scores, -scores, 2).z[0]));
}

TEST(SearchRanking, GivesTheDistanceFromTheLibrarysMean) {
  const Vector scores = Vector::LinSpaced(21, 0, 20);
  EXPECT_NEAR(rank_scores(scores, -scores, 1).z[0], 10 / std::sqrt(38.5), 1e-12);
}

TEST(SearchRecords, RefuseToReadPastTheirEnd) {
  const Indices columns{1, 0};
  // Both pathways; fingerprints 1 and -2; the second has PEF -4 and is called down.
  const std::vector<std::uint8_t> bytes{3, 11, 0, 0, 0, 128, 0, 0, 255, 1, 0, 0, 0, 128, 192, 255};
  Records record(bytes, columns, 2);
  ASSERT_TRUE(record.next());
  EXPECT_EQ(record.read(Layer::fingerprint), Eigen::Vector2f(-2, 1));
  EXPECT_EQ(record.read(Layer::pef), Eigen::Vector2f(-4, 0));
  EXPECT_EQ(record.read(Layer::sbef), Eigen::Vector2f(-1, 0));
  EXPECT_FALSE(record.next());
  for (std::size_t size = 1; size < bytes.size(); ++size)
    EXPECT_THROW(Records(std::span(bytes).first(size), columns, 2).next(), InputError);
}

}  // namespace
}  // namespace eigenpath::search
