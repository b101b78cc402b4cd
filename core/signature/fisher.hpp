#pragma once

#include <cstdint>

#include "core/matrix.hpp"
#include "core/signature/changes.hpp"
#include "core/signature/hypergeometric.hpp"

namespace eigenpath {

/// How a set gets its sign. A tie is positive.
enum class SignRule : std::uint8_t {
  sum,       ///< That of its changed members' summed changes.
  relative,  ///< Their mean minus that of the changed genes outside the set.
};

struct FisherOptions {
  Cutoff cutoff;
  SignRule sign = SignRule::sum;
  /// A set is called where its adjusted p is at most this.
  double alpha = 0.05;
  /// A set with fewer ratios in a sample is not tested there.
  int min_size = 3;
};

/// What one sample's signature rests on.
struct FisherSummary {
  int measured = 0;  ///< Genes that have a ratio: the universe.
  int up = 0;
  int down = 0;
  double lower = 0;  ///< The cut-offs, as log2 ratios.
  double upper = 0;
  int tested = 0;
  int calls = 0;
  int best = -1;  ///< The first set with the smallest p, if any was tested.
};

struct FisherSignatures {
  Matrix pef;   ///< Samples by sets: -log10(q) with its sign, or missing where not tested.
  Matrix sbef;  ///< That sign where q <= alpha, otherwise 0.
  std::vector<FisherSummary> samples;
  Indices called;  ///< Each sample's sets with an sBEF of 1 or -1; then what is behind each.
  Indices called_size;
  Indices called_up;
  Indices called_down;
  Vector called_log10_p;
};

/// The genes behind one set's test in one sample.
struct Evidence {
  Indices states;       ///< For each member: 1 up, -1 down, 0 unchanged or without a ratio.
  int size = 0;         ///< Members that have a ratio.
  double expected = 0;  ///< How many of them chance would change.
  double log10_p = 0;
};

/// Pathway signatures (Beltrame et al. 2009): in each sample, an exact test of each set's changed
/// genes, up and down together, adjusted over the tested sets by Benjamini and Hochberg's rule.
/// The paper leaves the table and the sign rule open, so they are ours.
class FisherTest {
 public:
  /// The members of `sets` are positions among all `genes` measured, each at most once a set.
  FisherTest(const GeneSets& sets, int genes, const FisherOptions& options);

  /// `ratios` is samples by genes, as log2. One that is not finite takes no part, and no sample's
  /// result depends on another's.
  [[nodiscard]] FisherSignatures test(const MatrixView& ratios) const;

 private:
  struct Tally;

  void count(std::span<const double> ratios, const Changes& changes, Tally& tally) const;
  void fill_tables(Tally& tally) const;
  FisherSummary judge(Tally& tally, Index sample, FisherSignatures& result) const;

  FisherOptions options_;
  Indices sizes_;
  int largest_ = 0;
  GeneSets sets_of_gene_;  ///< The index from each gene to the sets that hold it.
  Hypergeometric exact_;
  Vector log_ranks_;
};

/// `ratios` are one sample's, for all genes.
Evidence explain_call(const Vector& ratios, const Indices& members, const Cutoff& cutoff);

}  // namespace eigenpath
