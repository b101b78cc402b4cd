#pragma once

#include "core/matrix.hpp"

namespace eigenpath {

struct ExpressionFilter {
  Indices columns;       ///< The samples that take part.
  Vector library_sizes;  ///< Their totals over all genes.
  int smallest_group = 1;
};

/// 1 for each row of genes-by-samples `counts` that edgeR's `filterByExpr` keeps (Chen, Lun and
/// Smyth 2016), otherwise 0. A missing count is not expressed.
Indices filter_by_expression(const MatrixView& counts, const ExpressionFilter& filter);

/// What TMM needs of each sample to choose its reference.
struct Libraries {
  Vector sizes;
  Vector upper_quartiles;
  Vector root_sums;
};

/// `counts` is all kept genes by any of the samples. Missing counts are left out.
Libraries measure_libraries(const MatrixView& counts);

/// The sample that the others are compared with, as in edgeR's `calcNormFactors`.
int choose_tmm_reference(const Libraries& libraries);

/// The trimmed mean of M values (Robinson and Oshlack 2010) of each column of `counts` against
/// `reference`, not yet scaled to a geometric mean of 1.
Vector tmm_factors(const MatrixView& counts, const Vector& reference);

/// Library sizes times their factors, once those have a geometric mean of 1.
Vector effective_library_sizes(const Vector& sizes, const Vector& factors);

/// Each gene's mean count once every sample is brought to the mean of `library_sizes`: a TMM
/// reference that is no one sample. Missing counts are left out.
Vector pool_counts(const MatrixView& counts, const Vector& library_sizes);

/// One sample's effective library size by TMM against a pooled `profile`. It depends on no other
/// sample. Genes that the sample lacks are taken to hold the share that they have in the profile.
double size_against_profile(const Vector& counts, const Vector& profile);

}  // namespace eigenpath
