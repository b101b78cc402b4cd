#include "core/lesson/steps.hpp"
#include "wasm/convert.hpp"

namespace eigenpath {

EMSCRIPTEN_BINDINGS(lesson) {
  using emscripten::function;
  using emscripten::value_object;

  value_object<MetageneSplit>("MetageneSplit")
      .field("fit", &MetageneSplit::fit)
      .field("residual", &MetageneSplit::residual);
  function(
      "splitMetagene",
      +[](const Matrix& values, const Vector& weights) { return split_metagene(values, weights); });

  value_object<Shuffles>("Shuffles")
      .field("labels", &Shuffles::labels)
      .field("strengths", &Shuffles::strengths)
      .field("maxima", &Shuffles::maxima);
  function(
      "traceShuffles",
      +[](const Matrix& scores, const Design& design, int count, std::uint32_t seed) {
        return trace_shuffles(scores, design, count, seed);
      });
  function(
      "traceReplicate", +[](const Matrix& values, int replicate, std::uint32_t seed) {
        return trace_replicate(values, replicate, seed);
      });
}

}  // namespace eigenpath
