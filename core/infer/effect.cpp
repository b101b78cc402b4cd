#include "core/infer/effect.hpp"

#include <cmath>

#include "core/infer/distributions.hpp"
#include "core/infer/statistic.hpp"

namespace eigenpath {
namespace {

struct Effect {
  double size = missing;
  double low = missing;
  double high = missing;
};

Effect standardised_difference(double t, const Units& units, const Regression& model, int test) {
  const double scale = units.estimator(model, test).norm();
  const double degrees = model.degrees();
  const double hedges = units.statistic() == Statistic::paired ? 1 : 1 - (3 / ((4 * degrees) - 1));
  const Bounds bounds = t_noncentrality(t, degrees);
  return {.size = hedges * t * scale, .low = bounds.low * scale, .high = bounds.high * scale};
}

Effect eta_squared(double f, const Units& units, const Regression& model) {
  const double tested = model.tested().size();
  const Bounds bounds = f_noncentrality(f, tested, model.degrees());
  const double n = units.size() - model.nuisance().size() + 1;
  return {.size = f * tested / ((f * tested) + model.degrees()),
          .low = bounds.low / (bounds.low + n),
          .high = bounds.high / (bounds.high + n)};
}

Effect correlation(double r, const Units& units, const Regression& model) {
  if (model.degrees() < 2) return {.size = r};
  const double ranks = units.statistic() == Statistic::spearman ? 1 + (r * r / 2) : 1;
  const double reach = normal_975 * std::sqrt(ranks / (model.degrees() - 1));
  return {
      .size = r, .low = std::tanh(std::atanh(r) - reach), .high = std::tanh(std::atanh(r) + reach)};
}

Effect hazard_ratio(const Vector& values, const Units& units, const Regression& model) {
  if (values.isZero()) return {.size = 1};
  std::vector<Vector> terms;
  for (int i = 1; i < model.nuisance().end; ++i) terms.push_back(model.basis()[i]);
  terms.emplace_back(values * std::sqrt(units.size() - 1));
  const auto [beta, error] = CoxFit(units.follow_up(), terms).last_coefficient();
  if (std::isnan(error) || error > 100) return {};
  return {.size = std::exp(beta),
          .low = std::exp(beta - (normal_975 * error)),
          .high = std::exp(beta + (normal_975 * error))};
}

Effect estimate(const Vector& values, const Units& units, const Regression& model, int test) {
  if (units.statistic() == Statistic::cox) return hazard_ratio(values, units, model);
  const double statistic = compute_statistic(values, units, test);
  if (units.is_correlation()) return correlation(statistic, units, model);
  if (units.statistic() == Statistic::anova) return eta_squared(statistic, units, model);
  return standardised_difference(statistic, units, model, test);
}

}  // namespace

EffectSizes estimate_effects(const MatrixView& scores, const Design& design) {
  Design pooled = design;
  if (design.statistic == Statistic::welch) pooled.statistic = Statistic::pooled;
  const Units units(pooled);
  const Regression model = units.regress();
  const Matrix normalised = units.normalise(scores);

  const Vector empty = Vector::Zero(scores.rows() * units.tests_per_set());
  EffectSizes result{.effect = empty, .low = empty, .high = empty};
  Vector values;
  for (int test = 0; test < empty.size(); ++test) {
    units.load_test(normalised, test, values);
    const Effect effect = estimate(values, units, model, test);
    result.effect[test] = effect.size;
    result.low[test] = effect.low;
    result.high[test] = effect.high;
  }
  return result;
}

}  // namespace eigenpath
