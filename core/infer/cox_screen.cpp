#include <algorithm>
#include <cmath>

#include "core/infer/projections.hpp"
#include "core/infer/screen.hpp"

// Going back in time, units join the risk set one by one. Let D be a unit's value minus the
// risk-weighted mean of those that joined before it. As in Welford's update of a variance, the
// mean then moves by a fixed share of D, and U and V are fixed sums of D and of its square.

namespace eigenpath {
namespace {

class CoxScreen : public Screen {
 public:
  CoxScreen(const Units& units, Null null, const Draws& draws) : rows_(draws.rows(), draws.cols()) {
    const CoxFit& fit = *units.survival();
    prepare_steps(fit);
    for (const Vector& adjustment : fit.adjustments()) {
      const float error = adjustments_.emplace_back(draws, units, null, adjustment).error();
      const auto size = static_cast<float>(adjustment.norm());
      information_error_ += (error * ((2 * size) + error)) + (4 * rounding * most_information_);
    }

    const int n = units.size();
    const Vector numbers = Vector::LinSpaced(n, 1, n);
    Vector drawn;
    for (Index draw = 0; draw < draws.rows(); ++draw) {
      resample(numbers.data(), draws.row(draw).data(), units, null, drawn);
      rows_.row(draw) = (drawn.reverse().array() + n).cast<int>() * lanes;
    }
  }

  void estimate(const Panel& values, Estimates& result) override {
    signed_.resize((2 * values.rows()) + 1, lanes);
    signed_ << -values.colwise().reverse(), Line::Zero(), values;
    result.numerator.resize(rows_.rows(), lanes);
    result.denominator.resize(rows_.rows(), lanes);
    for (Index draw = 0; draw < rows_.rows(); ++draw) {
      const int* row = &rows_(draw, 0);
      Line mean = Line::Zero();
      Line score = Line::Zero();
      Line information = Line::Zero();
      for (const Step& step : steps_) {
        const Line distance = Line::MapAligned(signed_.data() + *row++) - mean;
        mean += step.mean * distance;
        score += step.score * distance;
        information += step.information * distance.square();
      }
      result.numerator.row(draw) = score;
      result.denominator.row(draw) = information;
    }
    for (const Projection& adjustment : adjustments_) {
      adjustment.compute(values, products_);
      result.denominator -= products_.square();
    }
    result.numerator_error = score_error_;
    result.denominator_error = information_error_;
  }

 private:
  /// What one unit's D is multiplied by.
  struct Step {
    float mean;
    float score;
    float information;
  };

  /// The error bounds rest on unit norm, which also bounds each weighted mean.
  void prepare_steps(const CoxFit& fit) {
    double at_risk = 0;
    double squared_risks = 0;
    double residuals = 0;
    double largest_mean = 0;
    double mean_error = 0;  // In roundings.
    double worst_mean_error = 0;
    const Index n = fit.risks().size();
    Vector scores(n);
    Vector means(n);
    double weights = 0;
    for (Index unit = n - 1; unit >= 0; --unit) {
      const double risk = fit.risks()[unit];
      const double share = risk / (at_risk + risk);
      const double weight = fit.hazards()[unit] * share * at_risk;
      at_risk += risk;
      residuals += fit.residuals()[unit];
      scores[unit] = fit.residuals()[unit] - (share * residuals);
      steps_.push_back({.mean = static_cast<float>(share),
                        .score = static_cast<float>(scores[unit]),
                        .information = static_cast<float>(weight)});

      weights += weight;
      means[unit] = largest_mean;
      squared_risks += risk * risk;
      largest_mean = std::sqrt(squared_risks) / at_risk;
      mean_error = ((1 - share) * mean_error) + largest_mean + (6 * share);
      worst_mean_error = std::max(worst_mean_error, mean_error);
    }
    const double distance_error = (worst_mean_error + 5) * rounding;
    const double summing = static_cast<double>(n + 8) * rounding;
    const double most_score = scores.norm() + scores.cwiseAbs().dot(means);
    const double most = fit.risks().cwiseProduct(fit.hazards()).maxCoeff();
    const double drift = distance_error * std::sqrt(weights);
    score_error_ =
        static_cast<float>((distance_error * scores.lpNorm<1>()) + (summing * most_score));
    information_error_ =
        static_cast<float>((drift * ((2 * std::sqrt(most)) + drift)) + (summing * most));
    most_information_ = static_cast<float>(most);
  }

  std::vector<Step> steps_;  ///< From the last time to the first.
  /// Draws by steps: where in `signed_` the unit's values lie.
  Eigen::Matrix<int, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor> rows_;
  std::vector<Projection> adjustments_;
  float score_error_ = 0;
  float information_error_ = 0;
  float most_information_ = 0;
  Panel signed_;  ///< Row n + i is unit i's values, counting from 1, and row n - i their negatives.
  Panel products_;
};

}  // namespace

std::unique_ptr<Screen> make_cox_screen(const Units& units, Null null, const Draws& draws) {
  return std::make_unique<CoxScreen>(units, null, draws);
}

}  // namespace eigenpath
