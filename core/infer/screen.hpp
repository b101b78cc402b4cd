#pragma once

#include <memory>

#include "core/infer/subset_sums.hpp"

namespace eigenpath {

/// A statistic's signed strength as numerator / sqrt(denominator), for draws by lanes, in single
/// precision and with bounds on the absolute error of both parts.
struct Estimates {
  Panel numerator;
  Panel denominator;
  float numerator_error = 0;
  float denominator_error = 0;
};

/// Estimates one statistic under one batch of draws. Whatever an estimate cannot decide is
/// recomputed by `compute_statistic`, so a screen changes only the time that counting takes.
class Screen {
 public:
  Screen() = default;
  Screen(const Screen&) = delete;
  Screen(Screen&&) = delete;
  Screen& operator=(const Screen&) = delete;
  Screen& operator=(Screen&&) = delete;
  virtual ~Screen() = default;

  /// Says which test a lane holds from now on. Only contrasts differ from test to test.
  virtual void assign(int /*lane*/, int /*test*/) {}

  /// `values` is units by lanes, as `Units::load_test` gives them.
  virtual void estimate(const Panel& values, Estimates& result) = 0;
};

/// `units` must outlive the screen.
std::unique_ptr<Screen> make_screen(const Units& units, Null null, const Draws& draws);

/// What `make_screen` gives for designs with a `regression`, and for those with `survival`.
std::unique_ptr<Screen> make_regression_screen(const Units& units, Null null, const Draws& draws);
std::unique_ptr<Screen> make_cox_screen(const Units& units, Null null, const Draws& draws);

}  // namespace eigenpath
