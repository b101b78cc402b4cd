#include "core/infer/screen.hpp"

#include <algorithm>
#include <cmath>

#include "core/infer/projections.hpp"
#include "core/infer/statistic.hpp"

// The error bounds rest on unit norm: m of the values have magnitudes that sum to at most
// sqrt(m), and squares that sum to at most 1. With e for `SubsetSums::relative_error`, a sum S of
// m values is then within 3 e sqrt(m) even as a signed sum, and S^2 / m is within 6 e.

namespace eigenpath {
namespace {

/// t and F, from each group's sum.
class GroupScreen : public Screen {
 public:
  GroupScreen(const Units& units, Null null, const Draws& draws)
      : units_(&units),
        error_(SubsetSums::relative_error(units.size())),
        sums_(units.runs().size()) {
    const auto& runs = units.runs();
    largest_ = static_cast<int>(std::ranges::max_element(runs, {}, &Range::size) - runs.begin());
    for (int group = 0; group < std::ssize(runs); ++group) {
      if (null == Null::flip) {
        flipped_.emplace_back(draws, runs[group]);
      } else if (group != largest_) {
        relabelled_.emplace_back(draws, group, all_of(units));
      }
    }
  }

  void estimate(const Panel& values, Estimates& result) override {
    sum_groups(values);
    if (units_->statistic() == Statistic::anova) {
      estimate_f(result);
    } else {
      estimate_t(values, result);
    }
  }

 private:
  [[nodiscard]] float size(int group) const {
    return static_cast<float>(units_->runs()[group].size());
  }

  void sum_groups(const Panel& values) {
    for (std::size_t i = 0; i < flipped_.size(); ++i) flipped_[i].compute(values, sums_[i]);

    // The values are centred, so relabelling leaves the largest group whatever the others lack.
    for (int i = 0; i < std::ssize(relabelled_); ++i) {
      Panel& sums = sums_[i < largest_ ? i : i + 1];
      relabelled_[i].compute(values, sums);
      if (i == 0) {
        sums_[largest_] = -sums;
      } else {
        sums_[largest_] -= sums;
      }
    }
  }

  void estimate_t(const Panel& values, Estimates& result) {
    const Eigen::Array2f weights = variance_weights(*units_).cast<float>();
    const int small = 1 - largest_;

    // The smaller group's sum of squares, which cancels when both groups weigh the same.
    Panel& squares = result.denominator;
    const float excess = weights[small] - weights[largest_];
    if (excess == 0) {
      squares.setZero(sums_[0].rows(), lanes);
    } else if (flipped_.empty()) {
      relabelled_[0].compute(values.square(), squares);
    } else {
      const Range run = units_->runs()[small];
      const auto part = values.middleRows(run.begin, run.size()).cast<double>();
      const Line fixed = part.square().colwise().sum().cast<float>();
      squares = fixed.replicate(sums_[0].rows(), 1);
    }

    result.numerator = sums_[0] * (1 / size(0)) - sums_[1] * (1 / size(1));
    result.denominator = weights[largest_] + excess * squares -
                         (weights[0] / size(0)) * sums_[0].square() -
                         (weights[1] / size(1)) * sums_[1].square();
    result.numerator_error = 3 * error_ * (1 / std::sqrt(size(0)) + 1 / std::sqrt(size(1)));
    result.denominator_error = 8 * error_ * weights.sum();
  }

  void estimate_f(Estimates& result) {
    const auto n = static_cast<float>(units_->size());
    const auto groups = static_cast<float>(sums_.size());
    total_ = sums_[0];
    for (std::size_t group = 1; group < sums_.size(); ++group) total_ += sums_[group];

    Panel& between = result.numerator;
    between.setZero(total_.rows(), lanes);
    for (int group = 0; group < std::ssize(sums_); ++group) {
      between += (sums_[group] - (size(group) / n) * total_).square() * (1 / size(group));
    }
    const float scale = (groups - 1) / (n - groups);
    result.denominator = scale * (1 - between - total_.square() * (1 / n));
    result.numerator = between.sqrt();
    result.numerator_error = 8 * error_ * groups;
    result.denominator_error = 4 * result.numerator_error * scale;
  }

  const Units* units_;
  float error_;
  int largest_;
  std::vector<SubsetSums> relabelled_;  ///< Every group but the largest.
  std::vector<SignedSums> flipped_;
  std::vector<Panel> sums_;
  Panel total_;
};

/// Paired t, or r, under sign flips. Both are a weighted sum over the spread about the mean.
class FlippedSumScreen : public Screen {
 public:
  FlippedSumScreen(const Units& units, const Draws& draws)
      : units_(&units), sums_(draws, all_of(units)) {}

  void estimate(const Panel& values, Estimates& result) override {
    const auto n = static_cast<float>(units_->size());
    const float error = SubsetSums::relative_error(units_->size());
    Panel& total = result.denominator;
    sums_.compute(values, total);
    if (units_->is_correlation()) {
      sums_.compute(values.colwise() * units_->covariate().array().cast<float>(), result.numerator);
      result.numerator_error = 3 * error;
    } else {
      result.numerator = total * std::sqrt((n - 1) / n);
      result.numerator_error = 3 * error * std::sqrt(n);
    }
    result.denominator = 1 - total.square() * (1 / n);
    result.denominator_error = 8 * error;
  }

 private:
  const Units* units_;
  SignedSums sums_;
};

/// r under relabelling: a plain matrix product.
class CorrelationScreen : public Screen {
 public:
  CorrelationScreen(const Units& units, const Draws& draws)
      : sums_(draws, units, units.covariate()) {}

  void estimate(const Panel& values, Estimates& result) override {
    sums_.compute(values, result.numerator);
    result.denominator.setOnes(result.numerator.rows(), lanes);
    result.numerator_error = WeightedSums::relative_error(static_cast<int>(values.rows()));
    result.denominator_error = 0;
  }

 private:
  WeightedSums sums_;
};

}  // namespace

std::unique_ptr<Screen> make_screen(const Units& units, Null null, const Draws& draws) {
  const bool paired = units.statistic() == Statistic::paired;
  require(!paired || null == Null::flip, "Pairs are resampled by flipping signs.");
  if (units.survival() != nullptr) return make_cox_screen(units, null, draws);
  if (units.regression() != nullptr) return make_regression_screen(units, null, draws);
  if (!paired && !units.is_correlation()) return std::make_unique<GroupScreen>(units, null, draws);
  if (null == Null::flip) return std::make_unique<FlippedSumScreen>(units, draws);
  return std::make_unique<CorrelationScreen>(units, draws);
}

}  // namespace eigenpath
