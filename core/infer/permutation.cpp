#include "core/infer/permutation.hpp"

#include <algorithm>
#include <cmath>

#include "core/infer/false_discovery.hpp"
#include "core/infer/statistic.hpp"
#include "core/prepare/ranks.hpp"

namespace eigenpath {
namespace {

struct PValues {
  Vector raw;
  Vector step_down;
  Vector single_step;
};

Vector as_vector(const Indices& counts) {
  return Eigen::Map<const Eigen::VectorXi>(counts.data(), std::ssize(counts)).cast<double>();
}

PValues to_p_values(const std::vector<TestPart>& parts, int null, const Resampling& plan,
                    const Vector& thresholds) {
  const double observed = plan.exact ? 0 : 1;
  const Vector start = Vector::Constant(thresholds.size(), observed);
  PValues p{.raw = start, .step_down = start, .single_step = start};
  for (const TestPart& part : parts) {
    if (part.null != null) continue;
    p.raw += as_vector(part.tally.raw);
    p.step_down += as_vector(part.tally.step_down);
    p.single_step += as_vector(part.tally.single_step);
  }
  for (Vector* counts : {&p.raw, &p.step_down, &p.single_step}) *counts /= plan.draws + observed;

  // The order in which they were counted: thresholds can tie where statistics do not.
  const Indices order = ascending_order(thresholds);
  for (auto i = std::ssize(order) - 2; i >= 0; --i) {
    p.step_down[order[i]] = std::max(p.step_down[order[i]], p.step_down[order[i + 1]]);
  }
  return p;
}

}  // namespace

std::vector<Resampling> plan_test(const Design& design, const PermutationOptions& options) {
  const Units units(design);
  const bool paired = design.statistic == Statistic::paired;
  std::vector<Resampling> plans;
  if (!paired) {
    plans.push_back(plan_resampling(units, Null::relabel, options.permutations, options.seed));
  }
  if (paired || options.guard) {
    plans.push_back(plan_resampling(units, Null::flip, options.permutations, options.seed));
  }
  return plans;
}

PermutationTest::PermutationTest(const MatrixView& scores, const Design& design,
                                 const PermutationOptions& options)
    : units_(design),
      plans_(plan_test(design, options)),
      signed_maxima_(options.signed_maxima && units_.is_correlation()),
      values_(units_.normalise(scores)),
      statistics_(compute_statistics(values_, units_)),
      strengths_(statistics_.size()) {
  for (Index test = 0; test < statistics_.size(); ++test)
    strengths_[test] = std::abs(signed_strength(statistics_[test], units_));
  if (plans_.size() > 1) guard_ = set_guard(values_, units_);
}

Vector PermutationTest::thresholds_for(int null) const {
  // Rounding must not exclude the identity or its mirror image.
  Vector thresholds = strengths_ - 1e-10 * strengths_.cwiseMax(1);
  if (null == 0) return thresholds;
  return thresholds.cwiseProduct(guard_.margins.replicate(values_.rows(), 1));
}

TestPart PermutationTest::count(int null, Range draws) const {
  require(0 <= null && null < std::ssize(plans_), "The test has no such null.");
  const Resampling& plan = plans_[null];
  const Vector thresholds = thresholds_for(null);
  TestPart part{.null = null,
                .tally = tally_draws(values_, thresholds, units_, plan, draws, Tail::both)};
  if (signed_maxima_ && null == 0) {
    const Tally upper = tally_draws(values_, thresholds, units_, plan, draws, Tail::upper);
    const Tally lower = tally_draws(values_, thresholds, units_, plan, draws, Tail::lower);
    for (Index set = 0; set < statistics_.size(); ++set) {
      part.tally.single_step[set] = (statistics_[set] >= 0 ? upper : lower).single_step[set];
    }
  }
  return part;
}

TestResult PermutationTest::finish(const std::vector<TestPart>& parts) const {
  TestResult result;
  result.statistic = statistics_;
  result.noise_ratio = guard_.noise_ratio;

  const PValues classical = to_p_values(parts, 0, plans_[0], thresholds_for(0));
  result.p = result.p_perm = classical.raw;
  result.p_fwer = result.p_stepdown = classical.step_down;
  result.p_maxt = classical.single_step;
  result.smallest_p = plans_[0].smallest_p;
  if (plans_.size() > 1) {
    const PValues guard = to_p_values(parts, 1, plans_[1], thresholds_for(1));
    result.p = result.p.cwiseMax(guard.raw);
    result.p_fwer = result.p_fwer.cwiseMax(guard.step_down);
    result.smallest_p = std::max(result.smallest_p, plans_[1].smallest_p);
  }
  result.q = adjust_false_discovery(result.p);
  return result;
}

TestResult test_scores(const MatrixView& scores, const Design& design,
                       const PermutationOptions& options) {
  const PermutationTest test(scores, design, options);
  std::vector<TestPart> parts;
  for (const Resampling& plan : plan_test(design, options)) {
    parts.push_back(test.count(static_cast<int>(parts.size()), {.begin = 0, .end = plan.draws}));
  }
  return test.finish(parts);
}

}  // namespace eigenpath
