#include "core/table/assembly.hpp"

#include <algorithm>
#include <utility>

namespace eigenpath {
namespace {

constexpr const char* outside = "A value lies outside the matrix that the file declares.";

bool all_below(const Indices& targets, Index count) {
  return std::ranges::all_of(targets, [count](int target) { return target < count; });
}

}  // namespace

Assembly::Assembly(int rows, int columns) {
  require_addressable(rows, columns);
  sums_.setZero(rows, columns);
}

void Assembly::place(Placement placement) {
  require(all_below(placement.rows, sums_.rows()) && all_below(placement.columns, sums_.cols()),
          "A placement names an unknown row or column.");
  placement_ = std::move(placement);
}

void Assembly::add_block(const MatrixView& block, int first) {
  for (Index i = 0; i < block.rows(); ++i) {
    for (Index j = 0; j < block.cols(); ++j) require(add(first + i, j, block(i, j)), outside);
  }
}

void Assembly::add_sparse(const SparseSlice& slice) {
  const auto& [starts, first, positions, values] = slice;
  require(!starts.empty() && starts.front() == 0 && std::ranges::is_sorted(starts) &&
              starts.back() == values.size() && std::ssize(positions) == values.size(),
          "The sparse matrix's offsets do not cover its values.");
  for (Index i = 0; i + 1 < std::ssize(starts); ++i) {
    for (int entry = starts[i]; entry < starts[i + 1]; ++entry)
      require(add(first + i, positions[entry], values[entry]), outside);
  }
}

void Assembly::divide(const VectorView& sizes) {
  require(sizes.size() == sums_.cols(), "Each column needs a size.");
  sums_.array().rowwise() /= sizes.transpose().array();
}

Matrix Assembly::rows(Range range) const {
  require(range.within(sums_.rows()), "The rows lie outside the matrix.");
  return sums_.middleRows(range.begin, range.size());
}

}  // namespace eigenpath
