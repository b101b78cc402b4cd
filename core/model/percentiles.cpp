#include "core/model/percentiles.hpp"

#include <algorithm>
#include <boost/math/special_functions/erf.hpp>
#include <cmath>
#include <numbers>

namespace eigenpath {
namespace {

constexpr Index most_knots = 40;

bool has_runs(Index samples) { return samples >= 2 * samples_per_knot; }

Vector run_means(const Vector& sorted) {
  const Index size = sorted.size();
  const Index count = std::min(size / samples_per_knot, most_knots);
  Vector means(count);
  for (Index k = 0; k < count; ++k) {
    const Index begin = k * size / count;
    means[k] = sorted.segment(begin, ((k + 1) * size / count) - begin).mean();
    // Rounding can put the means of equal scores out of order.
    if (k > 0) means[k] = std::max(means[k], means[k - 1]);
  }
  return means;
}

double deviate_of(double score, const VectorView& knots, const Vector& deviates) {
  const Index last = knots.size() - 1;
  const Index below = (knots.array() < score).count();
  const Index through = (knots.array() <= score).count();
  if (through > below) return (deviates[below] + deviates[through - 1]) / 2;
  const bool inside = 0 < below && below <= last;
  const Index left = inside ? below - 1 : 0;
  const Index right = inside ? below : last;
  const double slope = (deviates[right] - deviates[left]) / (knots[right] - knots[left]);
  const Index from = below > last ? last : left;
  return deviates[from] + (slope * (score - knots[from]));
}

}  // namespace

Vector knots_of(Vector scores) {
  std::ranges::sort(scores);
  if (has_runs(scores.size())) return run_means(scores);
  return std::sqrt(scores.squaredNorm() / static_cast<double>(scores.size())) *
         Eigen::Vector2d(-1, 1);
}

Vector knot_deviates(Index samples) {
  require(samples >= samples_per_knot, "A reference model needs at least five samples.");
  const auto n = static_cast<double>(samples);
  // A new score over the root mean square of n others follows t, whose variance is n / (n - 2).
  if (!has_runs(samples)) return std::sqrt((n - 2) / n) * Eigen::Vector2d(-1, 1);

  // A new score falls below the i-th of n with probability i / (n + 1).
  namespace policies = boost::math::policies;
  Vector deviates = Vector::LinSpaced(samples, 1, n) / (n + 1);
  for (double& x : deviates) {
    x = -std::numbers::sqrt2 *
        boost::math::erfc_inv(2 * x, policies::policy<policies::promote_double<false>>());
  }
  return run_means(deviates);
}

double percentile_among(double score, const VectorView& knots, const Vector& deviates) {
  if (std::isnan(score)) return missing;
  return 50 * std::erfc(-deviate_of(score, knots, deviates) / std::numbers::sqrt2);
}

}  // namespace eigenpath
