#include "core/score/tridiagonal.hpp"

#include <algorithm>
#include <cmath>

namespace eigenpath {
namespace {

constexpr double epsilon = std::numeric_limits<double>::epsilon();
constexpr double least_pivot = 1e-100;

}  // namespace

void Tridiagonal::clear() {
  diagonal_.clear();
  coupling_.clear();
  top_ = 0;
}

void Tridiagonal::append(double diagonal, double coupling) {
  if (diagonal_.empty()) coupling = 0;
  diagonal_.push_back(diagonal);
  coupling_.push_back(coupling);

  // The new top is at most that of [old top, coupling; coupling, diagonal]. From above,
  // Laguerre's iteration on the characteristic polynomial falls to it cubically.
  const double half_gap = (top_ - diagonal) / 2;
  top_ = diagonal + half_gap + std::sqrt((half_gap * half_gap) + (coupling * coupling));
  for (;;) {
    const double step = laguerre_step(top_);
    if (!(step > epsilon * std::abs(top_))) return;
    top_ -= step;
  }
}

double Tridiagonal::laguerre_step(double above) const {
  // The polynomial is the product of the pivots d of (above - T), so its logarithmic
  // derivatives are sums over d'/d and d''/d.
  double inverse = 0;
  double slope = 0;
  double curvature = 0;
  double g = 0;
  double h = 0;
  for (std::size_t i = 0; i < diagonal_.size(); ++i) {
    const double pull = coupling_[i] * coupling_[i] * inverse;
    const double pivot = above - diagonal_[i] - pull;
    if (pivot <= least_pivot) return 0;
    inverse = 1 / pivot;
    curvature = pull * (curvature - (2 * slope * slope)) * inverse;
    slope = (1 + (pull * slope)) * inverse;
    g += slope;
    h += (slope * slope) - curvature;
  }
  const auto n = static_cast<double>(size());
  return n / (g + std::sqrt(std::max((n - 1) * ((n * h) - (g * g)), 0.0)));
}

Vector Tridiagonal::top_vector() const {
  // Inverse iteration from just above the top. The shifted matrix is positive definite and its
  // inverse has no negative entry, so nothing cancels and a start of ones cannot miss.
  const Index n = size();
  const double shift = (top_ * (1 + (16 * epsilon))) + least_pivot;
  const double least = (epsilon * epsilon * shift) + least_pivot;
  Vector inverse(n);
  for (Index i = 0; i < n; ++i) {
    const double pull = i == 0 ? 0 : coupling_[i] * coupling_[i] * inverse[i - 1];
    inverse[i] = 1 / std::max(shift - diagonal_[i] - pull, least);
  }

  Vector x = Vector::Ones(n);
  for (int round = 0; round < 2; ++round) {
    for (Index i = 1; i < n; ++i) x[i] += coupling_[i] * inverse[i - 1] * x[i - 1];
    x[n - 1] *= inverse[n - 1];
    for (Index i = n - 2; i >= 0; --i) x[i] = (x[i] + (coupling_[i + 1] * x[i + 1])) * inverse[i];
    x.normalize();
  }
  return x;
}

int Tridiagonal::count_above(double bound) const {
  int count = 0;
  double pivot = 1;
  for (std::size_t i = 0; i < diagonal_.size(); ++i) {
    pivot = bound - diagonal_[i] - (coupling_[i] * coupling_[i] / pivot);
    if (pivot == 0) pivot = least_pivot;
    if (pivot < 0) ++count;
  }
  return count;
}

}  // namespace eigenpath
