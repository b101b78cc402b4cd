#include "core/prepare/genes.hpp"
#include "core/signature/fingerprint.hpp"
#include "core/signature/fisher.hpp"
#include "core/signature/ratios.hpp"
#include "wasm/convert.hpp"
#include "wasm/held.hpp"

namespace eigenpath {

EMSCRIPTEN_BINDINGS(signature) {
  using emscripten::function;
  using emscripten::value_object;

  register_names<Average>({"mean", "median"});
  value_object<Contrasts>("Contrasts")
      .field("treated", &Contrasts::treated)
      .field("baseline", &Contrasts::baseline)
      .field("controls", &Contrasts::controls)
      .field("average", &Contrasts::average);
  function(
      "ratiosToControls",
      +[](const Matrix& rows, const Recipe& recipe, const Contrasts& contrasts) {
        return ratios_to_controls(transform_rows(rows, recipe), contrasts);
      });
  register_names<RatioScale>({"log2", "log10", "plain", "signed"});
  value_object<LogRatios>("LogRatios")
      .field("values", &LogRatios::values)
      .field("impossible", &LogRatios::impossible);
  function(
      "toLog2Ratios", +[](const Matrix& ratios, const Indices& columns, RatioScale scale) {
        return to_log2_ratios(ratios, columns, scale);
      });
  function(
      "log2RatiosBySample", +[](const Matrix& ratios, const Indices& columns, RatioScale scale) {
        return Matrix(to_log2_ratios(ratios, columns, scale).values.transpose());
      });

  register_names<CutoffKind>({"sigma", "fixed"});
  register_names<SignRule>({"sum", "relative"});
  value_object<Cutoff>("Cutoff")
      .field("kind", &Cutoff::kind)
      .field("sigmas", &Cutoff::sigmas)
      .field("up", &Cutoff::up)
      .field("down", &Cutoff::down);
  value_object<FisherOptions>("FisherOptions")
      .field("cutoff", &FisherOptions::cutoff)
      .field("sign", &FisherOptions::sign)
      .field("alpha", &FisherOptions::alpha)
      .field("minSize", &FisherOptions::min_size);
  value_object<FisherSummary>("FisherSummary")
      .field("measured", &FisherSummary::measured)
      .field("up", &FisherSummary::up)
      .field("down", &FisherSummary::down)
      .field("lower", &FisherSummary::lower)
      .field("upper", &FisherSummary::upper)
      .field("tested", &FisherSummary::tested)
      .field("calls", &FisherSummary::calls)
      .field("best", &FisherSummary::best);
  emscripten::register_type<std::vector<FisherSummary>>("FisherSummary[]");
  value_object<FisherSignatures>("FisherSignatures")
      .field("pef", &FisherSignatures::pef)
      .field("sbef", &FisherSignatures::sbef)
      .field("samples", &FisherSignatures::samples)
      .field("called", &FisherSignatures::called)
      .field("calledSize", &FisherSignatures::called_size)
      .field("calledUp", &FisherSignatures::called_up)
      .field("calledDown", &FisherSignatures::called_down)
      .field("calledLog10P", &FisherSignatures::called_log10_p);
  function(
      "holdFisherTest", +[](const GeneSets& sets, int genes, const FisherOptions& options) {
        held_object().emplace<FisherTest>(sets, genes, options);
      });
  function("testRatios", +[](const Matrix& ratios) { return held<FisherTest>().test(ratios); });

  value_object<Evidence>("Evidence")
      .field("states", &Evidence::states)
      .field("size", &Evidence::size)
      .field("expected", &Evidence::expected)
      .field("log10P", &Evidence::log10_p);
  function("explainCall", &explain_call);

  function(
      "holdFingerprinter", +[](const GeneSets& sets, int genes, int min_size) {
        held_object().emplace<Fingerprinter>(sets, genes, min_size);
      });
  function(
      "fingerprintRatios",
      +[](const Matrix& ratios) { return held<Fingerprinter>().score(ratios); });
}

}  // namespace eigenpath
