#pragma once

#include <functional>
#include <variant>

#include "core/enrich/ranking.hpp"
#include "core/enrich/walk.hpp"

namespace eigenpath {

/// The sets' enrichment scores under each draw. All sets share a draw, and a draw depends on
/// nothing but its number and the seed.
class NullScores {
 public:
  /// Ranks anew under each draw of labels. `plan` must be for the ranker's units and null.
  NullScores(GeneRanker ranker, GeneSets sets, const WalkOptions& options, const Resampling& plan);

  /// Deals the values of `metric` to the genes at random, which ignores their correlation.
  NullScores(const VectorView& metric, GeneSets sets, const WalkOptions& options,
             const Resampling& plan);

  [[nodiscard]] GeneRanker& ranker() { return std::get<GeneRanker>(source_); }

  void for_each(Range draws, const std::function<void(const Vector&)>& visit) const;

 private:
  Walker walker_;
  Resampling plan_;
  std::variant<GeneRanker, RankedList> source_;
};

}  // namespace eigenpath
