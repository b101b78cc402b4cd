#include "core/lesson/steps.hpp"

#include <cmath>

#include "core/cluster/support.hpp"
#include "core/infer/draws.hpp"
#include "core/infer/statistic.hpp"

namespace eigenpath {

MetageneSplit split_metagene(const MatrixView& values, const Vector& weights) {
  require(weights.size() == values.rows(), "Each gene needs one weight.");
  const Matrix fit = weights * (weights.transpose() * values);
  return {.fit = fit, .residual = values - fit};
}

Shuffles trace_shuffles(const MatrixView& scores, const Design& design, int count,
                        std::uint32_t seed) {
  const Units units(design);
  require(units.cells().size() == 2 && units.size() == scores.cols(),
          "Shuffles are traced for two groups of independent samples.");
  const Resampling plan = plan_resampling(units, Null::relabel, count, seed);
  const Draws draws = make_draws(units, plan, {.begin = 0, .end = plan.draws});
  const Matrix values = units.normalise(scores);

  Shuffles result;
  const Matrix unit_of_sample = units.collapse(Matrix::Identity(units.size(), units.size()));
  result.labels = draws.cast<double>().lazyProduct(unit_of_sample.transpose());
  result.strengths.resize(scores.rows(), plan.draws);
  Vector shuffled;
  for (int draw = 0; draw < plan.draws; ++draw) {
    for (Index set = 0; set < scores.rows(); ++set) {
      resample(values.row(set).data(), draws.row(draw).data(), units, plan.null, shuffled);
      result.strengths(set, draw) = std::abs(compute_statistic(shuffled, units));
    }
  }
  result.maxima = result.strengths.colwise().maxCoeff();
  return result;
}

Indices trace_replicate(const MatrixView& values, int replicate, std::uint32_t seed) {
  const Profiles profiles(values.transpose(), Distance::euclidean);
  const TreeScheme scheme{.size = profiles.features(), .seed = seed};
  const FeatureWeights weights = draw_replicate(profiles, scheme, replicate).weights;
  return {weights.begin(), weights.end()};
}

}  // namespace eigenpath
