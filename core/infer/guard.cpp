#include "core/infer/guard.hpp"

#include <algorithm>
#include <cmath>

namespace eigenpath {
namespace {

Vector leverage(const Regression& model, Range directions) {
  Vector sum = Vector::Zero(model.basis()[0].size());
  for (int i = directions.begin; i < directions.end; ++i) sum += model.basis()[i].cwiseAbs2();
  return sum;
}

/// Each unit's share of the residual variance over what equal spread would give it, averaged over
/// the sets. A unit that the model fits exactly shows nothing, and counts as 1.
Vector pool_variances(const Matrix& normalised, const Regression& model) {
  Vector shares = Vector::Zero(normalised.cols());
  Vector residuals;
  for (const auto& set : normalised.rowwise()) {
    residuals = set;
    model.basis().remove_from(residuals);
    const double squares = residuals.squaredNorm();
    if (squares > 1e-20) shares += residuals.cwiseAbs2() / squares;
  }
  if (shares.sum() == 0) return Vector::Ones(shares.size());
  const Eigen::ArrayXd free = 1 - leverage(model, {.begin = 0, .end = model.tested().end}).array();
  return (free > 1e-6).select(shares.array() / free * (model.degrees() / shares.sum()), 1);
}

}  // namespace

Guard set_guard(const Matrix& normalised, const Units& units) {
  const Regression model = units.regress();
  const Vector variances = pool_variances(normalised, model);
  const double n = units.size();
  Guard guard{.margins = Vector::Ones(units.tests_per_set()), .noise_ratio = 0};
  if (model.tested().size() == 0) return guard;
  for (int test = 0; test < units.tests_per_set(); ++test) {
    const Vector influence = units.statistic() == Statistic::contrasts
                                 ? Vector(model.expand(units.estimator(model, test)).cwiseAbs2())
                                 : leverage(model, model.tested());
    const double ratio = influence.dot(variances) / influence.sum();
    // Satterthwaite's count of the units that carry the test.
    const double carriers = influence.sum() * influence.sum() / influence.squaredNorm();
    // Centring costs a degree of freedom. The ratio accounts for that, except so far as the
    // influence is even, which makes it 1 whatever the spread.
    const double centring = std::sqrt(1 - (carriers / (n * n)));
    // The bias fades as the carriers grow many, and a few have little pull on the mean. The two
    // constants are fitted to simulations.
    const double most_bias = std::min(3.8 / carriers, 0.8 * carriers / n);
    const double bias = most_bias * (1 - (1 / std::max(ratio, 0.5)));
    guard.margins[test] = std::min(centring - bias, 1.0);
    guard.noise_ratio = std::max(guard.noise_ratio, ratio);
  }
  return guard;
}

}  // namespace eigenpath
