#pragma once

#include <cstdint>

#include "core/matrix.hpp"

namespace eigenpath {

enum class CutoffKind : std::uint8_t { sigma, fixed };

/// When a gene counts as changed. Beltrame et al. (2009) name a 2-sigma interval and no more, so
/// the details are ours.
struct Cutoff {
  CutoffKind kind = CutoffKind::sigma;
  /// `sigma`: more than this many standard deviations (divisor n - 1) from the sample's mean.
  double sigmas = 2;
  /// `fixed`: a log2 ratio of at least `up`, or at most `down`.
  double up = 1;
  double down = -1;
};

/// What the cut-offs make of one sample's ratios.
struct Changes {
  double centre = 0;  ///< What a change is measured from: the mean, or 0 with fixed cut-offs.
  double lower = 0;
  double upper = 0;
  Indices changed;  ///< Genes beyond a cut-off, ascending.
  Indices absent;   ///< Genes without a finite ratio, which take no part in anything.
};

/// `ratios` are one sample's, as log2, for every gene.
Changes find_changes(std::span<const double> ratios, const Cutoff& cutoff);

}  // namespace eigenpath
