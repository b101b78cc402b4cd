#include "core/infer/distributions.hpp"

#include <algorithm>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/digamma.hpp>
#include <boost/math/special_functions/trigamma.hpp>
#include <cmath>
#include <numbers>
#include <vector>

namespace eigenpath {
namespace {

namespace math = boost::math;
constexpr math::policies::policy<math::policies::promote_double<false>> in_double;

/// Past this noncentrality the series grow long, and the numerator's noise no longer matters.
constexpr double most_noncentrality = 1e6;

/// Where the falling function `f` is zero, by the Illinois method, from a guess and its likely
/// error. The answer is not below `least`.
template <typename Function>
double find_zero(const Function& f, double guess, double step, double least) {
  double a = std::max(guess, least);
  double at_a = f(a);
  double b = a;
  double at_b = at_a;
  for (step = std::copysign(step, at_a); at_a * at_b > 0; step *= 2) {
    if (b == least && step < 0) return least;
    a = b;
    at_a = at_b;
    b = std::max(b + step, least);
    at_b = f(b);
  }
  for (int i = 0; i < 100 && std::abs(at_b) > 1e-11; ++i) {
    const double next = b - (at_b * (b - a) / (at_b - at_a));
    const double at_next = f(next);
    if (at_next * at_b < 0) {
      a = b;
      at_a = at_b;
    } else {
      at_a /= 2;
    }
    b = next;
    at_b = at_next;
  }
  return b;
}

/// Sums I_x(a + j, b) over j = 0, 1, ..., weighted by exp(-m) m^(j + shift) / (j + shift)!. The
/// incomplete betas do not depend on m, so they are kept from one call to the next.
class BetaMixture {
 public:
  BetaMixture(double a, double b, double x, double shift) : a_(a), b_(b), x_(x), shift_(shift) {}

  double operator()(double m) {
    if (x_ == 0) return 0;
    if (m == 0) return shift_ == 0 ? math::ibeta(a_, b_, x_, in_double) : 0;
    const double reach = (8 * std::sqrt(m)) + 12;
    const int first = static_cast<int>(std::max(m - reach, 0.0));
    const int last = static_cast<int>(m + reach);
    if (first < first_ || last >= first_ + std::ssize(betas_))
      tabulate(std::max(first - static_cast<int>(reach), 0), last + static_cast<int>(reach));

    double weight =
        std::exp(((first + shift_) * std::log(m)) - m - std::lgamma(first + shift_ + 1));
    double sum = 0;
    for (int j = first; j <= last; ++j) {
      sum += weight * betas_[j - first_];
      weight *= m / (j + shift_ + 1);
    }
    return sum;
  }

 private:
  /// Neighbours differ by a term that has a recurrence of its own, kept in logs against underflow.
  void tabulate(int first, int last) {
    first_ = first;
    betas_.assign(1, math::ibeta(a_ + first, b_, x_, in_double));
    double a = a_ + first;
    double log_term = std::lgamma(a + b_) - std::lgamma(a + 1) - std::lgamma(b_) +
                      (a * std::log(x_)) + (b_ * std::log1p(-x_));
    for (int j = first; j < last; ++j, ++a) {
      betas_.push_back(betas_.back() - std::exp(log_term));
      log_term += std::log(x_ * (a + b_) / (a + 1));
    }
  }

  double a_;
  double b_;
  double x_;
  double shift_;
  int first_ = 0;
  std::vector<double> betas_;
};

/// The 2.5% and 97.5% points of a chi-squared over its degrees of freedom.
Bounds variance_bounds(double degrees) {
  const auto point = [&](double share) {
    const auto excess = [&](double x) { return f_tail(x, degrees, HUGE_VAL) - (1 - share); };
    return find_zero(excess, 1, 0.5, 0);
  };
  return {.low = point(0.025), .high = point(0.975)};
}

}  // namespace

double f_tail(double f, double numerator, double residual) {
  if (std::isinf(residual)) return math::gamma_q(numerator / 2, f * numerator / 2, in_double);
  return math::ibeta(residual / 2, numerator / 2, residual / (residual + (numerator * f)),
                     in_double);
}

// The distribution function is that of Lenth 1989, algorithm AS 243.
Bounds t_noncentrality(double t, double degrees) {
  const double size = std::abs(t);
  Bounds bounds;
  if (t * t > most_noncentrality) {
    const Bounds variance = variance_bounds(degrees);
    bounds = {.low = size * std::sqrt(variance.low), .high = size * std::sqrt(variance.high)};
  } else {
    const double x = t * t / ((t * t) + degrees);
    BetaMixture even(0.5, degrees / 2, x, 0);
    BetaMixture odd(1, degrees / 2, x, 0.5);
    const double spread = std::sqrt(1 + (t * t / (2 * degrees)));
    const auto point = [&](double share, double guess) {
      const auto excess = [&](double delta) {
        const double m = delta * delta / 2;
        const double normal = std::erfc(delta / std::numbers::sqrt2);
        return ((normal + even(m) + std::copysign(odd(m), delta)) / 2) - share;
      };
      return find_zero(excess, guess, spread / 8, -HUGE_VAL);
    };
    bounds = {.low = point(0.975, size - (normal_975 * spread)),
              .high = point(0.025, size + (normal_975 * spread))};
  }
  return t < 0 ? Bounds{.low = -bounds.high, .high = -bounds.low} : bounds;
}

Bounds f_noncentrality(double f, double numerator, double residual) {
  const double squares = f * numerator;
  if (squares > most_noncentrality) {
    const Bounds variance = variance_bounds(residual);
    return {.low = squares * variance.low, .high = squares * variance.high};
  }
  BetaMixture below(numerator / 2, residual / 2, squares / (squares + residual), 0);
  const double spread =
      std::sqrt((2 * numerator) + (4 * squares) + (2 * squares * squares / residual));
  const auto point = [&](double share, double guess) {
    return find_zero([&](double lambda) { return below(lambda / 2) - share; }, guess, spread / 4,
                     0);
  };
  return {.low = point(0.975, squares - numerator - (normal_975 * spread)),
          .high = point(0.025, squares - numerator + (normal_975 * spread))};
}

double digamma(double x) { return math::digamma(x, in_double); }

double trigamma(double x) { return math::trigamma(x, in_double); }

double inverse_trigamma(double y) {
  const auto excess = [&](double log_x) { return std::log(trigamma(std::exp(log_x)) / y); };
  return std::exp(find_zero(excess, std::log(0.5 + (1 / y)), 0.5, -HUGE_VAL));
}

}  // namespace eigenpath
