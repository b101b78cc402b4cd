#include "core/model/fit.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/model/percentiles.hpp"
#include "core/prepare/ranks.hpp"
#include "core/score/plage.hpp"

namespace eigenpath {
namespace {

/// Standardises `rows`, whose means are 0, by the samples that are not `held`. A gene that only
/// the held samples vary in becomes zeros.
void standardise_without(const Matrix& rows, const Indices& held, Matrix& result) {
  const auto kept = static_cast<double>(rows.cols() - std::ssize(held));
  for (Index i = 0; i < rows.rows(); ++i) {
    const auto row = rows.row(i);
    const double mean = -row(held).sum() / kept;
    const double all = row.squaredNorm();
    const double squares = all - row(held).squaredNorm() - (kept * mean * mean);
    const double factor = squares > 1e-9 * all ? std::sqrt((kept - 1) / squares) : 0;
    result.row(i) = (row.array() - mean) * factor;
  }
}

}  // namespace

Vector held_out_scores(const Matrix& rows, const Vector& weights) {
  const Index samples = rows.cols();
  const Index folds = samples < 100 ? std::min<Index>(samples, 10) : 5;
  const Indices order = ascending_order(rows.transpose() * weights);
  Indices genes(rows.rows());
  std::iota(genes.begin(), genes.end(), 0);

  Vector scores = Vector::Zero(samples);
  Matrix training(rows.rows(), samples);
  Lanczos lanczos;
  for (Index fold = 0; fold < folds; ++fold) {
    Indices held;
    for (Index rank = fold; rank < samples; rank += folds) held.push_back(order[rank]);
    standardise_without(rows, held, training);
    const Matrix unseen = training(Eigen::placeholders::all, held);
    training(Eigen::placeholders::all, held).setZero();
    if (training.isZero(0)) continue;
    const Vector fitted = leading_weights(SetRows(training, genes), lanczos);
    const Vector projected = unseen.transpose() * fitted;
    scores(held) = projected * (fitted.dot(weights) < 0 ? -1 : 1);
  }
  return scores;
}

Fit fit_patterns(const MatrixView& genes, const GeneSets& sets) {
  const Index knots = knot_deviates(genes.cols()).size();
  PlageResult plage = score_plage(genes, sets);
  Patterns patterns{.weights = std::move(plage.weights),
                    .scales = Vector(sets.size()),
                    .knots = Matrix(sets.size(), knots)};
  for (int set = 0; set < sets.size(); ++set) {
    const Matrix rows = genes(sets[set], Eigen::placeholders::all);
    const Vector weights = patterns.weights.segment(sets.starts[set], rows.rows());
    patterns.scales[set] = (rows.transpose() * weights).norm();
    patterns.knots.row(set) = knots_of(held_out_scores(rows, weights) / patterns.scales[set]);
  }
  return {.patterns = std::move(patterns),
          .scores = std::move(plage.scores),
          .variance_explained = std::move(plage.variance_explained),
          .unstable = std::move(plage.unstable)};
}

}  // namespace eigenpath
