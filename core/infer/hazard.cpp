#include "core/infer/hazard.hpp"

#include <cmath>
#include <utility>

namespace eigenpath {
namespace {

/// Below this, information about values of unit norm is rounding error.
constexpr double least_information = 1e-13;

}  // namespace

CoxFit::CoxFit(FollowUp follow_up, const std::vector<Vector>& terms)
    : follow_up_(std::move(follow_up)), deaths_(std::ssize(follow_up_.ties)) {
  for (Index time = 0; time < deaths_.size(); ++time) {
    const Range tie = follow_up_.ties[time];
    deaths_[time] = follow_up_.events.segment(tie.begin, tie.size()).sum();
  }
  Vector log_risks = Vector::Zero(follow_up_.events.size());
  double likelihood = assume(log_risks);
  constexpr int most_steps = 50;
  for (int taken = 0; taken < most_steps; ++taken) {
    const Step step = find_newton_step(terms);
    if (step.gain < 1e-18) {
      last_.error = step.last.error;
      return;
    }
    // Near the top, rounding hides the rise that a good step brings.
    const double least = likelihood - (1e-11 * (1 + std::abs(likelihood)));
    double share = 2;
    do {
      share /= 2;
      likelihood = assume(log_risks + share * step.log_risks);
    } while (share > 1e-6 && (!std::isfinite(likelihood) || likelihood < least));
    if (share <= 1e-6) break;
    log_risks += share * step.log_risks;
    last_.value += share * step.last.value;
  }
  assume(log_risks);
  find_newton_step(terms);
}

double CoxFit::assume(const Vector& log_risks) {
  // The floor keeps every sum of risks, and its square, above zero.
  const Vector shifted = (log_risks.array() - log_risks.maxCoeff()).max(-300);
  risks_ = shifted.unaryExpr([](double x) { return std::exp(x); });
  at_risk_.resize(deaths_.size());
  double sum = 0;
  for (Index time = deaths_.size() - 1; time >= 0; --time) {
    const Range tie = follow_up_.ties[time];
    for (int unit = tie.begin; unit < tie.end; ++unit) sum += risks_[unit];
    at_risk_[time] = sum;
  }

  double likelihood = follow_up_.events.dot(shifted);
  double hazard = 0;
  hazards_.resize(risks_.size());
  for (Index time = 0; time < deaths_.size(); ++time) {
    const Range tie = follow_up_.ties[time];
    if (deaths_[time] > 0) likelihood -= deaths_[time] * std::log(at_risk_[time]);
    hazard += deaths_[time] / at_risk_[time];
    for (int unit = tie.begin; unit < tie.end; ++unit) hazards_[unit] = hazard;
  }
  residuals_ = follow_up_.events - risks_.cwiseProduct(hazards_);
  return likelihood;
}

Vector CoxFit::inform(const Vector& x) const {
  Vector means(deaths_.size());
  double sum = 0;
  for (Index time = deaths_.size() - 1; time >= 0; --time) {
    const Range tie = follow_up_.ties[time];
    for (int unit = tie.begin; unit < tie.end; ++unit) sum += risks_[unit] * x[unit];
    means[time] = sum;
  }
  means.array() *= deaths_.array() / at_risk_.array().square();

  Vector result(x.size());
  sum = 0;
  for (Index time = 0; time < deaths_.size(); ++time) {
    const Range tie = follow_up_.ties[time];
    sum += means[time];
    for (int unit = tie.begin; unit < tie.end; ++unit)
      result[unit] = risks_[unit] * ((hazards_[unit] * x[unit]) - sum);
  }
  return result;
}

// Gram-Schmidt in the information's inner product makes the Newton step a sum over the terms.
CoxFit::Step CoxFit::find_newton_step(const std::vector<Vector>& terms) {
  Step step{.log_risks = Vector::Zero(risks_.size()), .last = {}};
  std::vector<Vector> directions;
  adjustments_.clear();
  for (Vector term : terms) {
    for (std::size_t i = 0; i < directions.size(); ++i)
      term -= adjustments_[i].dot(term) * directions[i];
    const Vector informed = inform(term);
    const double information = term.dot(informed);
    step.last = {};
    if (information < least_information * term.squaredNorm() || information <= 0) continue;
    const double error = 1 / std::sqrt(information);
    directions.emplace_back(term * error);
    adjustments_.emplace_back(informed * error);
    const double score = directions.back().dot(residuals_);
    step.log_risks += score * directions.back();
    step.gain += score * score;
    step.last = {.value = score * error, .error = error};
  }
  return step;
}

double CoxFit::score_test(const Vector& x) const {
  double information = x.dot(inform(x));
  for (const Vector& adjustment : adjustments_) {
    const double part = adjustment.dot(x);
    information -= part * part;
  }
  return information < least_information ? 0 : residuals_.dot(x) / std::sqrt(information);
}

}  // namespace eigenpath
