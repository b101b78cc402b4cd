#pragma once

#include "core/matrix.hpp"

namespace eigenpath {

struct Point {
  double x = 0;
  double y = 0;
};

/// One group of a scatter plot.
struct Cloud {
  Point mean;
  Point from;  ///< The principal line, as far as the group's points project onto it.
  Point to;
};

/// Each group's mean and first principal component (Tomfohr et al. 2005, Figure 3). `groups`
/// numbers them from 0, and -1 leaves a point out. The two axes have different units, so each is
/// first scaled by its standard deviation over all the points. An empty group is NaN.
std::vector<Cloud> describe_clouds(const Vector& x, const Vector& y, const Indices& groups);

}  // namespace eigenpath
