#include <cmath>

#include "core/infer/projections.hpp"
#include "core/infer/screen.hpp"

namespace eigenpath {
namespace {

/// t, F and r of a linear model, from the resampled values' reach along its directions.
///
/// Sums over a group or batch often cost far less than products with a direction,
/// so those are taken and then combined into the directions.
class RegressionScreen : public Screen {
 public:
  RegressionScreen(const Units& units, Null null, const Draws& draws)
      : units_(&units),
        model_(units.regression()),
        // Relabelled values still sum to zero, so the intercept has nothing to add.
        first_(null == Null::relabel ? 1 : 0),
        estimators_(Panel::Ones(model_->tested().size(), lanes)) {
    const Orthobasis& basis = model_->basis();
    std::vector<Vector> terms;
    Vector errors(basis.size() - first_);
    const float combining = static_cast<float>(basis.size() + 2) * rounding;
    for (int i = first_; i < basis.size(); ++i) {
      const Vector& term = model_->terms()[i];
      terms.push_back(Projection::is_cheap(term, null) ? term : basis[i]);
      const Projection& sums = projections_.emplace_back(draws, units, null, terms.back());
      errors[i - first_] = sums.error() + (combining * terms.back().norm());
    }
    const Matrix mixing = combine_into_basis(terms, basis, first_);
    mixing_ = mixing.cast<float>();
    error_ = static_cast<float>(mixing.cwiseAbs().lazyProduct(errors).norm()) + combining;
    sums_.resize(terms.size());
  }

  void assign(int lane, int test) override {
    if (units_->statistic() != Statistic::contrasts) return;
    estimators_.col(lane) = units_->estimator(*model_, test).normalized().cast<float>();
  }

  void estimate(const Panel& values, Estimates& result) override {
    for (std::size_t i = 0; i < sums_.size(); ++i) projections_[i].compute(values, sums_[i]);

    const bool anova = units_->statistic() == Statistic::anova;
    const bool correlation = units_->is_correlation();
    const int nuisance = model_->nuisance().end - first_;
    result.numerator.setZero(sums_[0].rows(), lanes);
    result.denominator.setOnes(sums_[0].rows(), lanes);
    for (int i = 0; i < std::ssize(sums_); ++i) {
      combine(i);
      if (i < nuisance || !correlation) result.denominator -= reach_.square();
      if (i < nuisance) continue;
      if (anova) {
        result.numerator += reach_.square();
      } else {
        result.numerator += reach_.rowwise() * Line(estimators_.row(i - nuisance));
      }
    }
    if (anova) result.numerator = result.numerator.sqrt();

    const auto tested = static_cast<float>(anova ? model_->tested().size() : 1);
    const float scale = correlation ? 1 : tested / static_cast<float>(model_->degrees());
    result.denominator *= scale;
    result.numerator_error = error_;
    result.denominator_error = scale * error_ * (2 + error_);
  }

 private:
  void combine(int direction) {
    const float* weights = &mixing_(direction, 0);
    reach_.resize(sums_[0].rows(), lanes);
    for (Index row = 0; row < reach_.size(); row += lanes) {
      RowSum sum;
      for (int i = 0; i <= direction; ++i) sum.add(weights[i], sums_[i].data() + row);
      sum.store(reach_.data() + row);
    }
  }

  const Units* units_;
  const Regression* model_;
  int first_;
  Panel estimators_;  ///< Tested directions by lanes.
  std::vector<Projection> projections_;
  Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor> mixing_;
  float error_;  ///< Bounds the norm of the reaches' errors. The reaches' own is at most 1.
  std::vector<Panel> sums_;
  Panel reach_;
};

}  // namespace

std::unique_ptr<Screen> make_regression_screen(const Units& units, Null null, const Draws& draws) {
  return std::make_unique<RegressionScreen>(units, null, draws);
}

}  // namespace eigenpath
