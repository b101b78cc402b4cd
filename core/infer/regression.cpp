#include "core/infer/regression.hpp"

namespace eigenpath {

Matrix combine_into_basis(std::span<const Vector> terms, const Orthobasis& basis, int first) {
  const auto count = static_cast<int>(terms.size());
  Matrix result = Matrix::Identity(count, count);
  for (int i = 0; i < count; ++i) {
    for (int j = 0; j < i; ++j) result.row(i) -= terms[i].dot(basis[first + j]) * result.row(j);
    result.row(i) /= terms[i].dot(basis[first + i]);
  }
  return result;
}

Regression::Regression(const std::vector<Vector>& nuisance, const std::vector<Vector>& tested)
    : units_(static_cast<int>(tested.front().size())) {
  for (const Vector& term : nuisance) {
    if (basis_.add(term)) terms_.push_back(term);
  }
  nuisance_ = basis_.size();
  for (const Vector& term : tested) {
    if (basis_.add(term)) terms_.push_back(term);
  }
  const int count = basis_.size() - nuisance_;
  confounded_ = count < std::ssize(tested);
  coefficients_.setZero(count + 1, count);
  coefficients_.topRows(count) =
      combine_into_basis(std::span(terms_).subspan(nuisance_), basis_, nuisance_).transpose();
}

Vector Regression::project(const Vector& values) const {
  Vector projections(tested().size());
  for (int i = 0; i < projections.size(); ++i) projections[i] = basis_[nuisance_ + i].dot(values);
  return projections;
}

Vector Regression::expand(const Vector& projections) const {
  Vector values = Vector::Zero(units_);
  for (int i = 0; i < projections.size(); ++i) values += projections[i] * basis_[nuisance_ + i];
  return values;
}

}  // namespace eigenpath
