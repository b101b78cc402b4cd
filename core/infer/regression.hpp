#pragma once

#include "core/prepare/orthobasis.hpp"

namespace eigenpath {

/// A linear model over a design's units: nuisance terms, then the terms that are tested.
class Regression {
 public:
  /// Nuisance terms that add nothing to those before them are left out, and so are such tested
  /// ones, which `is_confounded` then reports.
  Regression(const std::vector<Vector>& nuisance, const std::vector<Vector>& tested);

  [[nodiscard]] bool is_confounded() const { return confounded_; }

  /// The terms that were kept, and the direction that each adds to those before it.
  [[nodiscard]] const std::vector<Vector>& terms() const { return terms_; }
  [[nodiscard]] const Orthobasis& basis() const { return basis_; }
  [[nodiscard]] Range nuisance() const { return {.begin = 0, .end = nuisance_}; }
  [[nodiscard]] Range tested() const { return {.begin = nuisance_, .end = basis_.size()}; }

  /// Of the residuals.
  [[nodiscard]] int degrees() const { return units_ - basis_.size(); }

  /// How far `values` reach along each tested direction.
  [[nodiscard]] Vector project(const Vector& values) const;

  /// The vector over the units that has these projections and no other part.
  [[nodiscard]] Vector expand(const Vector& projections) const;

  /// Row `i` turns the projections into tested term `i`'s coefficient. A last row of zeros stands
  /// for the reference group.
  [[nodiscard]] const Matrix& coefficients() const { return coefficients_; }

 private:
  int units_;
  int nuisance_ = 0;
  bool confounded_ = false;
  std::vector<Vector> terms_;
  Orthobasis basis_;
  Matrix coefficients_;
};

/// Row `i` combines `terms` into direction `first + i` of `basis`, but for earlier directions.
/// Term `j` must lie within the directions up to `first + j`.
Matrix combine_into_basis(std::span<const Vector> terms, const Orthobasis& basis, int first);

}  // namespace eigenpath
