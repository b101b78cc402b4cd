#pragma once

#include "core/matrix.hpp"

namespace eigenpath {

/// Where the values of one stored matrix go.
struct Placement {
  Indices rows;     ///< The row for each stored gene, or -1 to leave it out.
  Indices columns;  ///< The column for each stored sample or cell, or -1 to leave it out.
  /// Whether the stored matrix's first axis is genes. The other one is its second axis.
  bool genes_first = true;
};

/// A stretch of the entries of a compressed sparse matrix.
struct SparseSlice {
  /// The entries at position `first + i` of the first axis are `starts[i]` up to `starts[i + 1]`.
  Indices starts;
  int first = 0;
  Indices positions;  ///< Along the second axis.
  Vector values;
};

/// Builds a genes-by-samples matrix by adding stored values where a `Placement` says. That merges
/// tables, transposes them, and sums cells to pseudobulk without a dense matrix of the cells.
/// A missing value makes its sum missing.
class Assembly {
 public:
  Assembly(int rows, int columns);

  /// Says where the values that follow go.
  void place(Placement placement);

  /// Adds the value at two stored positions. Returns false if they lie outside the placement.
  bool add(Index first, Index second, double value) {
    const Index gene = placement_.genes_first ? first : second;
    const Index cell = placement_.genes_first ? second : first;
    if (gene < 0 || gene >= std::ssize(placement_.rows)) return false;
    if (cell < 0 || cell >= std::ssize(placement_.columns)) return false;
    const int row = placement_.rows[gene];
    const int column = placement_.columns[cell];
    if (row >= 0 && column >= 0) sums_(row, column) += value;
    return true;
  }

  /// Adds a block that starts at position `first` of the first axis.
  void add_block(const MatrixView& block, int first);

  void add_sparse(const SparseSlice& slice);

  /// Divides each column by its entry of `sizes`, which turns sums into means.
  void divide(const VectorView& sizes);

  [[nodiscard]] Matrix rows(Range range) const;

 private:
  Matrix sums_;
  Placement placement_;
};

}  // namespace eigenpath
