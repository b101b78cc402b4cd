#include "core/model/metagenes.hpp"

#include <cmath>
#include <numeric>

#include "core/score/plage.hpp"

namespace eigenpath {

Metagene take_metagene(Matrix& rest) {
  require(rest.rows() > 0 && rest.cols() >= 2, "Metagenes need at least two samples.");
  const auto degrees = static_cast<double>(rest.cols() - 1);
  Metagene result;
  // What is left once the rank is spent is the solver's error.
  if (rest.squaredNorm() <= 1e-12 * degrees * static_cast<double>(rest.rows())) {
    result.scores = Vector::Constant(rest.cols(), missing);
    result.weights = result.correlations = Vector::Constant(rest.rows(), missing);
    return result;
  }

  GeneSets all{.starts = {0, static_cast<int>(rest.rows())}, .members = Indices(rest.rows())};
  std::iota(all.members.begin(), all.members.end(), 0);
  PlageResult leading = score_plage(rest, all);
  result.scores = leading.scores.row(0);
  result.weights = std::move(leading.weights);
  result.share = leading.variance_explained[0];
  result.unstable = leading.unstable[0] == 1;
  result.correlations.resize(rest.rows());
  for (Index i = 0; i < rest.rows(); ++i) {
    const double loading = rest.row(i).dot(result.scores);
    rest.row(i) -= loading * result.scores.transpose();
    result.correlations[i] = loading / std::sqrt(degrees);
  }
  return result;
}

std::vector<Metagene> find_metagenes(const MatrixView& genes, const GeneSets& sets, int count) {
  sets.validate(genes.rows());
  std::vector<Metagene> metagenes;
  for (int set = 0; set < sets.size(); ++set) {
    Matrix rest = genes(sets[set], Eigen::placeholders::all);
    for (int k = 0; k < count; ++k) metagenes.push_back(take_metagene(rest));
  }
  return metagenes;
}

}  // namespace eigenpath
