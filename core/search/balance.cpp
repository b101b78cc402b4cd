#include "core/search/balance.hpp"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>

namespace eigenpath::search {
namespace {

using Solver = Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd>;

constexpr Index most_components = 16;
/// Imagined signatures of unit size in each pathway's scale, so that a rare pathway's is sane.
constexpr double prior_signatures = 4;
/// A library of near copies has no variance beyond its first components to level them with.
constexpr double lowest_level = 1e-3;

/// Brings each row to a root mean square of 1 and its gaps to 0, and returns the columns' scales.
Vector scale_rows(Matrix& values) {
  Vector squares = Vector::Constant(values.cols(), prior_signatures);
  Vector counts = squares;
  for (auto row : values.rowwise()) {
    const Vector present = row.array().isFinite().cast<double>();
    row = row.array().isFinite().select(row, 0.0);
    const double norm = row.norm();
    if (norm > 0) row *= std::sqrt(present.sum()) / norm;
    squares += row.cwiseAbs2().transpose();
    counts += present;
  }
  return counts.cwiseQuotient(squares).cwiseSqrt();
}

}  // namespace

Balance learn_balance(Matrix fingerprints, Matrix pef) {
  const Index count = fingerprints.rows();
  if (count < fewest_to_balance) return {};

  Balance balance;
  balance.pef_scales = scale_rows(pef);
  balance.scales = scale_rows(fingerprints);
  fingerprints.array().rowwise() *= balance.scales.transpose().array();

  Eigen::MatrixXd gram = Eigen::MatrixXd::Zero(count, count);
  gram.selfadjointView<Eigen::Lower>().rankUpdate(fingerprints);
  const Solver solver(gram);
  const Vector variances = solver.eigenvalues().reverse();
  if (variances[0] <= 0) return {};

  const Index components = std::min({most_components, count / 3, fingerprints.cols() / 3});
  const double level = std::max(variances[components], lowest_level * variances[0]);
  balance.loadings = Matrix::Zero(components, fingerprints.cols());
  for (Index c = 0; c < components && variances[c] > level; ++c) {
    const Vector weights =
        solver.eigenvectors().col(count - 1 - c) * std::sqrt((1 / level) - (1 / variances[c]));
    balance.loadings.row(c) = weights.transpose() * fingerprints;
  }
  return balance;
}

Balancer::Balancer(const Balance& balance)
    : scales_(balance.scales.cast<float>()),
      loadings_(balance.loadings.cast<float>()),
      gram_(balance.loadings.lazyProduct(balance.loadings.transpose())) {}

void Balancer::adapt_to(const Gaps& gaps) {
  if (gaps.size() == gaps_.size() && (gaps == gaps_).all()) return;
  gaps_ = gaps;
  Eigen::MatrixXd gram = gram_;
  Vector loading;
  for (Index pathway = 0; pathway < gaps.size(); ++pathway) {
    if (!gaps[pathway]) continue;
    loading = loadings_.col(pathway).cast<double>();
    gram.noalias() -= loading * loading.transpose();
  }
  // Along an eigenvector with value e, S is (1 - 1/sqrt(1 + e)) / e, here in a form safe at 0.
  const Solver solver(gram);
  const Eigen::ArrayXd root = (1 + solver.eigenvalues().array().max(0)).sqrt();
  const Eigen::MatrixXd half =
      solver.eigenvectors() * (root * (1 + root)).rsqrt().matrix().asDiagonal();
  shrink_ = half.lazyProduct(half.transpose()).cast<float>();
}

void Balancer::apply(Profile& profile) {
  if (scales_.size() == 0) return;
  profile.array() *= scales_.array();
  if (loadings_.rows() == 0) return;
  adapt_to(profile.array().isNaN());
  const Profile present = gaps_.select(0.0F, profile);
  const Eigen::VectorXf scores = shrink_ * (loadings_ * present);
  profile.noalias() -= loadings_.transpose() * scores;
}

}  // namespace eigenpath::search
