#pragma once

// What lets scores of different methods be read side by side.

#include "core/matrix.hpp"

namespace eigenpath {

/// Each row centred and scaled to unit norm, as PLAGE's scores are. A constant row becomes zeros.
Matrix relative_rows(const MatrixView& values);

/// Pearson's correlation of each row with `scores`; 0 where either is constant.
Vector correlate_rows(const MatrixView& values, const VectorView& scores);

struct Agreement {
  /// Methods by sets: 1 for the statistic furthest from 0. Ties share their best rank.
  Matrix ranks;
  /// Methods by methods: Spearman's correlation of those ranks over the sets that both have, or
  /// missing if either has fewer than two different ones there.
  Matrix correlations;
};

/// `statistics` is methods by sets, and missing where a method did not test a set.
Agreement measure_agreement(const MatrixView& statistics);

}  // namespace eigenpath
