#pragma once

#include <cstdint>

#include "core/matrix.hpp"

namespace eigenpath {

enum class CutoffKind : std::uint8_t { sigma, fixed };

/// When a gene counts as changed. Beltrame et al. (2009) name a 2-sigma interval and no more, so
/// the details are ours.
struct Cutoff {
  CutoffKind kind = CutoffKind::sigma;
  /// `sigma`: more than this many standard deviations (divisor n - 1) from the column's mean.
  double sigmas = 2;
  /// `fixed`: a log2 ratio of at least `up`, or at most `down`.
  double up = 1;
  double down = -1;
};

/// What the cut-offs make of one column of ratios.
struct Changes {
  double centre = 0;  ///< What a change is measured from: the mean, or 0 with fixed cut-offs.
  double lower = 0;
  double upper = 0;
  Indices changed;  ///< Rows beyond a cut-off, ascending.
  Indices absent;   ///< Rows without a finite ratio, which take no part in anything.
};

/// For each column of genes-by-columns log2 `ratios`. No column's result depends on another.
std::vector<Changes> find_changes(const MatrixView& ratios, const Cutoff& cutoff);

}  // namespace eigenpath
