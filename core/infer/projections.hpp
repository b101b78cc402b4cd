#pragma once

#include <array>
#include <optional>

#include "core/infer/subset_sums.hpp"

namespace eigenpath {

inline Range all_of(const Units& units) { return {.begin = 0, .end = units.size()}; }

/// The most that one operation in single precision is off by, as a share of its result.
inline constexpr float rounding = std::numeric_limits<float>::epsilon() / 2;

/// Adds up weighted rows of a panel. Four lanes at a time stay in registers, where a `Line` may
/// not.
class RowSum {
 public:
  RowSum() {
    for (Eigen::Array4f& part : parts_) part.setZero();
  }

  void add(float weight, const float* row) {
    const Eigen::Array4f weights = Eigen::Array4f::Constant(weight);
    for (int i = 0; i < lanes / 4; ++i)
      parts_[i] += weights * Eigen::Array4f::MapAligned(row + (4 * i));
  }

  void store(float* row) const {
    for (int i = 0; i < lanes / 4; ++i) Eigen::Array4f::MapAligned(row + (4 * i)) = parts_[i];
  }

 private:
  std::array<Eigen::Array4f, lanes / 4> parts_;
};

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

/// Sums with weights that are mostly zero, as those of one batch among many are.
class SparseSums {
 public:
  SparseSums(const Draws& draws, const Units& units, Null null, const Vector& weights);

  void compute(const Panel& values, Panel& sums) const;

 private:
  struct Entry {
    int offset;  ///< Of the unit's row in a panel.
    float weight;
  };
  Index draws_;
  std::vector<Entry> entries_;  ///< Equally many for each draw.
};

/// The product of resampled values with one vector over the units, by the quickest of those ways.
class Projection {
 public:
  Projection(const Draws& draws, const Units& units, Null null, const Vector& onto);

  /// Whether this vector costs less than one without zeros or repeats would.
  static bool is_cheap(const Vector& onto, Null null);

  void compute(const Panel& values, Panel& products) const;

  /// Bounds the error for values of unit norm.
  [[nodiscard]] float error() const { return error_; }

 private:
  Eigen::ArrayXf onto_;
  float error_;
  std::optional<SparseSums> sparse_;
  std::optional<SignedSums> flipped_;
  std::optional<SubsetSums> subset_;
  std::optional<WeightedSums> weighted_;
};

}  // namespace eigenpath
