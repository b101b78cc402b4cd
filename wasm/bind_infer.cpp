#include "core/infer/cloud.hpp"
#include "core/infer/confounding.hpp"
#include "core/infer/direction.hpp"
#include "core/infer/effect.hpp"
#include "core/infer/kaplan_meier.hpp"
#include "core/infer/parametric.hpp"
#include "core/infer/partial_residuals.hpp"
#include "core/infer/permutation.hpp"
#include "core/prepare/genes.hpp"
#include "wasm/convert.hpp"
#include "wasm/held.hpp"

namespace eigenpath {

using emscripten::function;
using emscripten::register_type;
using emscripten::value_object;

EMSCRIPTEN_BINDINGS(permutation) {
  register_names<Statistic>(
      {"welch", "pooled", "paired", "anova", "pearson", "spearman", "contrasts", "cox"});
  emscripten::register_optional<Vector>();
  emscripten::register_optional<Matrix>();
  value_object<Design>("Design")
      .field("statistic", &Design::statistic)
      .field("subjects", &Design::subjects)
      .field("labels", &Design::labels)
      .field("events", &Design::events)
      .field("covariates", &Design::covariates);
  value_object<PermutationOptions>("PermutationOptions")
      .field("permutations", &PermutationOptions::permutations)
      .field("seed", &PermutationOptions::seed)
      .field("guard", &PermutationOptions::guard)
      .field("signedMaxima", &PermutationOptions::signed_maxima);

  register_names<Null>({"relabel", "flip"});
  value_object<Resampling>("Resampling")
      .field("null", &Resampling::null)
      .field("draws", &Resampling::draws)
      .field("exact", &Resampling::exact)
      .field("seed", &Resampling::seed)
      .field("smallestP", &Resampling::smallest_p);
  register_type<std::vector<Resampling>>("Resampling[]");
  function("planTest", &plan_test);

  value_object<Range>("Range").field("begin", &Range::begin).field("end", &Range::end);
  value_object<Tally>("Tally")
      .field("raw", &Tally::raw)
      .field("stepDown", &Tally::step_down)
      .field("singleStep", &Tally::single_step);
  value_object<TestPart>("TestPart")
      .field("null", &TestPart::null)
      .field("tally", &TestPart::tally);
  register_type<std::vector<TestPart>>("TestPart[]");
  value_object<TestResult>("TestResult")
      .field("statistic", &TestResult::statistic)
      .field("p", &TestResult::p)
      .field("q", &TestResult::q)
      .field("pFwer", &TestResult::p_fwer)
      .field("pPerm", &TestResult::p_perm)
      .field("pStepdown", &TestResult::p_stepdown)
      .field("pMaxt", &TestResult::p_maxt)
      .field("smallestP", &TestResult::smallest_p)
      .field("noiseRatio", &TestResult::noise_ratio);
  function(
      "holdTest",
      +[](const Matrix& scores, const Design& design, const PermutationOptions& options) {
        held_object().emplace<PermutationTest>(scores, design, options);
      });
  function(
      "countDraws",
      +[](int null, Range draws) { return held<PermutationTest>().count(null, draws); });
  function(
      "finishTest",
      +[](const std::vector<TestPart>& parts) { return held<PermutationTest>().finish(parts); });
}

EMSCRIPTEN_BINDINGS(description) {
  function(
      "measureChanges",
      +[](const Matrix& values, const Design& design) { return measure_changes(values, design); });
  function(
      "measureGeneChanges", +[](const Matrix& rows, const Recipe& recipe, const Design& design) {
        return measure_changes(standardise(rows, recipe), design);
      });
  value_object<SetChanges>("SetChanges")
      .field("genes", &SetChanges::genes)
      .field("scores", &SetChanges::scores)
      .field("statistic", &SetChanges::statistic)
      .field("coherence", &SetChanges::coherence)
      .field("signs", &SetChanges::signs);
  value_object<Directions>("Directions")
      .field("signs", &Directions::signs)
      .field("genesUp", &Directions::genes_up)
      .field("genesDown", &Directions::genes_down)
      .field("highest", &Directions::highest)
      .field("lowest", &Directions::lowest);
  function("findDirections", &find_directions);
  function("findContrastDirections", &find_contrast_directions);

  value_object<Point>("Point").field("x", &Point::x).field("y", &Point::y);
  value_object<Cloud>("Cloud")
      .field("mean", &Cloud::mean)
      .field("from", &Cloud::from)
      .field("to", &Cloud::to);
  register_type<std::vector<Cloud>>("Cloud[]");
  function("removeCovariates", &remove_covariates);
  function("describeClouds", &describe_clouds);
}

EMSCRIPTEN_BINDINGS(estimation) {
  value_object<EffectSizes>("EffectSizes")
      .field("effect", &EffectSizes::effect)
      .field("low", &EffectSizes::low)
      .field("high", &EffectSizes::high);
  function(
      "estimateEffects",
      +[](const Matrix& scores, const Design& design) { return estimate_effects(scores, design); });

  value_object<ParametricTests>("ParametricTests")
      .field("statistic", &ParametricTests::statistic)
      .field("p", &ParametricTests::p)
      .field("q", &ParametricTests::q)
      .field("pFwer", &ParametricTests::p_fwer);
  function(
      "testParametric",
      +[](const Matrix& scores, const Design& design) { return test_parametric(scores, design); });
  function(
      "testModerated",
      +[](const Matrix& scores, const Design& design) { return test_moderated(scores, design); });

  value_object<Confounding>("Confounding")
      .field("share", &Confounding::share)
      .field("p", &Confounding::p)
      .field("complete", &Confounding::complete)
      .field("terms", &Confounding::terms)
      .field("degrees", &Confounding::degrees);
  function(
      "measureConfounding", +[](const Design& design, const Matrix& terms) {
        return measure_confounding(design, terms);
      });

  value_object<SurvivalCurve>("SurvivalCurve")
      .field("times", &SurvivalCurve::times)
      .field("atRisk", &SurvivalCurve::at_risk)
      .field("events", &SurvivalCurve::events)
      .field("censored", &SurvivalCurve::censored)
      .field("survival", &SurvivalCurve::survival)
      .field("low", &SurvivalCurve::low)
      .field("high", &SurvivalCurve::high)
      .field("median", &SurvivalCurve::median);
  register_type<std::vector<SurvivalCurve>>("SurvivalCurve[]");
  function("splitSurvival", &split_survival);
}

}  // namespace eigenpath
