#pragma once

#include <optional>

#include "core/infer/subset_sums.hpp"

namespace eigenpath {

inline Range all_of(const Units& units) { return {.begin = 0, .end = units.size()}; }

/// The most that one operation in single precision is off by, as a share of its result.
inline constexpr float rounding = std::numeric_limits<float>::epsilon() / 2;

/// Sums of a run of units under sign flips.
class SignedSums {
 public:
  SignedSums(const Draws& draws, Range among) : among_(among), kept_(draws, 1, among) {}

  void compute(const Panel& values, Panel& sums) const;

 private:
  Range among_;
  SubsetSums kept_;
};

/// Sums under relabelling, each unit weighted as the cell that it is moved to: a matrix product.
class WeightedSums {
 public:
  /// `weights` has one for each unit, equal within cells.
  WeightedSums(const Draws& draws, const Units& units, const Vector& weights);

  void compute(const Panel& values, Panel& sums) const;

  /// Bounds the error of a sum, as a share of the product of the two norms.
  static float relative_error(int units) { return static_cast<float>(units + 8) * rounding; }

 private:
  Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor> weights_;
};

/// The product of resampled values with one vector over the units, by the quickest of those ways.
class Projection {
 public:
  Projection(const Draws& draws, const Units& units, Null null, const Vector& onto);

  /// Whether every entry is 0 or 1, so that relabelled products are subset sums.
  static bool is_indicator(const Vector& onto);

  void compute(const Panel& values, Panel& products) const;

  /// Bounds the error for values of unit norm.
  [[nodiscard]] float error() const { return error_; }

 private:
  Eigen::ArrayXf onto_;
  float error_;
  std::optional<SignedSums> flipped_;
  std::optional<SubsetSums> subset_;
  std::optional<WeightedSums> weighted_;
};

}  // namespace eigenpath
