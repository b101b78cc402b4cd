#pragma once

#include "core/matrix.hpp"

namespace eigenpath {

/// Positions from the smallest value up; ties keep their order. No value may be NaN.
Indices ascending_order(const VectorView& values);

/// Ranks from 1, with ties averaged. No value may be NaN.
Vector average_ranks(const VectorView& values);

}  // namespace eigenpath
