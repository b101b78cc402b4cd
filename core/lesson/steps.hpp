#pragma once

#include <cstdint>

#include "core/infer/design.hpp"

/// Steps that the analyses take in bulk and keep no record of, laid open for the lessons.
namespace eigenpath {

struct MetageneSplit {
  Matrix fit;       ///< Weight times activity times the singular value: the rank-one approximation.
  Matrix residual;  ///< What it leaves.
};

/// `values` is a set's standardised genes by samples, and `weights` has unit norm.
MetageneSplit split_metagene(const MatrixView& values, const Vector& weights);

struct Shuffles {
  Matrix labels;     ///< Shuffles by samples: the group that each is moved to.
  Matrix strengths;  ///< Sets by shuffles: |t|.
  Vector maxima;     ///< For each shuffle, the largest over the sets.
};

/// The very relabellings that the classical test of `scores` draws with this count and seed.
/// The design is of two groups, and each sample is its own subject.
Shuffles trace_shuffles(const MatrixView& scores, const Design& design, int count,
                        std::uint32_t seed);

/// How often each row of `values` is drawn in one bootstrap replicate of its columns' tree.
Indices trace_replicate(const MatrixView& values, int replicate, std::uint32_t seed);

}  // namespace eigenpath
