#pragma once

#include "core/prepare/genes.hpp"

namespace eigenpath {

/// How a cohort's values were brought to standardised genes, frozen for samples to come.
struct Levels {
  Transform transform = Transform::none;
  double floor = 0;  ///< For `log2`: smaller values are raised to it.
  Vector profile;    ///< For `log_cpm`: the pooled counts that a sample is normalised against.
  double depth = 0;  ///< For `log_cpm`: the cohort's mean effective library size.
  Vector means;
  Vector deviations;
  Indices gaps;  ///< 1 for a gene whose missing values took its mean in the cohort.
};

/// The levels of some genes under a recipe with no ranks, blocks or covariates. `floor` and
/// `profile` are left to the caller.
Levels measure_levels(const MatrixView& rows, const Recipe& recipe);

/// What shows whether a sample was measured as the cohort was. `spread` and `correlation` leave out
/// the 2% of genes that differ most from the cohort.
struct Traits {
  double coverage = 0;     ///< The share of the model's genes that have a value.
  double whole = 0;        ///< The share of its non-zero values that are integers.
  double depth = 1;        ///< For counts, its effective library size over the cohort's.
  int raised = 0;          ///< Values below the least that the transform takes.
  double shift = 0;        ///< The median difference from the genes' means.
  double spread = 1;       ///< Its standard deviation over genes, against a cohort sample's.
  double correlation = 0;  ///< With the genes' means.
  double distance = 0;     ///< The median size of its standardised values.
};

struct Levelled {
  Vector values;  ///< Standardised by the cohort's means and deviations; NaN where missing.
  Traits traits;
};

/// Normalises one sample as the cohort was. `sample` has the file's value for each gene, or NaN.
Levelled apply_levels(const Vector& sample, const Levels& levels);

}  // namespace eigenpath
