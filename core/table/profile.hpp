#pragma once

#include "core/matrix.hpp"

namespace eigenpath {

/// Enough about a table to choose among its columns, or to tell that two tables differ in kind.
/// Missing values are passed over.
struct Profile {
  Vector sums;  ///< Of each column.
  double maximum = -std::numeric_limits<double>::infinity();
  bool counts = true;  ///< Whether all values are whole and none is negative.
};

/// The profile of some earlier rows, extended by `rows`. Start with empty `sums`.
Profile extend_profile(Profile profile, const MatrixView& rows);

}  // namespace eigenpath
