#include "core/model/reference.hpp"

#include <cmath>

#include "core/model/percentiles.hpp"
#include "core/score/coherence.hpp"

namespace eigenpath {
namespace {

/// Over the members of one set.
struct Sums {
  double projection = 0;
  double values = 0;
  double weights = 0;
  double unmeasured = 0;  ///< Squared weights.
  double left_out = 0;    ///< Those of them that did not take the mean.
  int measured = 0;
};

Sums sum_members(const Vector& values, const Reference& reference, int set) {
  const GeneSets& sets = reference.sets;
  Sums sums;
  for (int member = sets.starts[set]; member < sets.starts[set + 1]; ++member) {
    const int gene = sets.members[member];
    const double weight = reference.patterns.weights[member];
    const double value = values[gene];
    sums.weights += weight;
    if (std::isnan(value)) {
      sums.unmeasured += weight * weight;
      if (reference.levels.gaps[gene] == 0) sums.left_out += weight * weight;
    } else {
      sums.projection += weight * value;
      sums.values += value;
      ++sums.measured;
    }
  }
  return sums;
}

int direction_of(const Sums& sums, std::size_t size, double percentile) {
  const bool coherent = sums.weights >= least_coherence * std::sqrt(static_cast<double>(size));
  if (!coherent || std::isnan(percentile)) return 0;
  const int side = percentile >= 50 ? 1 : -1;
  return side * sums.values < 0 ? 0 : side;
}

}  // namespace

void Reference::validate() const {
  const Index genes = levels.means.size();
  sets.validate(genes);
  require(std::ssize(levels.gaps) == genes && patterns.weights.size() == std::ssize(sets.members) &&
              patterns.scales.size() == sets.size() && patterns.knots.rows() == sets.size() &&
              patterns.knots.cols() == deviates.size() && deviates.size() >= 2,
          "The parts of the model do not fit each other.");
}

Vector gather_sample(const MatrixView& table, int column, const GeneSets& sources) {
  require(0 <= column && column < table.cols(), "A chosen sample is not in the matrix.");
  Vector sample = Vector::Constant(sources.size(), missing);
  for (int gene = 0; gene < sources.size(); ++gene) {
    for (const int row : sources[gene]) {
      require(0 <= row && row < table.rows(), "A gene names an unknown row.");
      sample[gene] = std::fmax(sample[gene], table(row, column));
    }
  }
  return sample;
}

Placing place_sample(const Vector& sample, const Reference& reference) {
  const auto [values, traits] = apply_levels(sample, reference.levels);
  const int count = reference.sets.size();
  Placing result;
  result.traits = traits;
  result.verdict = judge(traits, reference.limits, reference.levels.transform);
  result.scores = result.percentiles = result.coverage = Vector::Constant(count, missing);

  for (int set = 0; set < count; ++set) {
    const Sums sums = sum_members(values, reference, set);
    result.coverage[set] = sums.measured > 0 ? std::fmax(1 - sums.unmeasured, 0) : 0;
    if (1 - sums.left_out >= least_coverage) {
      result.scores[set] = sums.projection / (1 - sums.left_out) / reference.patterns.scales[set];
    }
    if (result.coverage[set] >= least_coverage) {
      result.percentiles[set] = percentile_among(
          result.scores[set], reference.patterns.knots.row(set).transpose(), reference.deviates);
    }
    result.measured.push_back(sums.measured);
    result.directions.push_back(
        direction_of(sums, reference.sets[set].size(), result.percentiles[set]));
  }
  return result;
}

}  // namespace eigenpath
