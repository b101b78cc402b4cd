#include "core/signature/fisher.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

namespace eigenpath {
namespace {

// The expected values are those of R's phyper.
TEST(Fisher, TailMatchesR) {
  EXPECT_NEAR(std::exp(log_hypergeometric_tail(8, 40, 50, 1000)), 4.980688884e-4, 1e-12);
  EXPECT_EQ(log_hypergeometric_tail(0, 40, 50, 1000), 0);
}

TEST(Fisher, TailDoesNotUnderflow) {
  EXPECT_NEAR(log_hypergeometric_tail(300, 300, 400, 20000) / std::numbers::ln10, -578.4937847,
              1e-6);
}

TEST(Fisher, EqualRatiosChangeNothing) {
  const Signature signature =
      fisher_signature(Vector::Constant(30, 0.1), {.starts = {0, 3}, .members = {0, 1, 2}});
  EXPECT_EQ(signature.changed, 0);
  EXPECT_EQ(signature.sbef, Indices{0});
  EXPECT_EQ(signature.pef[0], 0);
}

}  // namespace
}  // namespace eigenpath
