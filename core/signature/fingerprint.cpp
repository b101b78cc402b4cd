#include "core/signature/fingerprint.hpp"

#include <algorithm>
#include <boost/math/special_functions/erf.hpp>
#include <cmath>
#include <numbers>
#include <utility>

#include "core/prepare/ranks.hpp"

namespace eigenpath {
namespace {

double normal_quantile(double p) {
  // WebAssembly has long doubles only in software.
  using Policy = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
  return -std::numbers::sqrt2 * boost::math::erfc_inv(2 * p, Policy());
}

}  // namespace

Fingerprinter::Fingerprinter(GeneSets sets, int genes, int min_size)
    : sets_(std::move(sets)), genes_(genes), min_size_(std::max(min_size, 1)) {
  sets_.validate(genes);
}

Vector Fingerprinter::normal_scores(const Vector& ratios) {
  Indices present;
  for (int gene = 0; gene < genes_; ++gene) {
    if (std::isfinite(ratios[gene])) present.push_back(gene);
  }
  const Index count = std::ssize(present);
  if (quantiles_.size() != (2 * count) + 1) quantiles_.setConstant((2 * count) + 1, missing);

  const Vector ranks = average_ranks(ratios(present));
  Vector scores = Vector::Constant(genes_, missing);
  for (Index i = 0; i < count; ++i) {
    double& quantile = quantiles_[static_cast<Index>(2 * ranks[i])];
    if (std::isnan(quantile)) {
      quantile = normal_quantile((ranks[i] - 0.5) / static_cast<double>(count));
    }
    scores[present[i]] = quantile;
  }
  return scores;
}

Matrix Fingerprinter::score(const MatrixView& ratios) {
  require(ratios.cols() == genes_, "The ratios are not those of the sets' genes.");
  Matrix result(ratios.rows(), sets_.size());
  for (Index j = 0; j < ratios.rows(); ++j) {
    const Vector scores = normal_scores(ratios.row(j).transpose());
    for (int set = 0; set < sets_.size(); ++set) {
      double sum = 0;
      int size = 0;
      for (const int gene : sets_[set]) {
        if (std::isnan(scores[gene])) continue;
        sum += scores[gene];
        ++size;
      }
      result(j, set) = size < min_size_ ? missing : sum / std::sqrt(size);
    }
  }
  return result;
}

}  // namespace eigenpath
