#pragma once

#include <cstdint>

#include "core/infer/draws.hpp"

namespace eigenpath {

/// Sets are screened side by side, as many as fill a cache line.
inline constexpr int lanes = 16;

using Line = Eigen::Array<float, 1, lanes>;

/// Units or draws by lanes.
using Panel = Eigen::Array<float, Eigen::Dynamic, lanes, Eigen::RowMajor>;

/// For each draw, the sum over the units that it gives one label.
///
/// The 256 subset sums of every eight units are tabulated once, so a draw costs one addition for
/// eight units: the "four Russians" method.
class SubsetSums {
 public:
  /// Considers only the units in `among`.
  SubsetSums(const Draws& draws, int label, Range among);

  /// `values` has a row for every unit; `sums` gets a row for every draw.
  void compute(const Panel& values, Panel& sums) const;

  /// Bounds the rounding error of a sum, as a share of the sum of its terms' magnitudes.
  static float relative_error(int units);

 private:
  Range among_;
  /// Draws by words of 64 units.
  Eigen::Matrix<std::uint64_t, Eigen::Dynamic, Eigen::Dynamic> masks_;
};

}  // namespace eigenpath
