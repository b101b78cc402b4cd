#pragma once

#include "core/matrix.hpp"

namespace eigenpath {

/// Orthonormal directions, found by Gram-Schmidt in the order in which they are added.
class Orthobasis {
 public:
  /// Adds what is new in `direction`. As in R's `lm`, under 1e-7 of its length is nothing new.
  bool add(Vector direction) {
    const double length = direction.norm();
    // One pass leaves too much behind when most of the direction is already spanned.
    for (int pass = 0; pass < 2; ++pass) remove_from(direction);
    const double rest = direction.norm();
    if (rest <= 1e-7 * length) return false;
    directions_.emplace_back(direction / rest);
    return true;
  }

  [[nodiscard]] int size() const { return static_cast<int>(directions_.size()); }
  [[nodiscard]] const Vector& operator[](int i) const { return directions_[i]; }

  /// Leaves the residuals of `values` on a range of the directions.
  void remove_from(Vector& values, Range range) const {
    for (int i = range.begin; i < range.end; ++i)
      values -= directions_[i].dot(values) * directions_[i];
  }
  void remove_from(Vector& values) const { remove_from(values, {.begin = 0, .end = size()}); }

 private:
  std::vector<Vector> directions_;
};

}  // namespace eigenpath
