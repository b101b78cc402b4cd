#include "core/score/relative.hpp"

#include <cmath>

#include "core/prepare/ranks.hpp"

namespace eigenpath {
namespace {

/// Works in an aligned copy, so that no bit depends on where the values lay.
Vector relative(Vector values) {
  const double size = values.norm();
  values.array() -= values.mean();
  const double spread = values.norm();
  return values * (spread > 1e-12 * size ? 1 / spread : 0);
}

Indices present_in(const VectorView& values) {
  Indices present;
  for (int i = 0; i < values.size(); ++i) {
    if (!std::isnan(values[i])) present.push_back(i);
  }
  return present;
}

double spearman(const Vector& a, const Vector& b) {
  const Indices both = present_in(a + b);
  if (both.empty()) return missing;
  const Vector x = relative(average_ranks(a(both)));
  const Vector y = relative(average_ranks(b(both)));
  return x.isZero() || y.isZero() ? missing : x.dot(y);
}

}  // namespace

Matrix relative_rows(const MatrixView& values) {
  Matrix result(values.rows(), values.cols());
  for (Index i = 0; i < values.rows(); ++i) result.row(i) = relative(values.row(i));
  return result;
}

Vector correlate_rows(const MatrixView& values, const VectorView& scores) {
  require(values.cols() == scores.size(), "The scores are for other samples.");
  return relative_rows(values) * relative(scores);
}

Agreement measure_agreement(const MatrixView& statistics) {
  const Index methods = statistics.rows();
  Agreement result{.ranks = Matrix::Constant(methods, statistics.cols(), missing),
                   .correlations = Matrix(methods, methods)};
  for (Index a = 0; a < methods; ++a) {
    const Vector weakness = -statistics.row(a).cwiseAbs();
    const Indices tested = present_in(weakness);
    const std::vector<Range> places = tied_places(weakness(tested));
    for (Index i = 0; i < std::ssize(tested); ++i) result.ranks(a, tested[i]) = places[i].begin + 1;
    for (Index b = 0; b <= a; ++b) {
      result.correlations(a, b) = result.correlations(b, a) =
          spearman(result.ranks.row(a), result.ranks.row(b));
    }
  }
  return result;
}

}  // namespace eigenpath
