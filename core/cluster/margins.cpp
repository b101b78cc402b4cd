#include "core/cluster/margins.hpp"

#include <algorithm>
#include <cmath>

namespace eigenpath {
namespace {

/// The weight times the sum of squared deviations; 0 if that is no more than rounding.
double spread(double weight, double sum, double squares) {
  const double value = (weight * squares) - (sum * sum);
  return value > 1e-12 * weight * squares ? value : 0;
}

}  // namespace

PairMargins::PairMargins(const Profiles& profiles, const FeatureWeights& weights)
    : pattern(profiles.pattern),
      weighted(profiles.coverage * weights.cast<double>().matrix().asDiagonal()),
      sums(Matrix::Zero(profiles.coverage.rows(), profiles.items())),
      squares(sums),
      profiles_(&profiles),
      complete_(profiles.complete()),
      total_(weights.sum()) {
  shared_.noalias() = weighted * profiles.coverage.transpose();
}

void PairMargins::add_values() {
  Eigen::RowVectorXd x;
  for (int item = 0; item < profiles_->items(); ++item) {
    x = profiles_->values.row(item);
    if (!complete_) x = x.array().isNaN().select(0, x);
    for (Index p = 0; p < weighted.rows(); ++p) {
      sums(p, item) = weighted.row(p).dot(x);
      squares(p, item) = weighted.row(p).dot(x.cwiseAbs2());
    }
  }
}

void PairMargins::add_squares(int item, PairRow pairs) const {
  pairs += squares.row(pattern[item]).tail(pairs.size()).array().transpose();
  if (complete_) {
    pairs += squares(0, item);
  } else {
    for (int k = 0; k < pairs.size(); ++k) pairs[k] += squares(pattern[item + 1 + k], item);
  }
}

double PairMargins::finish(int item, PairRow pairs) const {
  if (profiles_->distance == Distance::pearson) return correlate(item, pairs);
  if (!complete_) {
    // As R's dist does, scale up to all features. With none shared, 0 / 0 is undefined.
    for (int k = 0; k < pairs.size(); ++k)
      pairs[k] /= shared_(pattern[item], pattern[item + 1 + k]) / total_;
  }
  if (profiles_->distance == Distance::manhattan) return 1;
  pairs = pairs.sqrt();
  return 0.5;
}

double PairMargins::correlate(int item, PairRow pairs) const {
  const int mine = pattern[item];
  double magnification = 0;
  for (int k = 0; k < pairs.size(); ++k) {
    const int other = item + 1 + k;
    const int theirs = pattern[other];
    const double weight = shared_(mine, theirs);
    const double x = sums(theirs, item);
    const double y = sums(mine, other);
    const double xx = squares(theirs, item);
    const double yy = squares(mine, other);
    const double scale = std::sqrt(spread(weight, x, xx) * spread(weight, y, yy));
    if (scale == 0) {
      pairs[k] = weight > 0 ? 1 : missing;
      continue;
    }
    const double differences = weight * pairs[k] / 2;
    const double gap = scale - ((weight * (xx + yy) / 2) - differences - (x * y));
    if (differences > magnification * gap) magnification = differences / std::max(gap, 0.0);
    pairs[k] = std::clamp(gap / scale, 0.0, 2.0);
  }
  return magnification;
}

}  // namespace eigenpath
