#include "core/prepare/genes.hpp"
#include "core/score/plage.hpp"
#include "wasm/convert.hpp"
#include "wasm/held.hpp"

namespace eigenpath {
namespace {

void hold_genes(int genes, int samples) {
  require_addressable(genes, samples);
  held_object().emplace<Matrix>(genes, samples);
}

void load_genes(int first, const Matrix& rows, const Recipe& recipe) {
  auto& genes = held<Matrix>();
  require(0 <= first && first <= genes.rows() - rows.rows() &&
              std::ssize(recipe.columns) == genes.cols(),
          "The rows do not fit the held matrix.");
  genes.middleRows(first, rows.rows()) = standardise(rows, recipe);
}

}  // namespace

EMSCRIPTEN_BINDINGS(score) {
  using emscripten::function;
  using emscripten::value_object;

  function("release", +[] { held_object().reset(); });
  function("holdGenes", &hold_genes);
  function("loadGenes", &load_genes);

  value_object<GeneSets>("GeneSets")
      .field("starts", &GeneSets::starts)
      .field("members", &GeneSets::members);
  value_object<PlageOptions>("PlageOptions").field("blocks", &PlageOptions::blocks);
  value_object<PlageResult>("PlageResult")
      .field("scores", &PlageResult::scores)
      .field("weights", &PlageResult::weights)
      .field("varianceExplained", &PlageResult::variance_explained)
      .field("noiseBaseline", &PlageResult::noise_baseline)
      .field("coherence", &PlageResult::coherence)
      .field("unstable", &PlageResult::unstable)
      .field("outlier", &PlageResult::outlier);
  function(
      "scorePlage", +[](const GeneSets& sets, const PlageOptions& options) {
        return score_plage(held<Matrix>(), sets, options);
      });
}

}  // namespace eigenpath
