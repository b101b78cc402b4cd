#include "core/score/quality.hpp"

#include "core/prepare/quantile.hpp"
#include "core/score/lanczos.hpp"

namespace eigenpath {
namespace {

Matrix centre_rows(const MatrixView& values) {
  Matrix centred = values;
  for (auto row : centred.rowwise()) {
    const auto absent = row.array().isNaN().eval();
    const auto present = static_cast<double>(row.size() - absent.count());
    const double mean = absent.select(0, row).sum() / present;
    row = absent.select(0, row.array() - mean);
  }
  return centred;
}

}  // namespace

Matrix column_quantiles(const MatrixView& values, const Vector& probabilities) {
  require((probabilities.array() >= 0 && probabilities.array() <= 1).all(),
          "A probability is outside 0 to 1.");
  Matrix quantiles(values.cols(), probabilities.size());
  for (Index j = 0; j < values.cols(); ++j) {
    std::vector<double> present = present_values(values.col(j));
    for (Index k = 0; k < probabilities.size(); ++k) {
      quantiles(j, k) = quantile(present, probabilities[k]);
    }
  }
  return quantiles;
}

Vector row_squares(const MatrixView& values) { return centre_rows(values).rowwise().squaredNorm(); }

Components principal_components(const MatrixView& values, int count) {
  require(values.size() > 0 && count >= 0, "Principal components need some values.");
  Matrix rest = centre_rows(values);
  const double total = rest.squaredNorm();
  Components result{.coordinates = Matrix::Zero(count, values.cols()),
                    .shares = Vector::Zero(count)};

  Lanczos lanczos;
  for (int k = 0; k < count && rest.squaredNorm() > 1e-12 * total; ++k) {
    Vector axis = lanczos.solve(rest.cols(), [&](const Vector& in, Vector& out) {
      const Vector loadings = rest * in;
      out.noalias() = rest.transpose() * loadings;
    });
    if (axis.maxCoeff() < -axis.minCoeff()) axis = -axis;
    const Vector loadings = rest * axis;
    result.coordinates.row(k) = loadings.norm() * axis;
    result.shares[k] = loadings.squaredNorm() / total;
    rest.noalias() -= loadings * axis.transpose();
  }
  return result;
}

}  // namespace eigenpath
