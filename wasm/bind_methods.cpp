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

/// A scorer, and the samples by genes that it is to score next.
struct HeldSamples {
  SampleScorer scorer;
  Matrix samples;
};

void load_samples(int first, const Matrix& rows, const Indices& columns) {
  Matrix& samples = held<HeldSamples>().samples;
  require(0 <= first && first <= samples.cols() - rows.rows(), "The rows are not the held genes.");
  require_addressable(std::ssize(columns), samples.cols());
  if (first == 0) samples.resize(std::ssize(columns), Eigen::NoChange);
  require(samples.rows() == std::ssize(columns), "The rows are of other samples.");
  for (Index j = 0; j < samples.rows(); ++j) {
    require(0 <= columns[j] && columns[j] < rows.cols(), "A chosen sample is not in the matrix.");
  }
  // Bands of rows stay in the cache while their columns are read.
  constexpr Index band = 32;
  for (Index i = 0; i < rows.rows(); i += band) {
    const Index count = std::min(band, rows.rows() - i);
    for (Index j = 0; j < samples.rows(); ++j)
      samples.row(j).segment(first + i, count) = rows.col(columns[j]).segment(i, count);
  }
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
        held_object() = HeldSamples{.scorer = {sets, genes, kind}, .samples = Matrix(0, genes)};
      });
  emscripten::value_object<SampleScores>("SampleScores")
      .field("scores", &SampleScores::scores)
      .field("lowest", &SampleScores::lowest)
      .field("highest", &SampleScores::highest);
  function("loadSamples", &load_samples);
  function(
      "scoreSamples", +[] {
        const auto& [scorer, samples] = held<HeldSamples>();
        return scorer.score(samples);
      });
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
