#include "core/enrich/null_scores.hpp"

#include <algorithm>
#include <utility>

#include "core/random.hpp"

namespace eigenpath {
namespace {

/// The draws that share one pass over the expression.
constexpr int batch = 32;

constexpr std::uint32_t gene_stream = 2005;

}  // namespace

NullScores::NullScores(GeneRanker ranker, GeneSets sets, const WalkOptions& options,
                       const Resampling& plan)
    : walker_(std::move(sets), ranker.genes(), options), plan_(plan), source_(std::move(ranker)) {}

NullScores::NullScores(const VectorView& metric, GeneSets sets, const WalkOptions& options,
                       const Resampling& plan)
    : walker_(std::move(sets), metric.size(), options),
      plan_(plan),
      source_(sort_genes(metric, options)) {}

void NullScores::for_each(Range draws, const std::function<void(const Vector&)>& visit) const {
  require(draws.within(plan_.draws), "The range of draws is outside the plan.");
  if (const auto* observed = std::get_if<RankedList>(&source_)) {
    for (int draw = draws.begin; draw < draws.end; ++draw) {
      RankedList list = *observed;
      Random(plan_.seed, gene_stream, draw).shuffle(std::span(list.genes));
      visit(walker_.score(list));
    }
    return;
  }
  const auto& ranker = std::get<GeneRanker>(source_);
  for (int first = draws.begin; first < draws.end; first += batch) {
    const Range some{.begin = first, .end = std::min(first + batch, draws.end)};
    const Matrix metrics = ranker.rank(make_draws(ranker.units(), plan_, some));
    for (const auto metric : metrics.rowwise()) {
      visit(walker_.score(sort_genes(metric.transpose(), walker_.options())));
    }
  }
}

}  // namespace eigenpath
