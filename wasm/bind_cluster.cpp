#include "core/cluster/multiscale.hpp"
#include "core/cluster/shared.hpp"
#include "core/cluster/support.hpp"
#include "wasm/convert.hpp"
#include "wasm/held.hpp"

namespace eigenpath {
namespace {

/// Which items of a matrix to cluster, in the order that settles ties.
struct Leaves {
  bool in_columns = false;
  Indices items;
  Distance distance = Distance::euclidean;
};

Matrix items_of(const Matrix& values, bool in_columns) {
  return in_columns ? Matrix(values.transpose()) : values;
}

Profiles profiles_of(const Matrix& values, const Leaves& leaves) {
  const Matrix items = items_of(values, leaves.in_columns);
  for (const int item : leaves.items)
    require(0 <= item && item < items.rows(), "A leaf is not in the matrix.");
  return {sort_features(items(leaves.items, Eigen::placeholders::all)), leaves.distance};
}

}  // namespace

using emscripten::function;
using emscripten::register_type;
using emscripten::value_object;

EMSCRIPTEN_BINDINGS(cluster) {
  register_names<Distance>({"euclidean", "pearson", "manhattan", "jaccard"});
  register_names<Linkage>({"average", "complete", "single", "ward"});
  value_object<Leaves>("Leaves")
      .field("inColumns", &Leaves::in_columns)
      .field("items", &Leaves::items)
      .field("distance", &Leaves::distance);
  value_object<ItemSurvey>("ItemSurvey")
      .field("empty", &ItemSurvey::empty)
      .field("constant", &ItemSurvey::constant)
      .field("ternary", &ItemSurvey::ternary)
      .field("nonZero", &ItemSurvey::non_zero);
  function(
      "surveyItems", +[](const Matrix& values, bool in_columns) {
        return survey_items(items_of(values, in_columns));
      });

  value_object<TreeOptions>("TreeOptions")
      .field("linkage", &TreeOptions::linkage)
      .field("mostOrdered", &TreeOptions::most_ordered);
  value_object<Dendrogram>("Dendrogram")
      .field("order", &Dendrogram::order)
      .field("begins", &Dendrogram::begins)
      .field("ends", &Dendrogram::ends)
      .field("heights", &Dendrogram::heights)
      .field("undefinedPairs", &Dendrogram::undefined_pairs);
  function(
      "growTree", +[](const Matrix& values, const Leaves& leaves, const TreeOptions& options) {
        return grow_tree(profiles_of(values, leaves), options);
      });

  value_object<TreeScheme>("TreeScheme")
      .field("size", &TreeScheme::size)
      .field("seed", &TreeScheme::seed);
  function(
      "holdTree",
      +[](const Matrix& values, const Leaves& leaves, Linkage linkage, const Dendrogram& tree) {
        held_object().emplace<Resampler>(profiles_of(values, leaves), linkage, tree);
      });
  function(
      "countNodes", +[](const TreeScheme& scheme, Range replicates) {
        return held<Resampler>().count(scheme, replicates);
      });
  function("multiscaleSizes", &multiscale_sizes);
  value_object<MultiscaleFit>("MultiscaleFit")
      .field("au", &MultiscaleFit::au)
      .field("bp", &MultiscaleFit::bp);
  function(
      "fitMultiscale",
      +[](const Matrix& shares, const Vector& scales) { return fit_multiscale(shares, scales); });

  function(
      "jaccardSimilarities", +[](const Matrix& values, bool in_columns) {
        return jaccard_similarities(items_of(values, in_columns));
      });
  value_object<SharedFeature>("SharedFeature")
      .field("feature", &SharedFeature::feature)
      .field("sign", &SharedFeature::sign)
      .field("inside", &SharedFeature::inside)
      .field("insideMeasured", &SharedFeature::inside_measured)
      .field("outside", &SharedFeature::outside)
      .field("outsideMeasured", &SharedFeature::outside_measured)
      .field("insideMean", &SharedFeature::inside_mean)
      .field("outsideMean", &SharedFeature::outside_mean);
  register_type<std::vector<SharedFeature>>("SharedFeature[]");
  function(
      "findShared", +[](const Matrix& features, const Indices& branch, bool centre) {
        return find_shared(features, branch, centre);
      });
}

}  // namespace eigenpath
