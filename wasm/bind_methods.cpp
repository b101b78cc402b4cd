#include "core/prepare/genes.hpp"
#include "core/score/kernel.hpp"
#include "core/score/relative.hpp"
#include "core/score/sample_scores.hpp"
#include "core/score/zscore.hpp"
#include "wasm/convert.hpp"
#include "wasm/held.hpp"

namespace eigenpath {
namespace {

/// The recipe's columns and transform alone, with the gene's mean for a missing value.
Matrix plain_values(const Matrix& rows, const Recipe& recipe) {
  Matrix values = transform_rows(rows, recipe);
  if (!values.hasNaN()) return values;
  const Vector means = summarise_genes(rows, recipe).means;
  return values.array().isNaN().select(means.replicate(1, values.cols()), values);
}

}  // namespace

EMSCRIPTEN_BINDINGS(methods) {
  using emscripten::function;

  function("scoreZ", +[](const GeneSets& sets) { return score_z(held<Matrix>(), sets); });

  register_names<Kernel>({"gaussian", "poisson", "none"});
  function("plainValues", &plain_values);
  function(
      "kernelLevels", +[](const Matrix& rows, const Recipe& recipe, Kernel kernel) {
        return kernel_levels(plain_values(rows, recipe), kernel);
      });

  register_names<RankScore>({"ssgsea", "singscore", "gsva-sum", "gsva-extreme", "gsva-distance"});
  function(
      "holdScorer", +[](const GeneSets& sets, int genes, RankScore kind) {
        held_object().emplace<SampleScorer>(sets, genes, kind);
      });
  emscripten::value_object<SampleScores>("SampleScores")
      .field("scores", &SampleScores::scores)
      .field("lowest", &SampleScores::lowest)
      .field("highest", &SampleScores::highest);
  function(
      "scoreSamples", +[](const Matrix& samples) { return held<SampleScorer>().score(samples); });
  function(
      "divideScores",
      +[](const Matrix& scores, double divisor) -> Matrix { return scores / divisor; });
  function(
      "subtractScores", +[](const Matrix& up, const Matrix& down) -> Matrix {
        require(up.rows() == down.rows() && up.cols() == down.cols(), "The halves do not match.");
        return up - down;
      });

  function("relativeRows", +[](const Matrix& values) { return relative_rows(values); });
  function(
      "correlateRows",
      +[](const Matrix& values, const Vector& scores) { return correlate_rows(values, scores); });
  emscripten::value_object<Agreement>("Agreement")
      .field("ranks", &Agreement::ranks)
      .field("correlations", &Agreement::correlations);
  function(
      "measureAgreement", +[](const Matrix& statistics) { return measure_agreement(statistics); });
}

}  // namespace eigenpath
