#include "core/model/limits.hpp"

#include <algorithm>
#include <cmath>

#include "core/prepare/quantile.hpp"

namespace eigenpath {
namespace {

/// To two significant digits.
double round_up(double value) {
  if (value == 0) return 0;
  const double digits = 1 - std::floor(std::log10(std::abs(value)));
  const double power = std::pow(10, std::abs(digits));
  return digits >= 0 ? std::ceil(value * power) / power : std::ceil(value / power) * power;
}

double round_down(double value) { return -round_up(-value); }

/// One trait over the cohort.
struct Extent {
  double least;
  double median;
  double most;

  explicit Extent(std::vector<double> values)
      : least(quantile(values, 0)), median(quantile(values, 0.5)), most(quantile(values, 1)) {}
};

}  // namespace

Limits set_limits(const std::vector<Traits>& cohort, const Levels& levels) {
  require(!cohort.empty() && levels.means.size() > 0, "Limits need a cohort.");
  const auto extent = [&](auto trait) {
    std::vector<double> values;
    for (const Traits& traits : cohort) {
      if (const double value = trait(traits); std::isfinite(value)) values.push_back(value);
    }
    return Extent(std::move(values));
  };
  const Extent coverage = extent([](const Traits& t) { return t.coverage; });
  const Extent whole = extent([](const Traits& t) { return t.whole; });
  const Extent depth = extent([](const Traits& t) { return t.depth; });
  const Extent shift = extent([](const Traits& t) { return std::abs(t.shift); });
  const Extent stretch = extent([](const Traits& t) { return std::abs(std::log(t.spread)); });
  const Extent mismatch = extent([](const Traits& t) { return 1 - t.correlation; });
  const Extent distance = extent([](const Traits& t) { return t.distance; });

  // The data's own units: how much a gene varies, and how much genes differ.
  const double within = Extent(present_values(levels.deviations)).median;
  const double between = std::sqrt((levels.means.array() - levels.means.mean()).square().mean());
  // Six times the median size of a normal trait is four standard deviations.
  const auto beyond = [](const Extent& size) {
    return std::max(1.25 * size.most, 6 * size.median);
  };
  return {
      .coverage = round_down(std::min(0.5, 0.8 * coverage.least)),
      .whole = levels.transform == Transform::log_cpm ? round_down(0.5 * whole.least) : 0,
      .depth = round_down(std::min(0.1, 0.8 * depth.least)),
      .shift = round_up(std::max({beyond(shift), 0.5 * within, 0.1 * between})),
      .spread = round_up(std::max(std::exp(beyond(stretch)), 1.2)),
      .correlation = round_down(1 - std::max({1.25 * mismatch.most, 2 * mismatch.median, 0.12})),
      .distance = round_up(std::max(1.5 * distance.most, 3.0)),
      .usual_shift = round_up(std::max(1.1 * shift.most, 0.3 * within)),
      .usual_correlation = round_down(1 - std::max(1.1 * mismatch.most, 3 * mismatch.median)),
      .usual_distance = round_up(std::max(1.1 * distance.most, 1.3)),
  };
}

Verdict judge(const Traits& traits, const Limits& limits, Transform transform) {
  // Written so that NaN, from values too large to square, is outside every limit.
  const auto within = [](double value, double least, double most) {
    return least <= value && value <= most;
  };
  if (traits.coverage < limits.coverage) return Verdict::sparse;
  if (transform == Transform::log_cpm) {
    if (traits.depth == 0 && traits.raised == 0) return Verdict::shallow;
    if (traits.raised > 0 || traits.whole < limits.whole) return Verdict::not_counts;
    if (traits.depth < limits.depth) return Verdict::shallow;
  }
  if (traits.correlation < limits.correlation) return Verdict::unlike;
  if (!within(traits.shift, -limits.shift, limits.shift)) return Verdict::shifted;
  if (!within(traits.spread, 1 / limits.spread, limits.spread)) return Verdict::stretched;
  if (!within(traits.distance, 0, limits.distance)) return Verdict::unlike;
  const bool usual = std::abs(traits.shift) <= limits.usual_shift &&
                     traits.correlation >= limits.usual_correlation &&
                     traits.distance <= limits.usual_distance;
  return usual ? Verdict::fits : Verdict::unusual;
}

}  // namespace eigenpath
