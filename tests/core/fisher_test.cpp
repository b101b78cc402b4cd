#include "core/signature/fisher.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <random>

#include "core/infer/false_discovery.hpp"
#include "core/signature/fingerprint.hpp"
#include "core/signature/ratios.hpp"

namespace eigenpath {
namespace {

FisherSignatures signature_of(const Vector& ratios, const GeneSets& sets,
                              const FisherOptions& options = {}) {
  const FisherTest fisher(sets, static_cast<int>(ratios.size()), options);
  return fisher.test(Matrix(ratios.transpose()));
}

long double choose(int n, int k) {
  long double ways = k <= n ? 1 : 0;
  for (int i = 0; i < k && i < n; ++i) ways = ways * (n - i) / (i + 1);
  return ways;
}

double plain_tail(int hits, int marked, int drawn, int all) {
  long double ways = 0;
  for (int i = hits; i <= drawn; ++i) ways += choose(marked, i) * choose(all - marked, drawn - i);
  return static_cast<double>(ways / choose(all, drawn));
}

// The expected values are those of R's phyper.
TEST(Fisher, TailMatchesRWithoutUnderflow) {
  const Hypergeometric exact(20000);
  EXPECT_NEAR(std::exp(exact.log_tail(8, 40, 50, 1000)), 4.980688884e-4, 1e-12);
  EXPECT_EQ(exact.log_tail(0, 40, 50, 1000), 0);
  EXPECT_NEAR(exact.log_tail(300, 300, 400, 20000) / std::numbers::ln10, -578.4937847, 1e-6);
}

TEST(Fisher, TailIsOneFarBelowTheMode) {
  EXPECT_NEAR(Hypergeometric(20000).log_tail(1, 10000, 5000, 20000), 0, 1e-10);
}

TEST(Fisher, TailMatchesCountingForEverySmallTable) {
  constexpr int all = 24;
  const Hypergeometric exact(all);
  for (int marked = 0; marked <= all; ++marked) {
    for (int drawn = 0; drawn <= all; ++drawn) {
      for (int hits = 0; hits <= drawn; ++hits) {
        const double expected = plain_tail(hits, marked, drawn, all);
        ASSERT_NEAR(std::exp(exact.log_tail(hits, marked, drawn, all)), expected, 1e-12 * expected);
      }
    }
  }
}

TEST(Fisher, EqualRatiosChangeNothing) {
  const FisherSignatures signature =
      signature_of(Vector::Constant(30, 0.1), {.starts = {0, 3}, .members = {0, 1, 2}});
  EXPECT_EQ(signature.samples[0].up + signature.samples[0].down, 0);
  EXPECT_EQ(signature.sbef(0, 0), 0);
  EXPECT_FALSE(std::signbit(signature.pef(0, 0)));
}

TEST(Fisher, ASetWithTooFewRatiosIsMissingAndNotAdjustedFor) {
  Vector ratios = Vector::Zero(100);
  ratios.head(3).setConstant(5);
  ratios[10] = missing;
  const FisherSignatures signature =
      signature_of(ratios, {.starts = {0, 3, 6}, .members = {0, 1, 2, 10, 11, 12}});
  EXPECT_EQ(signature.samples[0].measured, 99);
  EXPECT_EQ(signature.samples[0].tested, 1);
  EXPECT_NEAR(signature.pef(0, 0), std::log10(99.0 * 98 * 97 / 6), 1e-10);
  EXPECT_TRUE(std::isnan(signature.pef(0, 1)) && std::isnan(signature.sbef(0, 1)));
}

TEST(Fisher, AnExactlyTwofoldChangeMeetsATwofoldCutoff) {
  const Vector ratios{{8.2 - 7.2, 7.2 - 8.2, 0.99, 0}};
  ASSERT_LT(ratios[0], 1);
  const Cutoff twofold{.kind = CutoffKind::fixed};
  EXPECT_EQ(explain_call(ratios, {0, 1, 2}, twofold).states, (Indices{1, -1, 0}));
}

TEST(Fisher, TheRelativeRuleCanCallAnInducedSetDown) {
  Vector ratios = Vector::Zero(200);
  ratios.head(5).setConstant(2);
  ratios.tail(3).setConstant(6);
  const GeneSets sets{.starts = {0, 5}, .members = {0, 1, 2, 3, 4}};
  FisherOptions options{.cutoff = {.kind = CutoffKind::fixed}};
  EXPECT_EQ(signature_of(ratios, sets, options).sbef(0, 0), 1);
  options.sign = SignRule::relative;
  EXPECT_EQ(signature_of(ratios, sets, options).sbef(0, 0), -1);
}

TEST(Fisher, SharedTablesGiveWhatTestingEachSetAloneDoes) {
  constexpr int genes = 600;
  std::mt19937 random(3);  // NOLINT(bugprone-random-generator-seed)
  std::normal_distribution<double> normal;
  Matrix ratios =
      Matrix::NullaryExpr(genes, 7, [&] { return random() % 20 == 0 ? missing : normal(random); });
  ratios.topRows(25).array() += 2.5;
  GeneSets sets;
  for (int set = 0; set < 150; ++set) {
    for (int i = 0; i < 8 + (set % 9); ++i) sets.members.push_back(((3 * set) + i) % genes);
    sets.starts.push_back(static_cast<int>(sets.members.size()));
  }

  const auto together = FisherTest(sets, genes, {}).test(Matrix(ratios.transpose()));
  for (Index j = 0; j < ratios.cols(); ++j) {
    Vector p(sets.size());
    for (int set = 0; set < sets.size(); ++set) {
      const Indices members(sets[set].begin(), sets[set].end());
      p[set] = std::pow(10, explain_call(ratios.col(j), members, {}).log10_p);
    }
    const Vector expected = -adjust_false_discovery(p).array().log10();
    EXPECT_LT((together.pef.row(j).transpose().cwiseAbs() - expected).cwiseAbs().maxCoeff(), 1e-11);
    EXPECT_GT(together.samples[j].calls, 0);
    EXPECT_EQ(Matrix(together.pef.row(j)), signature_of(ratios.col(j), sets).pef);
  }
}

TEST(Fisher, RefusesARepeatedMember) {
  EXPECT_THROW(FisherTest({.starts = {0, 3}, .members = {0, 1, 0}}, 5, {}), InputError);
}

TEST(Ratios, ControlsWithoutAValueAreLeftOutOfTheAverage) {
  const Matrix values{{10, 1, 2, 9}, {10, missing, 2, 4}, {10, missing, missing, missing}};
  Contrasts contrasts{
      .treated = {0}, .baseline = {0}, .controls = {.starts = {0, 3}, .members = {1, 2, 3}}};
  const Matrix means = ratios_to_controls(values, contrasts);
  EXPECT_EQ(means(0, 0), 6);
  EXPECT_EQ(means(0, 1), 7);
  EXPECT_TRUE(std::isnan(means(0, 2)));
  contrasts.average = Average::median;
  EXPECT_EQ(ratios_to_controls(values, contrasts)(0, 0), 8);
}

TEST(Ratios, EveryScaleGivesLog2AndCountsImpossibleValues) {
  const Matrix given{{4, -4, 0, missing}};
  const LogRatios plain = to_log2_ratios(given, {0, 1, 2, 3}, RatioScale::plain);
  EXPECT_EQ(plain.values(0, 0), 2);
  EXPECT_EQ(plain.impossible, Indices{2});
  const LogRatios folds = to_log2_ratios(given, {1, 2}, RatioScale::signed_fold);
  EXPECT_EQ(folds.values(0, 0), -2);
  EXPECT_EQ(folds.impossible, Indices{1});
  EXPECT_NEAR(to_log2_ratios(given, {0}, RatioScale::log10).values(0, 0), std::log2(1e4), 1e-12);
}

// R: z <- qnorm((rank(c(3, 1, 3, 7, 5)) - 0.5) / 5); sum(z[c(1, 4)]) / sqrt(2)
TEST(Fingerprint, AveragesTiesAndSkipsMissingRatios) {
  const Matrix ratios{{3, 1, 3, 7, missing, 5}};
  const Matrix result =
      Fingerprinter({.starts = {0, 3, 5}, .members = {0, 3, 4, 1, 4}}, 6, 2).score(ratios);
  EXPECT_NEAR(result(0, 0), (1.2815515655446 - 0.2533471031358) / std::numbers::sqrt2, 1e-12);
  EXPECT_TRUE(std::isnan(result(0, 1)));
}

}  // namespace
}  // namespace eigenpath
