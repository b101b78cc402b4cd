#include "core/score/lanczos.hpp"

#include <algorithm>

#include "core/random.hpp"

namespace eigenpath {
namespace {

constexpr double tolerance = 5e-9;

/// Mostly positive, as gene weights mostly are, and irregular, so that no symmetry in the data
/// makes it orthogonal to the answer.
Vector start_vector(Index dimension, Random& random) {
  Vector start(dimension);
  for (double& x : start) x = random.uniform() - 0.25;
  return start;
}

}  // namespace

void Lanczos::orthogonalise(Vector& vector) const {
  // Twice is enough (Parlett 1980), and once is when little cancels.
  const auto basis = basis_.leftCols(projection_.size());
  for (int round = 0; round < 2; ++round) {
    const double before = vector.squaredNorm();
    for (const auto& column : basis.colwise()) vector -= column.dot(vector) * column;
    if (vector.squaredNorm() > 0.01 * before) return;
  }
}

Vector Lanczos::solve(Index dimension, const Operator& multiply) {
  constexpr Index usual_steps = 32;
  basis_.resize(dimension, std::min(dimension, usual_steps));
  projection_.clear();
  Random random(0, 0, 0);
  Vector current = start_vector(dimension, random).normalized();
  Vector next(dimension);
  double coupling = 0;
  bool restarted = false;

  for (Index step = 0;; ++step) {
    if (step == basis_.cols()) basis_.conservativeResize(dimension, std::min(dimension, 2 * step));
    basis_.col(step) = current;
    multiply(current, next);
    const double diagonal = current.dot(next);
    projection_.append(diagonal, coupling);
    if (step + 1 == dimension) break;

    next -= diagonal * current;
    if (step > 0) next -= coupling * basis_.col(step - 1);
    orthogonalise(next);
    coupling = next.norm();

    const double top = projection_.top_value();
    if (coupling <= 1e-14 * top) {
      // The basis spans an invariant subspace, which holds one vector for each distinct
      // eigenvalue. A second such subspace shows whether the top one is repeated.
      if (restarted) break;
      restarted = true;
      coupling = 0;
      next = start_vector(dimension, random);
      orthogonalise(next);
    } else if (!restarted && step > 0) {
      const double residual = coupling * projection_.top_vector()[step];
      if (residual < tolerance * top &&
          projection_.count_above(top - (residual / tolerance)) <= 1) {
        break;
      }
    }
    current = next.normalized();
  }
  return basis_.leftCols(projection_.size()) * projection_.top_vector();
}

}  // namespace eigenpath
