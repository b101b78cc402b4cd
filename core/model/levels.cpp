#include "core/model/levels.hpp"

#include <algorithm>
#include <cmath>

#include "core/prepare/counts.hpp"
#include "core/prepare/quantile.hpp"
#include "core/score/quality.hpp"

namespace eigenpath {
namespace {

double median(const Vector& values) {
  std::vector<double> present = present_values(values);
  return quantile(present, 0.5);
}

double whole_share(const Vector& sample) {
  const auto values = sample.array();
  const auto measured = values.abs() > 0;
  return static_cast<double>((measured && values == values.floor()).count()) /
         static_cast<double>(std::max<Index>(measured.count(), 1));
}

/// Takes the sample to the cohort's scale, and notes its depth and the values that were raised.
Vector transform_sample(Vector sample, const Levels& levels, Traits& traits) {
  Recipe recipe;
  recipe.columns = {0};
  recipe.transform = levels.transform;
  if (levels.transform != Transform::none) {
    const double floor = levels.transform == Transform::log2 ? levels.floor : 0;
    traits.raised = static_cast<int>((sample.array() < floor).count());
    sample = (sample.array() < floor).select(floor, sample);
  }
  if (levels.transform == Transform::log_cpm) {
    // The prior count grows with the library, so log-CPM depends on a count's share alone.
    const double depth = size_against_profile(sample, levels.profile) / levels.depth;
    traits.depth = depth > 0 ? depth : 0;
    if (depth > 0) sample /= depth;
    recipe.library_sizes = Vector::Constant(1, levels.depth);
  }
  const Vector values = transform_rows(Matrix::Map(sample.data(), sample.size(), 1), recipe);
  return values.array().isFinite().select(values, missing);
}

void compare_with_cohort(const Vector& values, const Levels& levels, Traits& traits) {
  const Index measured = values.size() - values.array().isNaN().count();
  traits.coverage = static_cast<double>(measured) / static_cast<double>(values.size());
  if (measured == 0) return;
  traits.shift = median(values - levels.means);

  // A few genes that are switched on or off are biology, and must not pass for another platform.
  const Vector errors = ((values - levels.means).array() - traits.shift).abs();
  std::vector<double> sizes = present_values(errors);
  const double largest = quantile(sizes, 0.98);
  Indices present;
  for (int i = 0; i < values.size(); ++i) {
    if (errors[i] <= largest) present.push_back(i);
  }
  if (present.empty()) return;

  Vector own = values(present);
  Vector usual = levels.means(present);
  own.array() -= own.mean();
  usual.array() -= usual.mean();
  const Vector deviations = levels.deviations(present);
  traits.spread = own.norm() / std::hypot(usual.norm(), deviations.norm());
  const double norms = own.norm() * usual.norm();
  traits.correlation = norms > 0 ? own.dot(usual) / norms : 0;
}

}  // namespace

Levels measure_levels(const MatrixView& rows, const Recipe& recipe) {
  const GeneSummaries summaries = summarise_genes(rows, recipe);
  const auto degrees = static_cast<double>(recipe.columns.size() - 1);
  Levels levels;
  levels.transform = recipe.transform;
  if (recipe.transform == Transform::log_cpm) levels.depth = recipe.library_sizes.mean();
  levels.means = summaries.means;
  levels.deviations = (row_squares(transform_rows(rows, recipe)) / degrees).cwiseSqrt();
  for (Index i = 0; i < rows.rows(); ++i) {
    if (summaries.constant[i] == 1) levels.deviations[i] = 0;
    levels.gaps.push_back(summaries.absent[i] > 0 ? 1 : 0);
  }
  return levels;
}

Levelled apply_levels(const Vector& sample, const Levels& levels) {
  const Index genes = sample.size();
  require(genes > 0 && levels.means.size() == genes && levels.deviations.size() == genes,
          "The sample needs a value for each of the model's genes.");
  Levelled result;
  result.traits.whole = whole_share(sample);
  const Vector values = transform_sample(sample, levels, result.traits);
  compare_with_cohort(values, levels, result.traits);

  const auto deviations = levels.deviations.array();
  result.values = (values - levels.means).array() * (deviations > 0).select(1 / deviations, 0);
  result.traits.distance = median(result.values.cwiseAbs());
  return result;
}

}  // namespace eigenpath
