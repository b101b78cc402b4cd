#pragma once

#include <functional>

#include "core/matrix.hpp"
#include "core/score/tridiagonal.hpp"

namespace eigenpath {

/// The top eigenvector of a positive semi-definite operator, by Lanczos with full
/// reorthogonalisation. One object serves many problems, to reuse its buffers.
class Lanczos {
 public:
  /// Writes the product of the operator and its first argument to the second.
  using Operator = std::function<void(const Vector&, Vector&)>;

  /// Runs until the residual over the gap to the next eigenvalue, which bounds the angle to the
  /// true vector, is below 5e-9. Close eigenvalues only make that take longer: at worst the
  /// basis fills the space and the answer is exact.
  Vector solve(Index dimension, const Operator& multiply);

  /// Whether, in the last problem, the second eigenvalue exceeded this share of the first. The
  /// run resolves a rival that close, unless the two agree to about 1e-8 and so act as one.
  [[nodiscard]] bool has_rival(double share) const {
    return projection_.count_above(share * projection_.top_value()) > 1;
  }

 private:
  void orthogonalise(Vector& vector) const;

  Eigen::MatrixXd basis_;
  Tridiagonal projection_;
};

}  // namespace eigenpath
