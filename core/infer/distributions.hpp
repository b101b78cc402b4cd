#pragma once

namespace eigenpath {

/// The standard normal's 97.5% point.
inline constexpr double normal_975 = 1.959963984540054;

/// P(F >= f). The square of a t has one numerator degree of freedom. `residual` may be infinite,
/// which gives the tail of a chi-squared over its degrees of freedom.
double f_tail(double f, double numerator, double residual);

struct Bounds {
  double low = 0;
  double high = 0;
};

/// The noncentralities that put an observed t, or F, at their 97.5% and 2.5% points.
Bounds t_noncentrality(double t, double degrees);
Bounds f_noncentrality(double f, double numerator, double residual);

double digamma(double x);
double trigamma(double x);

/// The x whose trigamma is `y`, which must be positive.
double inverse_trigamma(double y);

}  // namespace eigenpath
