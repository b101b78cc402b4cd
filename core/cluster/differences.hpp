#pragma once

#include <cmath>

#include "core/cluster/profiles.hpp"
#include "core/cluster/triangle.hpp"

namespace eigenpath {

/// An item is compared with this many others at once.
inline constexpr int strip_width = 16;

/// Features by `strip_width` consecutive items.
using Strip = Eigen::Array<double, Eigen::Dynamic, strip_width, Eigen::RowMajor>;

/// What one feature adds to a pair's sum: nothing if either value is missing.
template <bool Squared>
double difference_term(double a, double b) {
  const double difference = a - b;
  const double term = Squared ? difference * difference : std::abs(difference);
  return 0 < term ? term : 0;
}

/// Covers all pairs by calling `visit(strip, item, lanes, position)`. The pairs of `item` with the
/// strip's `lanes` begin at `position` in a triangle.
template <typename Visit>
void for_each_strip(const Matrix& values, Visit visit) {
  const int items = static_cast<int>(values.rows());
  Strip strip(values.cols(), strip_width);
  // The strip that is not full comes first, where it meets the fewest items.
  for (int end = items; end > 1; end -= strip_width) {
    const int begin = std::max(0, end - strip_width);
    const int width = end - begin;
    if (width < strip_width) strip.setZero();
    strip.leftCols(width) = values.middleRows(begin, width).transpose();
    for (int item = 0; item + 1 < end; ++item) {
      const int first = std::max(begin, item + 1);
      visit(strip, item, Range{.begin = first - begin, .end = width},
            Triangle::offset(items, item) + first);
    }
  }
}

/// For each pair, the weighted sum of its absolute differences (Manhattan) or squared ones.
void sum_differences(const Profiles& profiles, const FeatureWeights& weights, Triangle& sums);

}  // namespace eigenpath
