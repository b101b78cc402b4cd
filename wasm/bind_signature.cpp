#include "core/prepare/genes.hpp"
#include "core/signature/fisher.hpp"
#include "wasm/convert.hpp"

namespace eigenpath {

EMSCRIPTEN_BINDINGS(signature) {
  emscripten::function(
      "ratiosToControls", +[](const Matrix& rows, const Recipe& recipe, const Indices& treated,
                              const Indices& controls) {
        return ratios_to_controls(transform_rows(rows, recipe), treated, controls);
      });
  emscripten::value_object<Signature>("Signature")
      .field("pef", &Signature::pef)
      .field("sbef", &Signature::sbef)
      .field("genesUp", &Signature::genes_up)
      .field("genesDown", &Signature::genes_down)
      .field("measured", &Signature::measured)
      .field("changed", &Signature::changed);
  emscripten::function("fisherSignature", &fisher_signature);
}

}  // namespace eigenpath
