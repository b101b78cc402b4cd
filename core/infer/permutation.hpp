#pragma once

#include <cstdint>

#include "core/infer/guard.hpp"
#include "core/infer/tally.hpp"

namespace eigenpath {

struct PermutationOptions {
  int permutations = 10000;
  std::uint32_t seed = 1;
  /// Also resample by sign flips and report the larger p. Relabelling assumes that the groups
  /// share one distribution, and finds false hits when one is noisier.
  bool guard = true;
  /// The paper's rule for correlations in `p_maxt`: a positive r is compared with the largest r
  /// of each permutation and a negative one with the smallest. That is about half the two-sided p.
  bool signed_maxima = false;
};

/// The nulls that a test resamples: the classical one, then the guard if there is one.
std::vector<Resampling> plan_test(const Design& design, const PermutationOptions& options);

/// Part of the draws of one null.
struct TestPart {
  int null = 0;  ///< Position in `plan_test`.
  Tally tally;
};

/// One entry for each test: see `Units::tests_per_set`.
struct TestResult {
  Vector statistic;
  Vector p;       ///< The largest of the nulls' raw values.
  Vector q;       ///< Benjamini-Hochberg on `p`.
  Vector p_fwer;  ///< The largest of the nulls' step-down values.
  Vector p_perm;  ///< The classical null alone, as are the next two.
  Vector p_stepdown;
  Vector p_maxt;  ///< Single step, as in Tomfohr et al. 2005.
  double smallest_p = 1;
  double noise_ratio = missing;  ///< See `Guard`.
};

/// Max-T permutation tests (Westfall and Young 1993) of sets-by-samples `scores`. All sets share
/// each draw. With b draws at least as extreme, p is b / M when all M are enumerated and
/// (b + 1) / (m + 1) for m random ones (Phipson and Smyth 2010), so it is never 0.
class PermutationTest {
 public:
  PermutationTest(const MatrixView& scores, const Design& design,
                  const PermutationOptions& options);

  [[nodiscard]] TestPart count(int null, Range draws) const;

  /// `parts` must cover every draw of every null once, in any order.
  [[nodiscard]] TestResult finish(const std::vector<TestPart>& parts) const;

 private:
  /// For each test, the least strength that counts as extreme under this null.
  [[nodiscard]] Vector thresholds_for(int null) const;

  Units units_;
  std::vector<Resampling> plans_;
  bool signed_maxima_;
  Matrix values_;
  Vector statistics_;
  Vector strengths_;  ///< Unsigned.
  Guard guard_;
};

/// The whole test in one call.
TestResult test_scores(const MatrixView& scores, const Design& design,
                       const PermutationOptions& options = {});

}  // namespace eigenpath
