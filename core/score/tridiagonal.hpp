#pragma once

#include <vector>

#include "core/matrix.hpp"

namespace eigenpath {

/// The symmetric tridiagonal matrix of a Lanczos run, which grows by a row each step.
///
/// Only its top eigenpair is wanted, after every step. That takes O(size) here, where a general
/// solver would cost more than the Lanczos steps themselves.
class Tridiagonal {
 public:
  void clear();

  /// Adds a row. `coupling` is the non-negative entry between it and the previous row.
  void append(double diagonal, double coupling);

  [[nodiscard]] Index size() const { return std::ssize(diagonal_); }

  /// The largest eigenvalue.
  [[nodiscard]] double top_value() const { return top_; }

  /// Its unit eigenvector, with no negative entry.
  [[nodiscard]] Vector top_vector() const;

  /// How many eigenvalues exceed `bound`, by a Sturm sequence.
  [[nodiscard]] int count_above(double bound) const;

 private:
  [[nodiscard]] double laguerre_step(double above) const;

  std::vector<double> diagonal_;
  std::vector<double> coupling_;
  double top_ = 0;
};

}  // namespace eigenpath
