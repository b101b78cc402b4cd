#include "core/enrich/significance.hpp"
#include "core/prepare/genes.hpp"
#include "wasm/convert.hpp"
#include "wasm/held.hpp"

namespace eigenpath {

using emscripten::function;
using emscripten::register_type;
using emscripten::value_object;

EMSCRIPTEN_BINDINGS(gsea_scores) {
  register_names<RankMetric>({"signal-to-noise", "unfloored", "t"});
  value_object<GeneRanking>("GeneRanking")
      .field("metric", &GeneRanking::metric)
      .field("floored", &GeneRanking::floored);
  function(
      "rankGenes",
      +[](const Matrix& rows, const Recipe& recipe, const Design& design, RankMetric metric) {
        return rank_genes(transform_rows(rows, recipe), design, metric);
      });

  register_names<WalkForm>({"2005", "2003"});
  value_object<WalkOptions>("WalkOptions")
      .field("form", &WalkOptions::form)
      .field("power", &WalkOptions::power)
      .field("absolute", &WalkOptions::absolute);
  value_object<RankedList>("RankedList")
      .field("genes", &RankedList::genes)
      .field("metric", &RankedList::metric);
  value_object<Walks>("Walks")
      .field("list", &Walks::list)
      .field("es", &Walks::es)
      .field("leading", &Walks::leading)
      .field("positions", &Walks::positions)
      .field("before", &Walks::before)
      .field("after", &Walks::after);
  function(
      "traceWalks", +[](const Vector& metric, const GeneSets& sets, const WalkOptions& options) {
        return trace_walks(metric, sets, options);
      });
}

EMSCRIPTEN_BINDINGS(gsea_null) {
  function(
      "planLabelNull", +[](const Design& design, int wanted, std::uint32_t seed) {
        const GeneRanker ranker(0, design, RankMetric::t);
        return plan_resampling(ranker.units(), ranker.null(), wanted, seed);
      });
  function(
      "holdLabelNull", +[](int genes, const Design& design, RankMetric metric, const GeneSets& sets,
                           const WalkOptions& options, const Resampling& plan) {
        held_object().emplace<NullScores>(GeneRanker(genes, design, metric), sets, options, plan);
      });
  function(
      "loadLabelNull", +[](int first, const Matrix& rows, const Recipe& recipe) {
        held<NullScores>().ranker().load(first, transform_rows(rows, recipe));
      });
  function(
      "holdGeneNull", +[](const Vector& metric, const GeneSets& sets, const WalkOptions& options,
                          const Resampling& plan) {
        held_object().emplace<NullScores>(metric, sets, options, plan);
      });

  value_object<NullSurvey>("NullSurvey")
      .field("ups", &NullSurvey::ups)
      .field("upSums", &NullSurvey::up_sums)
      .field("downSums", &NullSurvey::down_sums)
      .field("extreme", &NullSurvey::extreme);
  register_type<std::vector<NullSurvey>>("NullSurvey[]");
  value_object<SurveyPart>("SurveyPart")
      .field("survey", &SurveyPart::survey)
      .field("scores", &SurveyPart::scores);
  function(
      "surveyNull", +[](Range draws, const Vector& es, bool keep) {
        return survey_null(held<NullScores>(), draws, es, keep);
      });
  value_object<NullBaseline>("NullBaseline")
      .field("upMeans", &NullBaseline::up_means)
      .field("downMeans", &NullBaseline::down_means)
      .field("nes", &NullBaseline::nes)
      .field("p", &NullBaseline::p)
      .field("shrinkage", &NullBaseline::shrinkage);
  function("poolSurveys", &pool_surveys);

  value_object<NullTally>("NullTally")
      .field("shares", &NullTally::shares)
      .field("highest", &NullTally::highest)
      .field("lowest", &NullTally::lowest);
  register_type<std::vector<NullTally>>("NullTally[]");
  function(
      "tallyNull", +[](Range draws, const NullBaseline& baseline) {
        return tally_null(held<NullScores>(), draws, baseline);
      });
  function(
      "tallyNullScores", +[](const Matrix& scores, const NullBaseline& baseline) {
        return tally_scores(scores, baseline);
      });
  value_object<Significance>("Significance")
      .field("nes", &Significance::nes)
      .field("p", &Significance::p)
      .field("q", &Significance::q)
      .field("pFwer", &Significance::p_fwer)
      .field("pFwerBoth", &Significance::p_fwer_both);
  function("judgeEnrichment", &judge_scores);
}

}  // namespace eigenpath
