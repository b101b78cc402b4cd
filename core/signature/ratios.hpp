#pragma once

#include <cstdint>

#include "core/matrix.hpp"

namespace eigenpath {

enum class Average : std::uint8_t { mean, median };

/// Which samples are divided by which.
struct Contrasts {
  Indices treated;
  Indices baseline;   ///< For each treated sample, its entry in `controls`.
  GeneSets controls;  ///< Sets of samples: one paired control, or several to average.
  Average average = Average::mean;
};

/// Treated samples by genes, from `values` that are genes by samples: each log value minus the
/// average of those of its controls that have one. A ratio is missing if the value is, or if all of
/// its controls are.
Matrix ratios_to_controls(const MatrixView& values, const Contrasts& contrasts);

enum class RatioScale : std::uint8_t {
  log2,
  log10,
  plain,        ///< A half is 0.5.
  signed_fold,  ///< A half is -2.
};

struct LogRatios {
  Matrix values;
  Indices impossible;  ///< For each row, the values that are no ratio on their scale.
};

/// The `columns` of `ratios` as log2. Impossible values, such as a plain 0, become missing.
LogRatios to_log2_ratios(const MatrixView& ratios, const Indices& columns, RatioScale scale);

}  // namespace eigenpath
