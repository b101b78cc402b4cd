#include "core/infer/partial_residuals.hpp"

namespace eigenpath {

Vector remove_covariates(const Vector& scores, const Design& design) {
  if (!design.covariates) return scores;
  const Matrix& covariates = *design.covariates;
  Design plain = design;
  plain.covariates.reset();
  const Units units(plain);

  // With the covariates last, their directions give their coefficients.
  Orthobasis basis = units.regress().basis();
  const int first = basis.size();
  const Matrix collapsed = units.collapse(covariates);
  std::vector<Vector> terms;
  Indices kept;
  for (int term = 0; term < collapsed.rows(); ++term) {
    if (!basis.add(collapsed.row(term))) continue;
    terms.emplace_back(collapsed.row(term));
    kept.push_back(term);
  }
  const Matrix mixing = combine_into_basis(terms, basis, first);
  const Vector values = units.collapse(scores.transpose()).row(0);
  Vector coefficients = Vector::Zero(mixing.cols());
  for (int i = 0; i < mixing.rows(); ++i)
    coefficients += basis[first + i].dot(values) * mixing.row(i).transpose();

  Vector result = scores;
  for (int i = 0; i < coefficients.size(); ++i) {
    const Vector term = covariates.row(kept[i]);
    result.array() -= coefficients[i] * (term.array() - term.mean());
  }
  return result;
}

}  // namespace eigenpath
