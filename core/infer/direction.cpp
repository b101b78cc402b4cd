#include "core/infer/direction.hpp"

#include "core/score/coherence.hpp"

namespace eigenpath {
namespace {

Matrix measure_adjusted_changes(const Matrix& collapsed, const Units& units) {
  const Regression& model = *units.regression();
  const bool means =
      units.statistic() == Statistic::anova || units.statistic() == Statistic::contrasts;
  const Index columns = means ? model.coefficients().rows() : 1;
  Matrix changes(collapsed.rows(), columns);
  for (Index i = 0; i < collapsed.rows(); ++i) {
    changes.row(i) =
        model.coefficients().topRows(columns).lazyProduct(model.project(collapsed.row(i)));
  }
  return changes;
}

void add_direction(const GeneSets& sets, const SetChanges& changes, int set, const Vector& members,
                   Contrast between, Directions& result) {
  const double statistic = changes.statistic[std::ssize(result.signs)];
  const double change = changes.signs.size() == 0
                            ? members.sum()
                            : members.dot(changes.signs.segment(sets.starts[set], members.size()));
  const bool clear = changes.coherence[set] >= least_coherence && change * statistic > 0;
  const int sign = statistic > 0 ? 1 : -1;
  result.signs.push_back(clear ? sign : 0);
  result.genes_up.push_back(static_cast<int>((members.array() > 0).count()));
  result.genes_down.push_back(static_cast<int>((members.array() < 0).count()));
  result.highest.push_back(between.a);
  result.lowest.push_back(between.b);
}

void validate(const GeneSets& sets, const SetChanges& changes, Index tests_per_set) {
  sets.validate(changes.genes.rows());
  require(changes.scores.rows() == sets.size() &&
              changes.statistic.size() == sets.size() * tests_per_set &&
              changes.coherence.size() == sets.size() &&
              (changes.signs.size() == 0 || changes.signs.size() == std::ssize(sets.members)) &&
              changes.scores.cols() == changes.genes.cols(),
          "The changes are for other sets.");
}

}  // namespace

Matrix measure_changes(const MatrixView& values, const Design& design) {
  const Units units(design);
  const Matrix collapsed = units.collapse(values);
  if (units.regression() != nullptr) return measure_adjusted_changes(collapsed, units);
  if (units.is_correlation()) return collapsed * units.covariate();

  Matrix means(values.rows(), std::ssize(units.runs()));
  for (Index group = 0; group < means.cols(); ++group) {
    const Range run = units.runs()[group];
    means.col(group) = collapsed.middleCols(run.begin, run.size()).rowwise().mean();
  }
  if (design.statistic == Statistic::anova || design.statistic == Statistic::paired) return means;
  return means.col(0) - means.col(1);
}

Directions find_directions(const GeneSets& sets, const SetChanges& changes) {
  validate(sets, changes, 1);
  Directions result;
  for (int set = 0; set < sets.size(); ++set) {
    Contrast extremes;
    changes.scores.row(set).maxCoeff(&extremes.a);
    changes.scores.row(set).minCoeff(&extremes.b);
    const Matrix genes = changes.genes(sets[set], Eigen::placeholders::all);
    Vector members = genes.col(extremes.a);
    if (genes.cols() > 1) members -= genes.col(extremes.b);
    add_direction(sets, changes, set, members, extremes, result);
  }
  return result;
}

Directions find_contrast_directions(const GeneSets& sets, const SetChanges& changes) {
  const auto contrasts = list_contrasts(static_cast<int>(changes.genes.cols()));
  validate(sets, changes, std::ssize(contrasts));
  Directions result;
  for (int set = 0; set < sets.size(); ++set) {
    const Matrix genes = changes.genes(sets[set], Eigen::placeholders::all);
    for (const Contrast contrast : contrasts) {
      add_direction(sets, changes, set, genes.col(contrast.a) - genes.col(contrast.b), contrast,
                    result);
    }
  }
  return result;
}

}  // namespace eigenpath
