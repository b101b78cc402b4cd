#include "core/score/quality.hpp"
#include "wasm/convert.hpp"

namespace eigenpath {

EMSCRIPTEN_BINDINGS(quality) {
  using emscripten::function;

  function(
      "columnQuantiles", +[](const Matrix& values, const Vector& probabilities) {
        return column_quantiles(values, probabilities);
      });
  function("rowSquares", +[](const Matrix& values) { return row_squares(values); });
  emscripten::value_object<Components>("Components")
      .field("coordinates", &Components::coordinates)
      .field("shares", &Components::shares);
  function(
      "principalComponents",
      +[](const Matrix& values, int count) { return principal_components(values, count); });
}

}  // namespace eigenpath
