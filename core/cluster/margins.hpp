#pragma once

#include "core/cluster/profiles.hpp"

namespace eigenpath {

using PairRow = Eigen::Ref<Eigen::ArrayXd>;

/// Each item's weighted totals over the features that it shares with each pattern of gaps. They
/// turn a pair's sum of differences into its distance.
class PairMargins {
 public:
  /// Leaves `sums` and `squares` at zero, for the caller to fill if its distance needs them.
  PairMargins(const Profiles& profiles, const FeatureWeights& weights);

  /// Fills `sums` and `squares` from the profiles' values.
  void add_values();

  /// For `item` and each later one, the squares of both over the features that they share.
  void add_squares(int item, PairRow pairs) const;

  /// Turns the sums of differences between `item` and each later one into distances. Returns by how
  /// much this can magnify a relative error. Not for Jaccard.
  [[nodiscard]] double finish(int item, PairRow pairs) const;

  Indices pattern;  ///< Of each item, in the order in which the pairs will come.
  Matrix weighted;  ///< Patterns by features: the weights, and 0 for gaps.
  Matrix sums;      ///< Patterns by items.
  Matrix squares;   ///< Patterns by items.

 private:
  [[nodiscard]] double correlate(int item, PairRow pairs) const;

  const Profiles* profiles_;
  bool complete_;
  double total_;
  /// Patterns by patterns: the weight of the features that both have.
  Matrix shared_;
};

}  // namespace eigenpath
