#pragma once

#include "core/matrix.hpp"

namespace eigenpath {

// No value given to these may be NaN. All take linear time on long vectors, unless a few values
// lie millions of times further out than the rest.

/// Positions from the smallest value up; ties keep their order.
Indices ascending_order(const VectorView& values);

/// Positions from the largest value down; ties keep their order.
Indices descending_order(const VectorView& values);

struct TiedOrder {
  Indices order;            ///< As `ascending_order`.
  std::vector<Range> ties;  ///< For each place in it, the places that hold the same value.
};

TiedOrder order_with_ties(const VectorView& values);

/// For each value, the places from 0 that it and its equals take in ascending order. Its lowest
/// rank is `begin + 1`, and its average rank `(begin + end + 1) / 2`.
std::vector<Range> tied_places(const VectorView& values);

/// Ranks from 1, with ties averaged.
Vector average_ranks(const VectorView& values);

}  // namespace eigenpath
