#include "core/score/zscore.hpp"

#include <cmath>

#include "core/score/set_rows.hpp"

namespace eigenpath {

Matrix score_z(const MatrixView& genes, const GeneSets& sets) {
  sets.validate(genes.rows());
  require_addressable(sets.size(), genes.cols());
  Matrix scores(sets.size(), genes.cols());
  Vector sums(genes.cols());
  for (int set = 0; set < sets.size(); ++set) {
    const SetRows rows(genes, sets[set]);
    rows.combine(Vector::Ones(rows.size()), sums);
    scores.row(set) = sums / std::sqrt(static_cast<double>(rows.size()));
  }
  return scores;
}

}  // namespace eigenpath
