#pragma once

#include <cstdint>
#include <optional>

#include "core/matrix.hpp"

namespace eigenpath {

enum class Transform : std::uint8_t {
  none,
  log2,
  log2_plus_one,  ///< log2(max(x, 0) + 1): zeros are measurements, never missing.
  log_cpm,        ///< edgeR's, with a prior count of 2.
};

/// How a row of the file becomes a gene's values. It is applied wherever rows are needed, so no
/// second copy of the whole matrix is ever held.
struct Recipe {
  Indices columns;  ///< The samples that take part, in order.
  Transform transform = Transform::none;
  Vector library_sizes;  ///< Effective sizes of those samples, for `log_cpm`.
  bool ranks = false;    ///< Rank each gene across samples, which tames an outlying sample.
  /// Empty, or a block number for each sample. Genes are centred within blocks, so that
  /// differences between donors do not capture the first component.
  Indices blocks;
  /// Terms by samples, such as batches, that are then regressed out for the same reason.
  std::optional<Matrix>
      covariates{};  // NOLINT(readability-redundant-member-init): may be left out.
};

/// The recipe's columns of `rows`, transformed. Missing values stay missing.
Matrix transform_rows(const MatrixView& rows, const Recipe& recipe);

/// The degrees of freedom that centring takes from a gene: 1, or more with blocks or covariates.
int count_fitted_terms(const Recipe& recipe);

struct GeneSummaries {
  Vector means;      ///< After the transform, over the values present.
  Indices absent;    ///< Missing values in each row.
  Indices constant;  ///< 1 where the standard deviation is below 1e-10.
};

GeneSummaries summarise_genes(const MatrixView& rows, const Recipe& recipe);

/// Each row through the whole recipe, to mean 0 and standard deviation 1 (divisor n - 1).
/// Missing values take the gene's mean, and a constant row becomes zeros.
Matrix standardise(const MatrixView& rows, const Recipe& recipe);

}  // namespace eigenpath
