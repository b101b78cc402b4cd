#pragma once

#include <cstdint>

#include "core/matrix.hpp"

namespace eigenpath {

enum class Kernel : std::uint8_t {
  gaussian,  ///< Bandwidth a quarter of the gene's deviation, through GSVA's table of 10,000 steps.
  poisson,   ///< For counts: means are the counts plus a half.
  none,      ///< The share of the gene's values that are no higher.
};

/// How high each value lies among its own gene's (Hänzelmann, Castelo and Guinney 2013), as
/// GSVA 1.46 computes it: the log odds of the kernel's distribution function, or with no kernel the
/// function itself. `genes` is genes by samples, with no missing value.
///
/// Only the order of the results matters later, and near ties turn on the last bit, so the
/// operations follow GSVA's order. With a kernel, time grows with the square of the samples.
Matrix kernel_levels(const MatrixView& genes, Kernel kernel);

}  // namespace eigenpath
