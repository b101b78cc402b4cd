#include "core/cluster/distance.hpp"

#include <numeric>

#include "core/cluster/differences.hpp"
#include "core/cluster/margins.hpp"

namespace eigenpath {

Ruler::Ruler(const Profiles& profiles) : profiles_(&profiles) {
  if (profiles.ternary) signs_.emplace(profiles);
}

void Ruler::measure(const FeatureWeights& weights, Triangle& distances) const {
  if (signs_) {
    Indices order(profiles_->items());
    std::iota(order.begin(), order.end(), 0);
    signs_->measure(weights, order, distances);
  } else {
    sum_differences(*profiles_, weights, distances);
    finish_distances(*profiles_, weights, distances);
  }
}

void Ruler::measure(const FeatureWeights& weights, std::span<const int> order, Triangle& distances,
                    Triangle& scratch) const {
  if (signs_) {
    signs_->measure(weights, order, distances);
  } else {
    measure(weights, scratch);
    scratch.gather(order, distances);
  }
}

Triangle measure_distances(const Profiles& profiles) {
  Triangle distances;
  Ruler(profiles).measure(FeatureWeights::Ones(profiles.features()), distances);
  return distances;
}

double finish_distances(const Profiles& profiles, const FeatureWeights& weights, Triangle& sums) {
  PairMargins margins(profiles, weights);
  if (profiles.distance == Distance::pearson) margins.add_values();
  double magnification = 0;
  for (int item = 0; item + 1 < sums.items(); ++item)
    magnification = std::max(magnification, margins.finish(item, sums.row(item)));
  return magnification;
}

int fill_undefined(const Profiles& profiles, Triangle& distances) {
  const bool jaccard = profiles.distance == Distance::jaccard;
  Eigen::ArrayXd& values = distances.values();
  if ((profiles.complete() && !jaccard) || !std::isnan(values.sum())) return 0;
  const auto count = static_cast<int>(values.isNaN().count());
  const bool bounded = jaccard || profiles.distance == Distance::pearson;
  const double far = bounded ? 1 : values.maxCoeff<Eigen::PropagateNumbers>();
  values = values.isNaN().select(far > 0 ? far : 1, values);
  return count;
}

Matrix jaccard_similarities(Matrix items) {
  require_addressable(items.rows(), items.rows());
  const Profiles profiles(std::move(items), Distance::jaccard);
  Triangle distances = measure_distances(profiles);
  Matrix similarities = Matrix::Identity(profiles.items(), profiles.items());
  for (int i = 0; i < profiles.items(); ++i) {
    const auto row = 1 - distances.row(i);
    similarities.row(i).tail(row.size()) = row;
    similarities.col(i).tail(row.size()) = row;
  }
  for (const int item : survey_items(profiles.values).empty) {
    // Two empty signatures are no match, not even when they are the same one.
    similarities(item, item) = missing;
  }
  return similarities;
}

}  // namespace eigenpath
