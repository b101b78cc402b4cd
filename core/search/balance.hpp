#pragma once

#include "core/search/records.hpp"

namespace eigenpath::search {

/// What a library's fingerprints have in common. A few broad programmes, such as growth against
/// stress, and large overlapping pathways dominate raw fingerprints; balancing takes them down to
/// the level of the more particular ones. With no `scales` it changes nothing.
struct Balance {
  Vector scales;      ///< The reciprocal of each pathway's root mean square.
  Matrix loadings;    ///< B, components by pathways, where the scaled covariance is I + B'B.
  Vector pef_scales;  ///< As `scales`, for PEF: a pathway that is seldom enriched says more.
};

/// Libraries smaller than this are too few to learn from.
inline constexpr Index fewest_to_balance = 20;

/// Both are signatures by pathways, with NaN where untested. Every signature has the same weight,
/// however strong. Nothing is centred, so a negated signature stays the exact opposite.
Balance learn_balance(Matrix fingerprints, Matrix pef);

/// Scales a fingerprint's pathways and multiplies it by the inverse square root of their
/// covariance. The covariance is that of the pathways it has, so none is imputed.
class Balancer {
 public:
  explicit Balancer(const Balance& balance);

  void apply(Profile& profile);

 private:
  using Gaps = Eigen::Array<bool, Eigen::Dynamic, 1>;

  void adapt_to(const Gaps& gaps);

  Profile scales_;
  Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor> loadings_;
  Eigen::MatrixXd gram_;    ///< BB'.
  Gaps gaps_;               ///< Of the last profile.
  Eigen::MatrixXf shrink_;  ///< S, where the inverse square root is I - B'SB.
};

}  // namespace eigenpath::search
