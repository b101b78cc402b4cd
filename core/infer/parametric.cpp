#include "core/infer/parametric.hpp"

#include <algorithm>
#include <cmath>

#include "core/infer/distributions.hpp"
#include "core/infer/false_discovery.hpp"
#include "core/infer/statistic.hpp"
#include "core/prepare/quantile.hpp"

namespace eigenpath {
namespace {

ParametricTests adjust(const Vector& statistics, const Vector& tails) {
  const Vector p = tails.cwiseMax(1e-300);
  return {
      .statistic = statistics, .p = p, .q = adjust_false_discovery(p), .p_fwer = adjust_holm(p)};
}

double tail_of(double statistic, const Vector& values, const Units& units,
               const Regression& model) {
  const double square = statistic * statistic;
  const double degrees = model.degrees();
  if (units.statistic() == Statistic::cox) return f_tail(square, 1, HUGE_VAL);
  if (units.statistic() == Statistic::anova)
    return f_tail(statistic, model.tested().size(), degrees);
  if (units.is_correlation()) return f_tail(degrees * square / (1 - square), 1, degrees);
  const bool welch = units.statistic() == Statistic::welch && units.regression() == nullptr;
  return f_tail(square, 1, welch ? welch_degrees(values, units) : degrees);
}

struct Prior {
  double degrees = 0;
  double variance = 0;
};

Prior fit_prior(const Vector& variances, double degrees) {
  if (variances.size() < 2) return {};
  std::vector<double> sorted = present_values(variances);
  const double median = quantile(sorted, 0.5);
  const Eigen::ArrayXd floored = variances.array().max(1e-5 * (median == 0 ? 1 : median));
  const Eigen::ArrayXd logs = floored.log() - digamma(degrees / 2) + std::log(degrees / 2);
  const double excess =
      ((logs - logs.mean()).square().sum() / static_cast<double>(logs.size() - 1)) -
      trigamma(degrees / 2);
  if (excess <= 0) return {.degrees = HUGE_VAL, .variance = floored.mean()};
  const double half = inverse_trigamma(excess);
  return {.degrees = 2 * half, .variance = std::exp(logs.mean() + digamma(half) - std::log(half))};
}

}  // namespace

ParametricTests test_parametric(const MatrixView& scores, const Design& design) {
  const Units units(design);
  const Regression model = units.regress();
  const Matrix normalised = units.normalise(scores);
  const Vector statistics = compute_statistics(normalised, units);
  Vector tails(statistics.size());
  for (int test = 0; test < tails.size(); ++test)
    tails[test] =
        tail_of(statistics[test], normalised.row(test / units.tests_per_set()), units, model);
  return adjust(statistics, tails);
}

ParametricTests test_moderated(const MatrixView& scores, const Design& design) {
  require(design.statistic == Statistic::pooled || design.statistic == Statistic::paired,
          "A moderated t compares two groups with one variance, or pairs.");
  const Units units(design);
  const Regression model = units.regress();
  const Matrix collapsed = units.collapse(scores);
  require(collapsed.rows() > 0 && collapsed.allFinite(), "There is no set to test.");
  const double degrees = model.degrees();

  Vector statistics(collapsed.rows());
  Vector variances(collapsed.rows());
  for (Index set = 0; set < collapsed.rows(); ++set) {
    Vector values = collapsed.row(set);
    statistics[set] = model.project(values)[0];
    model.basis().remove_from(values);
    variances[set] = values.squaredNorm() / degrees;
  }
  const Prior prior = fit_prior(variances, degrees);
  const double own = degrees / (degrees + prior.degrees);
  const Eigen::ArrayXd moderated = (own * variances.array()) + ((1 - own) * prior.variance);
  statistics = (moderated > 0).select(statistics.array() / moderated.sqrt(), 0);
  const double total =
      std::min(degrees + prior.degrees, degrees * static_cast<double>(variances.size()));
  return adjust(statistics,
                statistics.unaryExpr([&](double t) { return f_tail(t * t, 1, total); }));
}

}  // namespace eigenpath
