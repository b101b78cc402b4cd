#include "core/infer/kaplan_meier.hpp"

#include <algorithm>
#include <cmath>

#include "core/infer/distributions.hpp"
#include "core/prepare/quantile.hpp"

namespace eigenpath {
namespace {

/// As in R: where the curve rests at exactly a half, the middle of that stretch.
double find_median(const SurvivalCurve& curve) {
  constexpr double tolerance = 1e-9;
  double reached = missing;
  for (Index i = 0; i < curve.times.size(); ++i) {
    if (std::isnan(reached) && curve.survival[i] < 0.5 + tolerance) reached = curve.times[i];
    if (curve.survival[i] < 0.5 - tolerance) return (reached + curve.times[i]) / 2;
  }
  return reached;
}

SurvivalCurve estimate_curve(const Indices& members, const Vector& times, const Vector& events) {
  SurvivalCurve curve;
  Indices firsts;
  for (int i = 0; i < std::ssize(members); ++i) {
    const int unit = members[i];
    if (firsts.empty() || times[unit] != times[firsts.back()]) {
      firsts.push_back(unit);
      curve.at_risk.push_back(static_cast<int>(members.size()) - i);
      curve.events.push_back(0);
      curve.censored.push_back(0);
    }
    ++(events[unit] == 1 ? curve.events : curve.censored).back();
  }
  curve.survival = curve.low = curve.high = curve.times = times(firsts);

  double survival = 1;
  double variance = 0;
  for (Index i = 0; i < curve.times.size(); ++i) {
    const double at_risk = curve.at_risk[i];
    const double survivors = at_risk - curve.events[i];
    survival *= survivors / at_risk;
    variance += curve.events[i] / (at_risk * survivors);
    const double reach = std::exp(normal_975 * std::sqrt(variance));
    curve.survival[i] = survival;
    curve.low[i] = survival > 0 ? survival / reach : missing;
    curve.high[i] = survival > 0 ? std::min(survival * reach, 1.0) : missing;
  }
  curve.median = find_median(curve);
  return curve;
}

}  // namespace

std::vector<SurvivalCurve> split_survival(const Vector& scores, const Design& design, int parts) {
  require(design.statistic == Statistic::cox && parts >= 1, "Curves need a survival design.");
  const Units units(design);
  const Vector values = units.normalise(scores.transpose()).row(0);
  std::vector<double> sorted = present_values(values);
  std::vector<double> boundaries;
  for (int part = 1; part < parts; ++part)
    boundaries.push_back(quantile(sorted, static_cast<double>(part) / parts));

  std::vector<Indices> members(parts);
  for (int unit = 0; unit < units.size(); ++unit)
    members[std::ranges::lower_bound(boundaries, values[unit]) - boundaries.begin()].push_back(
        unit);

  std::vector<SurvivalCurve> curves;
  curves.reserve(parts);
  for (const Indices& part : members)
    curves.push_back(estimate_curve(part, units.labels(), units.follow_up().events));
  return curves;
}

}  // namespace eigenpath
