#pragma once

#include "core/matrix.hpp"

namespace eigenpath {

/// Units in order of follow-up time.
struct FollowUp {
  std::vector<Range> ties;  ///< The runs of equal times.
  Vector events;            ///< 1 for an event, 0 for censoring.
};

/// Cox's proportional hazards model (Cox 1972), with Breslow's treatment of tied times.
class CoxFit {
 public:
  /// Maximises the partial likelihood over `terms`, of which there may be none. A term whose
  /// coefficient is infinite, such as a batch without events, is followed until it has no weight.
  CoxFit(FollowUp follow_up, const std::vector<Vector>& terms);

  /// The score test of adding a term `x`, as U / sqrt(V), or 0 if it has no information.
  [[nodiscard]] double score_test(const Vector& x) const;

  struct Coefficient {
    double value = 0;
    double error = missing;  ///< Standard error; missing if the fit did not converge.
  };
  [[nodiscard]] Coefficient last_coefficient() const { return last_; }

  [[nodiscard]] const Vector& risks() const { return risks_; }

  /// Each unit's baseline hazard, summed up to its time.
  [[nodiscard]] const Vector& hazards() const { return hazards_; }

  /// Observed minus expected events. U is their product with `x`.
  [[nodiscard]] const Vector& residuals() const { return residuals_; }

  /// The fitted terms lower V by the square of `x`'s product with each of these.
  [[nodiscard]] const std::vector<Vector>& adjustments() const { return adjustments_; }

 private:
  /// Takes on these log risks, and returns their log likelihood.
  double assume(const Vector& log_risks);

  /// The information matrix of the units' log risks, times `x`.
  [[nodiscard]] Vector inform(const Vector& x) const;

  struct Step {
    Vector log_risks;
    double gain = 0;  ///< Twice the expected rise in log likelihood.
    Coefficient last;
  };
  Step find_newton_step(const std::vector<Vector>& terms);

  FollowUp follow_up_;
  Vector risks_;
  Vector at_risk_;  ///< For each run of ties, the summed risk of the units still followed.
  Vector deaths_;   ///< For each run of ties.
  Vector hazards_;
  Vector residuals_;
  std::vector<Vector> adjustments_;
  Coefficient last_;
};

}  // namespace eigenpath
