#include "core/score/plage.hpp"

#include <algorithm>
#include <boost/math/special_functions/beta.hpp>
#include <cmath>

#include "core/score/noise.hpp"

namespace eigenpath {
namespace {

constexpr double rival_ratio = 0.9;

/// Up to this many genes, forming their Gram matrix costs less than the Lanczos steps would.
constexpr Index most_genes_for_gram = 56;

bool points_down(const Vector& weights) {
  constexpr double tie = 1e-8;
  const double sum = weights.sum();
  if (std::abs(sum) >= tie) return sum < 0;
  const double largest = weights.cwiseAbs().maxCoeff();
  return *std::ranges::find_if(weights, [&](double w) { return std::abs(w) >= largest - tie; }) < 0;
}

/// Without outliers, n c^2 / degrees follows Beta(1/2, (degrees - 1) / 2) for each sample.
int find_outlier(const Vector& scores, Index degrees) {
  if (degrees < 2) return -1;
  int sample = 0;
  const double largest = scores.cwiseAbs2().maxCoeff(&sample);
  const auto n = static_cast<double>(scores.size());
  const auto d = static_cast<double>(degrees);
  namespace policies = boost::math::policies;
  const double tail = boost::math::ibetac(0.5, (d - 1) / 2, std::min(n * largest / d, 1.0),
                                          policies::policy<policies::promote_double<false>>());
  return n * tail < 0.01 ? sample : -1;
}

}  // namespace

Vector leading_weights(const SetRows& rows, Lanczos& lanczos) {
  if (rows.size() > rows.samples()) {
    Vector weights(rows.size());
    const Vector scores = lanczos.solve(rows.samples(), [&](const Vector& in, Vector& out) {
      rows.project(in, weights);
      rows.combine(weights, out);
    });
    rows.project(scores, weights);
    return weights.normalized();
  }
  if (rows.size() <= most_genes_for_gram) {
    const Eigen::MatrixXd gram = rows.gram();
    return lanczos.solve(rows.size(),
                         [&](const Vector& in, Vector& out) { out.noalias() = gram * in; });
  }
  Vector scores(rows.samples());
  return lanczos.solve(rows.size(), [&](const Vector& in, Vector& out) {
    rows.combine(in, scores);
    rows.project(scores, out);
  });
}

PlageResult score_plage(const MatrixView& genes, const GeneSets& sets,
                        const PlageOptions& options) {
  const Index samples = genes.cols();
  require(samples >= 2, "Activity scores need at least two samples.");
  sets.validate(genes.rows());
  require_addressable(sets.size(), samples);
  const Index degrees = samples - options.blocks;

  PlageResult result;
  result.scores.resize(sets.size(), samples);
  result.weights.resize(std::ssize(sets.members));
  result.variance_explained = result.noise_baseline = result.coherence = Vector::Zero(sets.size());

  Lanczos lanczos;
  for (int set = 0; set < sets.size(); ++set) {
    const SetRows rows(genes, sets[set]);
    Vector weights = leading_weights(rows, lanczos);
    Vector scores(samples);
    rows.combine(weights, scores);
    const double eigenvalue = scores.squaredNorm();
    require(std::isfinite(eigenvalue) && eigenvalue > 0, "A set has no gene that varies.");
    const double sign = points_down(weights) ? -1 : 1;
    weights *= sign;
    scores *= sign / std::sqrt(eigenvalue);

    const auto size = static_cast<double>(rows.size());
    result.scores.row(set) = scores;
    result.weights.segment(sets.starts[set], rows.size()) = weights;
    result.variance_explained[set] = eigenvalue / (size * static_cast<double>(samples - 1));
    result.noise_baseline[set] = noise_baseline(rows.size(), degrees);
    result.coherence[set] = std::abs(weights.sum()) / std::sqrt(size);
    result.unstable.push_back(lanczos.has_rival(rival_ratio * rival_ratio) ? 1 : 0);
    result.outlier.push_back(find_outlier(scores, degrees));
  }
  return result;
}

}  // namespace eigenpath
