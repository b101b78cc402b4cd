#include "core/model/metagenes.hpp"
#include "core/model/percentiles.hpp"
#include "core/model/reference.hpp"
#include "core/model/themes.hpp"
#include "core/prepare/counts.hpp"
#include "wasm/convert.hpp"
#include "wasm/held.hpp"

namespace eigenpath {
namespace {

using emscripten::function;
using emscripten::register_type;
using emscripten::value_object;

/// Applies `use` to each of the `columns` of a table.
template <typename Use>
auto map_samples(const Matrix& table, const Indices& columns, const GeneSets& sources, Use use) {
  std::vector<decltype(use(Vector()))> results;
  results.reserve(columns.size());
  for (const int column : columns) results.push_back(use(gather_sample(table, column, sources)));
  return results;
}

void bind_types() {
  value_object<Levels>("Levels")
      .field("transform", &Levels::transform)
      .field("floor", &Levels::floor)
      .field("profile", &Levels::profile)
      .field("depth", &Levels::depth)
      .field("means", &Levels::means)
      .field("deviations", &Levels::deviations)
      .field("gaps", &Levels::gaps);
  value_object<Traits>("Traits")
      .field("coverage", &Traits::coverage)
      .field("whole", &Traits::whole)
      .field("depth", &Traits::depth)
      .field("raised", &Traits::raised)
      .field("shift", &Traits::shift)
      .field("spread", &Traits::spread)
      .field("correlation", &Traits::correlation)
      .field("distance", &Traits::distance);
  register_type<std::vector<Traits>>("Traits[]");
  value_object<Limits>("Limits")
      .field("coverage", &Limits::coverage)
      .field("whole", &Limits::whole)
      .field("depth", &Limits::depth)
      .field("shift", &Limits::shift)
      .field("spread", &Limits::spread)
      .field("correlation", &Limits::correlation)
      .field("distance", &Limits::distance)
      .field("usualShift", &Limits::usual_shift)
      .field("usualCorrelation", &Limits::usual_correlation)
      .field("usualDistance", &Limits::usual_distance);
  value_object<Patterns>("Patterns")
      .field("weights", &Patterns::weights)
      .field("scales", &Patterns::scales)
      .field("knots", &Patterns::knots);
  value_object<Fit>("PatternFit")
      .field("patterns", &Fit::patterns)
      .field("scores", &Fit::scores)
      .field("varianceExplained", &Fit::variance_explained)
      .field("unstable", &Fit::unstable);
  value_object<Reference>("Reference")
      .field("levels", &Reference::levels)
      .field("limits", &Reference::limits)
      .field("sets", &Reference::sets)
      .field("patterns", &Reference::patterns)
      .field("deviates", &Reference::deviates);
  register_names<Verdict>(
      {"fits", "unusual", "sparse", "not-counts", "shallow", "shifted", "stretched", "unlike"});
  value_object<Placing>("Placing")
      .field("traits", &Placing::traits)
      .field("verdict", &Placing::verdict)
      .field("scores", &Placing::scores)
      .field("percentiles", &Placing::percentiles)
      .field("coverage", &Placing::coverage)
      .field("measured", &Placing::measured)
      .field("directions", &Placing::directions);
  register_type<std::vector<Placing>>("Placing[]");
  value_object<Metagene>("Metagene")
      .field("scores", &Metagene::scores)
      .field("weights", &Metagene::weights)
      .field("correlations", &Metagene::correlations)
      .field("share", &Metagene::share)
      .field("unstable", &Metagene::unstable);
  register_type<std::vector<Metagene>>("Metagene[]");
}

void bind_fitting() {
  function(
      "poolCounts", +[](const Matrix& counts, const Recipe& recipe) {
        Recipe plain = recipe;
        plain.transform = Transform::none;
        return pool_counts(transform_rows(counts, plain), recipe.library_sizes);
      });
  function(
      "sizesAgainstProfile",
      +[](const Matrix& table, const Indices& columns, const GeneSets& sources,
          const Vector& profile) -> Vector {
        const auto sizes = map_samples(table, columns, sources, [&](const Vector& sample) {
          return size_against_profile(sample, profile);
        });
        return Vector::Map(sizes.data(), std::ssize(sizes));
      });
  function(
      "measureLevels",
      +[](const Matrix& rows, const Recipe& recipe) { return measure_levels(rows, recipe); });
  function(
      "measureTraits", +[](const Matrix& table, const Indices& columns, const GeneSets& sources,
                           const Levels& levels) {
        return map_samples(table, columns, sources, [&](const Vector& sample) {
          return apply_levels(sample, levels).traits;
        });
      });
  function("setLimits", &set_limits);
  function("knotDeviates", +[](int samples) { return knot_deviates(samples); });
  function("fitPatterns", +[](const GeneSets& sets) { return fit_patterns(held<Matrix>(), sets); });
}

void bind_scoring() {
  function(
      "holdReference", +[](const Reference& reference) {
        reference.validate();
        held_object() = reference;
      });
  function(
      "placeSamples", +[](const Matrix& table, const Indices& columns, const GeneSets& sources) {
        return map_samples(table, columns, sources, [](const Vector& sample) {
          return place_sample(sample, held<Reference>());
        });
      });
  function(
      "levelSample", +[](const Matrix& column, const GeneSets& sources, const Levels& levels) {
        return apply_levels(gather_sample(column, 0, sources), levels).values;
      });
}

}  // namespace

EMSCRIPTEN_BINDINGS(model) {
  bind_types();
  bind_fitting();
  bind_scoring();
  function(
      "findMetagenes",
      +[](const GeneSets& sets, int count) { return find_metagenes(held<Matrix>(), sets, count); });
  function("takeMetagene", +[] { return take_metagene(held<Matrix>()); });
  function("findThemes", &find_themes);
}

}  // namespace eigenpath
