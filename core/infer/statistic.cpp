#include "core/infer/statistic.hpp"

#include <algorithm>
#include <cmath>

namespace eigenpath {
namespace {

/// Below this a sum of squares of unit-norm values is rounding error. Raising it to a fixed
/// floor keeps relabellings that separate the groups perfectly tied with each other.
constexpr double least_squares = 1e-20;

struct Spread {
  double mean;
  double squares;  ///< About the mean.
};

Spread spread(const Vector& values, Range run) {
  const auto part = values.segment(run.begin, run.size()).array();
  const double mean = part.mean();
  return {.mean = mean, .squares = std::max((part - mean).square().sum(), least_squares)};
}

Spread spread(const Vector& values) {
  return spread(values, {.begin = 0, .end = static_cast<int>(values.size())});
}

struct Partition {
  double between = 0;
  double within = 0;
};

Partition partition(const Vector& values, const Units& units) {
  const double mean = values.mean();
  Partition squares;
  for (const Range run : units.runs()) {
    const Spread group = spread(values, run);
    squares.between += run.size() * (group.mean - mean) * (group.mean - mean);
    squares.within += group.squares;
  }
  return squares;
}

double regression_statistic(const Vector& values, const Units& units, int test) {
  const Regression& model = *units.regression();
  Vector residuals = values;
  model.basis().remove_from(residuals);
  const double unexplained = std::max(residuals.squaredNorm(), least_squares);
  const double variance = unexplained / model.degrees();
  const Vector projections = model.project(values);
  const double explained = projections.squaredNorm();
  // A draw can fall wholly among the covariates, which leaves 0/0.
  if (explained < least_squares) return 0;
  if (units.statistic() == Statistic::anova) return explained / model.tested().size() / variance;
  if (units.is_correlation()) return projections[0] / std::sqrt(explained + unexplained);
  return units.estimator(model, test).normalized().dot(projections) / std::sqrt(variance);
}

}  // namespace

Eigen::Array2d variance_weights(const Units& units) {
  const Eigen::Array2d sizes(units.runs()[0].size(), units.runs()[1].size());
  if (units.statistic() == Statistic::welch) return 1 / (sizes * (sizes - 1));
  return Eigen::Array2d::Constant(sizes.inverse().sum() / (sizes.sum() - 2));
}

double welch_degrees(const Vector& values, const Units& units) {
  const Range a = units.runs()[0];
  const Range b = units.runs()[1];
  const Eigen::Array2d parts = variance_weights(units) *
                               Eigen::Array2d(spread(values, a).squares, spread(values, b).squares);
  return parts.sum() * parts.sum() /
         (parts.square() / Eigen::Array2d(a.size() - 1, b.size() - 1)).sum();
}

double compute_statistic(const Vector& values, const Units& units, int test) {
  if (units.survival() != nullptr) return units.survival()->score_test(values);
  if (units.regression() != nullptr) return regression_statistic(values, units, test);
  const double n = units.size();
  switch (units.statistic()) {
    case Statistic::welch:
    case Statistic::pooled: {
      const Spread a = spread(values, units.runs()[0]);
      const Spread b = spread(values, units.runs()[1]);
      const Eigen::Array2d weights = variance_weights(units);
      return (a.mean - b.mean) / std::sqrt((weights[0] * a.squares) + (weights[1] * b.squares));
    }
    case Statistic::paired: {
      const Spread differences = spread(values);
      return differences.mean / std::sqrt(differences.squares / (n * (n - 1)));
    }
    case Statistic::anova: {
      const auto groups = static_cast<double>(units.runs().size());
      const Partition squares = partition(values, units);
      return squares.between / (groups - 1) / (squares.within / (n - groups));
    }
    default:
      break;
  }
  return std::clamp(values.dot(units.covariate()) / std::sqrt(spread(values).squares), -1.0, 1.0);
}

Vector compute_statistics(const Matrix& normalised, const Units& units) {
  require(normalised.rows() > 0, "There is no set to test.");
  Vector statistics(normalised.rows() * units.tests_per_set());
  Vector values;
  for (int test = 0; test < statistics.size(); ++test) {
    units.load_test(normalised, test, values);
    statistics[test] = compute_statistic(values, units, test);
  }
  return statistics;
}

double signed_strength(double statistic, const Units& units) {
  return units.statistic() == Statistic::anova ? std::sqrt(statistic) : statistic;
}

}  // namespace eigenpath
