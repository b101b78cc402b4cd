#include "core/prepare/genes.hpp"

#include <algorithm>
#include <cmath>

#include "core/prepare/orthobasis.hpp"
#include "core/prepare/ranks.hpp"

namespace eigenpath {
namespace {

constexpr double least_deviation = 1e-10;

/// Takes one row at a time through a recipe. Working in one aligned buffer keeps Eigen's order
/// of summation, and so every bit, independent of where the row lay.
class GeneRow {
 public:
  GeneRow(const Recipe& recipe, Index file_columns)
      : recipe_(&recipe), values_(std::ssize(recipe.columns)) {
    require(!recipe.columns.empty(), "No sample is chosen.");
    for (const int column : recipe.columns) {
      require(0 <= column && column < file_columns, "A chosen sample is not in the matrix.");
    }
    require(recipe.blocks.empty() || recipe.blocks.size() == recipe.columns.size(),
            "Each sample needs one block.");
    for (const int block : recipe.blocks) {
      require(0 <= block && block < values_.size(), "A block number is out of range.");
    }
    if (recipe.transform == Transform::log_cpm) {
      require(recipe.library_sizes.size() == values_.size(), "Each sample needs a library size.");
      prior_ = 2 * recipe.library_sizes / recipe.library_sizes.mean();
    }
    if (recipe.covariates) span_covariates(*recipe.covariates);
  }

  [[nodiscard]] int covariates() const { return covariates_.size(); }

  [[nodiscard]] const Vector& values() const { return values_; }

  void load(const double* row) {
    for (Index j = 0; j < values_.size(); ++j) values_[j] = row[recipe_->columns[j]];
    switch (recipe_->transform) {
      case Transform::none:
        return;
      case Transform::log2:
        break;
      case Transform::log2_plus_one:
        for (double& x : values_) x = x < 0 ? 1 : x + 1;
        break;
      case Transform::log_cpm:
        values_ = 1e6 * (values_ + prior_).cwiseQuotient(recipe_->library_sizes + 2 * prior_);
        break;
    }
    for (double& x : values_) x = std::log2(x);
  }

  /// Gives missing values the mean of the others, and returns how many there were.
  int impute() {
    if (!std::isnan(values_.sum())) return 0;
    const auto absent = values_.array().isNaN();
    const Index count = absent.count();
    const double sum = absent.select(0, values_).sum();
    values_ = absent.select(sum / static_cast<double>(std::max<Index>(values_.size() - count, 1)),
                            values_);
    return static_cast<int>(count);
  }

  /// Ranks and centres as the recipe says, and returns the standard deviation.
  double centre() {
    if (recipe_->ranks) values_ = average_ranks(values_);
    remove_means();
    covariates_.remove_from(values_);
    const auto degrees = static_cast<double>(std::max<Index>(values_.size() - 1, 1));
    const double deviation = std::sqrt(values_.squaredNorm() / degrees);
    require(std::isfinite(deviation), "Some values are too large to be expression levels.");
    return deviation;
  }

 private:
  void span_covariates(const Matrix& covariates) {
    require(covariates.cols() == values_.size() && covariates.allFinite(),
            "Each sample needs every covariate.");
    for (const auto& term : covariates.rowwise()) {
      values_ = term;
      remove_means();
      if (values_.norm() > 1e-7 * term.norm()) covariates_.add(values_);
    }
  }

  void remove_means() {
    values_.array() -= values_.mean();
    if (!recipe_->blocks.empty()) centre_within_blocks();
  }

  void centre_within_blocks() {
    const Indices& blocks = recipe_->blocks;
    Vector sums = Vector::Zero(values_.size());
    Vector sizes = Vector::Zero(values_.size());
    for (Index j = 0; j < values_.size(); ++j) {
      sums[blocks[j]] += values_[j];
      sizes[blocks[j]] += 1;
    }
    for (Index j = 0; j < values_.size(); ++j) values_[j] -= sums[blocks[j]] / sizes[blocks[j]];
  }

  const Recipe* recipe_;
  Vector values_;
  Vector prior_;
  Orthobasis covariates_;
};

}  // namespace

Matrix transform_rows(const MatrixView& rows, const Recipe& recipe) {
  GeneRow gene(recipe, rows.cols());
  Matrix result(rows.rows(), gene.values().size());
  for (Index i = 0; i < rows.rows(); ++i) {
    gene.load(rows.row(i).data());
    result.row(i) = gene.values();
  }
  return result;
}

int count_fitted_terms(const Recipe& recipe) {
  const GeneRow gene(recipe, std::numeric_limits<int>::max());
  Indices blocks = recipe.blocks;
  std::ranges::sort(blocks);
  const auto distinct = std::ranges::unique(blocks).begin() - blocks.begin();
  return std::max(static_cast<int>(distinct), 1) + gene.covariates();
}

GeneSummaries summarise_genes(const MatrixView& rows, const Recipe& recipe) {
  GeneRow gene(recipe, rows.cols());
  GeneSummaries result;
  result.means.resize(rows.rows());
  for (Index i = 0; i < rows.rows(); ++i) {
    gene.load(rows.row(i).data());
    result.absent.push_back(gene.impute());
    result.means[i] = gene.values().mean();
    result.constant.push_back(gene.centre() < least_deviation ? 1 : 0);
  }
  return result;
}

Matrix standardise(const MatrixView& rows, const Recipe& recipe) {
  GeneRow gene(recipe, rows.cols());
  Matrix result(rows.rows(), gene.values().size());
  for (Index i = 0; i < rows.rows(); ++i) {
    gene.load(rows.row(i).data());
    gene.impute();
    const double deviation = gene.centre();
    result.row(i) = gene.values() * (deviation < least_deviation ? 0 : 1 / deviation);
  }
  return result;
}

}  // namespace eigenpath
