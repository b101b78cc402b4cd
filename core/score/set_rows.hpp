#pragma once

#include "core/matrix.hpp"

namespace eigenpath {

/// One set's rows Y of a genes-by-samples matrix, and the products with them.
///
/// The rows are read where they lie, four at a time: gathering them for Eigen's kernels would
/// cost as much as several products.
class SetRows {
 public:
  SetRows(const MatrixView& genes, std::span<const int> members);

  [[nodiscard]] Index size() const { return size_; }
  [[nodiscard]] Index samples() const { return samples_; }

  /// `weights` = Y `scores`.
  void project(const Vector& scores, Vector& weights) const;

  /// `scores` = Y' `weights`.
  void combine(const Vector& weights, Vector& scores) const;

  /// Y Y'.
  [[nodiscard]] Eigen::MatrixXd gram() const;

 private:
  Index size_;
  Index samples_;
  std::vector<const double*> rows_;  ///< The last row is repeated up to a multiple of four.
};

}  // namespace eigenpath
