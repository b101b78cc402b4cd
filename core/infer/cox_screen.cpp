#include <algorithm>
#include <array>
#include <cmath>

#include "core/infer/projections.hpp"
#include "core/infer/screen.hpp"

// Going back in time, units join the risk set one by one. Let D be a unit's value minus the
// risk-weighted mean of those that joined before it. As in Welford's update of a variance, the
// mean then moves by a fixed share of D, and V is a fixed sum of its squares.

namespace eigenpath {
namespace {

class CoxScreen : public Screen {
 public:
  CoxScreen(const Units& units, Null null, const Draws& draws)
      : scores_(draws, units, null, units.survival()->residuals()),
        rows_(draws.rows(), draws.cols()) {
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
    scores_.compute(values, result.numerator);
    result.denominator.resize(rows_.rows(), lanes);
    for (Index draw = 0; draw < rows_.rows(); ++draw)
      sum_information(&rows_(draw, 0), &result.denominator(draw, 0));
    for (const Projection& adjustment : adjustments_) {
      adjustment.compute(values, products_);
      result.denominator -= products_.square();
    }
    result.numerator_error = scores_.error();
    result.denominator_error = information_error_;
  }

 private:
  /// What one unit's D is multiplied by.
  struct Step {
    float mean;
    float information;
  };

  /// Written four lanes at a time, so that both sums stay in registers.
  void sum_information(const int* row, float* result) const {
    using Four = Eigen::Array4f;
    constexpr int parts = lanes / 4;
    std::array<Four, parts> means;
    std::array<Four, parts> sums;
    for (int part = 0; part < parts; ++part) means[part] = sums[part] = Four::Zero();
    for (const Step& step : steps_) {
      const float* values = signed_.data() + *row++;
      const Four share = Four::Constant(step.mean);
      const Four weight = Four::Constant(step.information);
      for (int part = 0; part < parts; ++part) {
        const Four distance = Four::MapAligned(values + (4 * part)) - means[part];
        means[part] += share * distance;
        sums[part] += weight * distance * distance;
      }
    }
    for (int part = 0; part < parts; ++part) Four::MapAligned(result + (4 * part)) = sums[part];
  }

  /// The error bounds rest on unit norm, which also bounds each weighted mean.
  void prepare_steps(const CoxFit& fit) {
    double at_risk = 0;
    double squared_risks = 0;
    double weights = 0;
    double mean_error = 0;  // In roundings.
    double worst_mean_error = 0;
    const Index n = fit.risks().size();
    for (Index unit = n - 1; unit >= 0; --unit) {
      const double risk = fit.risks()[unit];
      const double share = risk / (at_risk + risk);
      const double weight = fit.hazards()[unit] * share * at_risk;
      steps_.push_back(
          {.mean = static_cast<float>(share), .information = static_cast<float>(weight)});

      at_risk += risk;
      squared_risks += risk * risk;
      weights += weight;
      mean_error = ((1 - share) * mean_error) + (std::sqrt(squared_risks) / at_risk) + (6 * share);
      worst_mean_error = std::max(worst_mean_error, mean_error);
    }
    const double most = fit.risks().cwiseProduct(fit.hazards()).maxCoeff();
    const double drift = (worst_mean_error + 5) * rounding * std::sqrt(weights);
    const double summing = static_cast<double>(n + 8) * rounding * most;
    information_error_ = static_cast<float>((drift * ((2 * std::sqrt(most)) + drift)) + summing);
    most_information_ = static_cast<float>(most);
  }

  Projection scores_;
  std::vector<Step> steps_;  ///< From the last time to the first.
  /// Draws by steps: where in `signed_` the unit's values lie.
  Eigen::Matrix<int, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor> rows_;
  std::vector<Projection> adjustments_;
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
