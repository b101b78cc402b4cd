#include "core/prepare/counts.hpp"
#include "core/prepare/genes.hpp"
#include "core/prepare/scale.hpp"
#include "wasm/convert.hpp"

namespace eigenpath {

EMSCRIPTEN_BINDINGS(prepare) {
  using emscripten::function;
  using emscripten::value_object;

  value_object<Survey>("Survey")
      .field("minimum", &Survey::minimum)
      .field("maximum", &Survey::maximum)
      .field("zeros", &Survey::zeros)
      .field("negatives", &Survey::negatives)
      .field("whole", &Survey::whole)
      .field("aboveHundred", &Survey::above_hundred)
      .field("present", &Survey::present)
      .field("belowOne", &Survey::below_one)
      .field("sums", &Survey::sums);
  emscripten::register_type<std::vector<Survey>>("Survey[]");
  register_names<Scale>(
      {"logs", "log-ratios", "ratios", "linear", "per-million", "counts", "unclear"});
  value_object<ScaleReport>("ScaleReport")
      .field("scale", &ScaleReport::scale)
      .field("total", &ScaleReport::total)
      .field("odd", &ScaleReport::odd);
  function(
      "surveyValues",
      +[](const Matrix& values, const Indices& columns) { return survey_values(values, columns); });
  function("recogniseScale", &recognise_scale);

  value_object<ExpressionFilter>("ExpressionFilter")
      .field("columns", &ExpressionFilter::columns)
      .field("librarySizes", &ExpressionFilter::library_sizes)
      .field("smallestGroup", &ExpressionFilter::smallest_group);
  value_object<Libraries>("Libraries")
      .field("sizes", &Libraries::sizes)
      .field("upperQuartiles", &Libraries::upper_quartiles)
      .field("rootSums", &Libraries::root_sums);
  function(
      "filterByExpression", +[](const Matrix& counts, const ExpressionFilter& filter) {
        return filter_by_expression(counts, filter);
      });
  function("measureLibraries", +[](const Matrix& counts) { return measure_libraries(counts); });
  function("chooseTmmReference", &choose_tmm_reference);
  function(
      "tmmFactors", +[](const Matrix& counts, const Vector& reference) {
        return tmm_factors(counts, reference);
      });
  function("effectiveLibrarySizes", &effective_library_sizes);

  register_names<Transform>({"none", "log2", "log2-plus-one", "log-cpm"});
  emscripten::register_optional<Matrix>();
  value_object<Recipe>("Recipe")
      .field("columns", &Recipe::columns)
      .field("transform", &Recipe::transform)
      .field("librarySizes", &Recipe::library_sizes)
      .field("ranks", &Recipe::ranks)
      .field("blocks", &Recipe::blocks)
      .field("covariates", &Recipe::covariates);
  function("countFittedTerms", &count_fitted_terms);
  value_object<GeneSummaries>("GeneSummaries")
      .field("means", &GeneSummaries::means)
      .field("absent", &GeneSummaries::absent)
      .field("constant", &GeneSummaries::constant);
  function(
      "transformRows",
      +[](const Matrix& rows, const Recipe& recipe) { return transform_rows(rows, recipe); });
  function(
      "summariseGenes",
      +[](const Matrix& rows, const Recipe& recipe) { return summarise_genes(rows, recipe); });
  function(
      "standardise",
      +[](const Matrix& rows, const Recipe& recipe) { return standardise(rows, recipe); });
}

}  // namespace eigenpath
