#include "core/infer/direction.hpp"

namespace eigenpath {

Matrix measure_changes(const MatrixView& values, const Design& design) {
  const Units units(design);
  const Matrix collapsed = units.collapse(values);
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
  constexpr double least_coherence = 0.3;
  sets.validate(changes.genes.rows());
  require(changes.scores.rows() == sets.size() && changes.statistic.size() == sets.size() &&
              changes.coherence.size() == sets.size() &&
              changes.scores.cols() == changes.genes.cols(),
          "The changes are for other sets.");

  Directions result;
  for (int set = 0; set < sets.size(); ++set) {
    int highest = 0;
    int lowest = 0;
    changes.scores.row(set).maxCoeff(&highest);
    changes.scores.row(set).minCoeff(&lowest);
    const Matrix genes = changes.genes(sets[set], Eigen::placeholders::all);
    Vector members = genes.col(highest);
    if (genes.cols() > 1) members -= genes.col(lowest);

    const double statistic = changes.statistic[set];
    const bool clear = changes.coherence[set] >= least_coherence && members.sum() * statistic > 0;
    const int sign = statistic > 0 ? 1 : -1;
    result.signs.push_back(clear ? sign : 0);
    result.genes_up.push_back(static_cast<int>((members.array() > 0).count()));
    result.genes_down.push_back(static_cast<int>((members.array() < 0).count()));
    result.highest.push_back(highest);
    result.lowest.push_back(lowest);
  }
  return result;
}

}  // namespace eigenpath
