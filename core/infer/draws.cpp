#include "core/infer/draws.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/infer/statistic.hpp"
#include "core/random.hpp"

namespace eigenpath {
namespace {

/// The multinomial coefficient; exact while it is small enough to matter.
double count_relabellings(const Units& units) {
  double count = 1;
  for (const Range run : units.cells()) {
    for (int i = run.begin; i < run.end; ++i) count = count * (i + 1) / (i - run.begin + 1);
  }
  return count;
}

/// How many relabellings, the identity included, are as extreme as it whatever the scores are.
double count_mirrors(const Units& units) {
  if (units.is_correlation()) {
    const Vector& covariate = units.covariate();
    return (covariate + covariate.reverse()).isZero(1e-12) ? 2 : 1;
  }
  std::map<int, int> groups_of_size;
  double mirrors = 1;
  for (const Range run : units.cells()) mirrors *= ++groups_of_size[run.size()];
  return mirrors;
}

void fill_flips(const Resampling& plan, Range range, Draws& draws) {
  for (int draw = range.begin; draw < range.end; ++draw) {
    Random random(plan.seed, static_cast<std::uint32_t>(plan.null), draw);
    std::uint64_t bits = 0;
    for (Index unit = 0; unit < draws.cols(); ++unit, bits >>= 1U) {
      if (unit % 64 == 0) bits = plan.exact ? draw : random.next();
      draws(draw - range.begin, unit) = bits & 1U;
    }
  }
}

void fill_relabellings(const Units& units, const Resampling& plan, Range range, Draws& draws) {
  std::vector<std::uint16_t> labels;
  for (std::size_t run = 0; run < units.cells().size(); ++run) {
    labels.resize(units.cells()[run].end, static_cast<std::uint16_t>(run));
  }
  for (int draw = 0; plan.exact && draw < range.begin; ++draw)
    std::ranges::next_permutation(labels);

  for (int draw = range.begin; draw < range.end; ++draw) {
    const std::span row(draws.row(draw - range.begin).data(), labels.size());
    std::ranges::copy(labels, row.begin());
    if (plan.exact) {
      std::ranges::next_permutation(labels);
    } else {
      Random(plan.seed, static_cast<std::uint32_t>(plan.null), draw).shuffle(row);
    }
  }
}

/// The same for any design and null, by trying every draw on values that have no pattern.
double find_mirrors(const Units& units, const Regression& model, const Resampling& plan) {
  Random random(0, 0, 0);
  Vector values(units.size());
  for (double& x : values) x = random.uniform();
  model.basis().remove_from(values, model.nuisance());
  Vector tested;
  units.load_test(values.normalized().transpose(), 0, tested);
  const double observed = std::abs(compute_statistic(tested, units));

  const Draws draws = make_draws(units, plan, {.begin = 0, .end = plan.draws});
  double mirrors = 0;
  for (int draw = 0; draw < plan.draws; ++draw) {
    resample(tested.data(), draws.row(draw).data(), units, plan.null, values);
    const double gap = std::abs(compute_statistic(values, units)) - observed;
    if (std::abs(gap) <= 1e-10 * observed) ++mirrors;
  }
  return std::max(mirrors, 1.0);
}

}  // namespace

Resampling plan_resampling(const Units& units, Null null, int wanted, std::uint32_t seed) {
  require(wanted >= 1, "At least one permutation is needed.");
  const bool flips = null == Null::flip;
  const double distinct = flips ? std::exp2(units.size()) : count_relabellings(units);
  const bool exact = distinct <= wanted;
  const double mirrors = flips ? 2 : count_mirrors(units);
  Resampling plan{.null = null,
                  .draws = exact ? static_cast<int>(distinct) : wanted,
                  .exact = exact,
                  .seed = seed,
                  .smallest_p = exact ? mirrors / distinct : 1 / (wanted + 1.0)};
  if (exact && units.regression() != nullptr)
    plan.smallest_p = find_mirrors(units, *units.regression(), plan) / distinct;
  return plan;
}

Draws make_draws(const Units& units, const Resampling& plan, Range range) {
  require(range.within(plan.draws), "The range of draws is outside the plan.");
  Draws draws(range.size(), units.size());
  if (plan.null == Null::flip) {
    fill_flips(plan, range, draws);
  } else {
    fill_relabellings(units, plan, range, draws);
  }
  return draws;
}

void resample(const double* values, const std::uint16_t* draw, const Units& units, Null null,
              Vector& result) {
  result.resize(units.size());
  if (null == Null::flip) {
    for (int unit = 0; unit < units.size(); ++unit) {
      result[unit] = ((2 * draw[unit]) - 1) * values[unit];
    }
    return;
  }
  std::vector<Range> free = units.cells();
  for (int unit = 0; unit < units.size(); ++unit) result[free[draw[unit]].begin++] = values[unit];
}

}  // namespace eigenpath
