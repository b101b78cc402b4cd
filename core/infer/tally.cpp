#include "core/infer/tally.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/infer/screen.hpp"
#include "core/infer/statistic.hpp"
#include "core/prepare/ranks.hpp"

// Sets are visited by rising threshold. All three counts then follow from one number for each set
// and draw, its reach: how many of the sorted thresholds its statistic meets. The estimate nearly
// always shows that the reach is irrelevant, or what it is.

namespace eigenpath {
namespace {

/// Room for the rounding of the comparisons themselves.
constexpr float slack = 1e-6F;

class Counter {
 public:
  Counter(const Matrix& values, const Vector& thresholds, const Units& units, Null null, Tail tail)
      : values_(&values),
        units_(&units),
        null_(null),
        tail_(tail),
        order_(ascending_order(thresholds)),
        thresholds_(thresholds(order_).cwiseMax(0)),
        raw_(order_.size()),
        step_down_changes_(order_.size() + 1),
        final_reaches_(order_.size() + 1) {
    for (const double t : thresholds_)
      least_squares_.push_back(static_cast<float>(t * t) * (1 - slack));
    least_squares_.push_back(std::numeric_limits<float>::infinity());
  }

  void count(const Draws& draws) {
    const auto screen = make_screen(*units_, null_, draws);
    reaches_.assign(draws.rows(), 0);
    Panel panel(units_->size(), lanes);
    for (int first = 0; first < sets(); first += lanes) {
      for (int lane = 0; lane < lanes; ++lane) {
        const int test = order_[position(first, lane)];
        units_->load_test(*values_, test, loaded_[lane]);
        panel.col(lane) = loaded_[lane].cast<float>();
        screen->assign(lane, test);
      }
      screen->estimate(panel, estimates_);
      if (tail_ == Tail::upper) estimates_.numerator = estimates_.numerator.max(0);
      if (tail_ == Tail::lower) estimates_.numerator = estimates_.numerator.min(0);
      count_panel(first, draws);
    }
    for (const int reach : reaches_) ++final_reaches_[reach];
  }

  [[nodiscard]] Tally result() const {
    Tally tally{.raw = raw_, .step_down = raw_, .single_step = raw_};
    int step_down = 0;
    int single_step = 0;
    for (int low = 0, high = sets() - 1; low < sets(); ++low, --high) {
      tally.raw[order_[low]] = raw_[low];
      tally.step_down[order_[low]] = step_down += step_down_changes_[low];
      tally.single_step[order_[high]] = single_step += final_reaches_[high + 1];
    }
    return tally;
  }

 private:
  [[nodiscard]] int sets() const { return static_cast<int>(order_.size()); }

  /// Lanes past the last set repeat it.
  [[nodiscard]] int position(int first, int lane) const {
    return std::min(first + lane, sets() - 1);
  }

  void count_panel(int first, const Draws& draws) {
    std::array<float, lanes> least{};
    std::array<float, lanes> most{};
    for (int lane = 0; lane < lanes; ++lane) {
      least[lane] = least_squares_[position(first, lane)];
      most[lane] = least[lane] * (1 + (3 * slack));
    }
    const int used = std::min(lanes, sets() - first);
    const float numerator_error = estimates_.numerator_error;
    const float denominator_error = estimates_.denominator_error;

    std::array<int, lanes> counts{};
    for (int draw = 0; draw < draws.rows(); ++draw) {
      const float* numerators = &estimates_.numerator(draw, 0);
      const float* denominators = &estimates_.denominator(draw, 0);
      const float record = least_squares_[reaches_[draw]];

      // Written without branches so that it compiles to SIMD.
      std::array<int, lanes> open{};
      int any_open = 0;
      for (int lane = 0; lane < lanes; ++lane) {
        const float size = std::abs(numerators[lane]);
        const float low = std::max(size - numerator_error, 0.0F);
        const float high = size + numerator_error;
        const float least_denominator = denominators[lane] - denominator_error;
        const float most_denominator = denominators[lane] + denominator_error;
        const auto meets = static_cast<int>(low * low >= most[lane] * most_denominator);
        const auto misses = static_cast<int>(high * high < least[lane] * least_denominator);
        const auto no_record = static_cast<int>(high * high < record * least_denominator);
        const int settled = (meets | misses) & no_record;
        counts[lane] += meets & settled;
        open[lane] = 1 - settled;
        any_open |= open[lane];
      }
      if (any_open == 0) continue;
      for (int lane = 0; lane < used; ++lane) {
        if (open[lane] != 0) record_reach(first + lane, draw, find_reach(first, lane, draws, draw));
      }
    }
    for (int lane = 0; lane < used; ++lane) raw_[first + lane] += counts[lane];
  }

  [[nodiscard]] int reach_of(double strength) const {
    return static_cast<int>(std::ranges::upper_bound(thresholds_, strength) - thresholds_.begin());
  }

  /// The reach, or any number that has the same effect on the counts.
  int find_reach(int first, int lane, const Draws& draws, int draw) {
    const double size = std::abs(estimates_.numerator(draw, lane));
    const double denominator = estimates_.denominator(draw, lane);
    const double error = estimates_.denominator_error;
    if (denominator > error) {
      const double low = (size - estimates_.numerator_error) / std::sqrt(denominator + error);
      const double high = (size + estimates_.numerator_error) / std::sqrt(denominator - error);
      const int own = first + lane;
      const int record = reaches_[draw];
      if (record == sets() || high < thresholds_[record]) {
        if (low >= thresholds_[own]) return record;
        if (high < thresholds_[own]) return 0;
      }
      const int reach = reach_of(std::max(low, 0.0));
      if (reach == sets() || high < thresholds_[reach]) return reach;
    }
    resample(loaded_[lane].data(), draws.row(draw).data(), *units_, null_, resampled_);
    const double statistic = compute_statistic(resampled_, *units_, order_[first + lane]);
    const double strength = signed_strength(statistic, *units_);
    if (tail_ == Tail::both) return reach_of(std::abs(strength));
    return reach_of(std::max(tail_ == Tail::upper ? strength : -strength, 0.0));
  }

  void record_reach(int own, int draw, int reach) {
    if (reach > own) ++raw_[own];
    const int from = std::max(own, reaches_[draw]);
    if (reach > from) {
      ++step_down_changes_[from];
      --step_down_changes_[reach];
    }
    reaches_[draw] = std::max(reaches_[draw], reach);
  }

  const Matrix* values_;
  const Units* units_;
  Null null_;
  Tail tail_;
  Indices order_;
  Vector thresholds_;
  std::vector<float> least_squares_;  ///< Squared thresholds, rounded down, then infinity.
  Indices raw_;
  Indices step_down_changes_;  ///< Differences between neighbouring step-down counts.
  Indices final_reaches_;      ///< How many draws ended with each reach.
  Indices reaches_;            ///< Each draw's furthest so far.
  Estimates estimates_;
  std::array<Vector, lanes> loaded_;  ///< The panel in double precision.
  Vector resampled_;
};

}  // namespace

Tally tally_draws(const Matrix& values, const Vector& thresholds, const Units& units,
                  const Resampling& plan, Range range, Tail tail) {
  // Enough draws to repay the screens' tables, few enough for their sums to stay in the cache.
  constexpr int batch = 2560;
  Counter counter(values, thresholds, units, plan.null, tail);
  for (int begin = range.begin; begin < range.end; begin += batch) {
    counter.count(
        make_draws(units, plan, {.begin = begin, .end = std::min(begin + batch, range.end)}));
  }
  return counter.result();
}

}  // namespace eigenpath
