#pragma once

#include "core/matrix.hpp"

namespace eigenpath {

enum class Distance : std::uint8_t { euclidean, pearson, manhattan, jaccard };

/// How often a replicate holds each feature.
using FeatureWeights = Eigen::ArrayXi;

/// The items to cluster, made ready for one distance.
struct Profiles {
  /// `items` is items by features. Jaccard keeps only signs. For Pearson, items that are not
  /// ternary are standardised, which changes no correlation. Throws InputError on infinite values.
  Profiles(Matrix items, Distance measure);

  [[nodiscard]] int items() const { return static_cast<int>(values.rows()); }
  [[nodiscard]] int features() const { return static_cast<int>(values.cols()); }
  [[nodiscard]] bool complete() const { return coverage.rows() == 1 && coverage.minCoeff() == 1; }

  Matrix values;
  Distance distance;
  /// Whether every value is -1, 0, 1 or missing.
  bool ternary = false;
  /// Items that lack the same features, as the samples of one platform do, have one pattern.
  Indices pattern;
  /// Patterns by features: 1 where measured and 0 where not.
  Matrix coverage;
};

/// The same items with their features sorted by value, so that neither sums nor random draws
/// depend on the order in which the features came.
Matrix sort_features(const MatrixView& items);

/// What a matrix of items by features holds.
struct ItemSurvey {
  Indices empty;     ///< Nothing but zeros and gaps.
  Indices constant;  ///< One value throughout, other than zero.
  bool ternary = false;
  int non_zero = 0;  ///< How many values are neither zero nor missing.
};

ItemSurvey survey_items(const MatrixView& items);

}  // namespace eigenpath
