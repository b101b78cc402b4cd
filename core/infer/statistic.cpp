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

}  // namespace

Eigen::Array2d variance_weights(const Units& units) {
  const Eigen::Array2d sizes(units.runs()[0].size(), units.runs()[1].size());
  if (units.statistic() == Statistic::welch) return 1 / (sizes * (sizes - 1));
  return Eigen::Array2d::Constant(sizes.inverse().sum() / (sizes.sum() - 2));
}

double compute_statistic(const Vector& values, const Units& units) {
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
    case Statistic::pearson:
    case Statistic::spearman:
      break;
  }
  return std::clamp(values.dot(units.covariate()) / std::sqrt(spread(values).squares), -1.0, 1.0);
}

double signed_strength(double statistic, const Units& units) {
  return units.statistic() == Statistic::anova ? std::sqrt(statistic) : statistic;
}

double effect_size(const Vector& values, const Units& units) {
  const double n = units.size();
  if (units.is_correlation()) return compute_statistic(values, units);
  if (units.statistic() == Statistic::paired)
    return compute_statistic(values, units) / std::sqrt(n);

  const Partition squares = partition(values, units);
  if (units.statistic() == Statistic::anova) {
    return squares.between / (squares.between + squares.within);
  }
  const double difference =
      spread(values, units.runs()[0]).mean - spread(values, units.runs()[1]).mean;
  const double hedges_correction = 1 - (3 / ((4 * n) - 9));
  return hedges_correction * difference / std::sqrt(squares.within / (n - 2));
}

}  // namespace eigenpath
