#include "core/signature/hypergeometric.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace eigenpath {

Hypergeometric::Hypergeometric(int most) : log_factorials_(most + 1) {
  for (int n = 0; n <= most; ++n) log_factorials_[n] = std::lgamma(n + 1.0);
}

double Hypergeometric::log_choose(int n, int k) const {
  return log_factorials_[n] - log_factorials_[k] - log_factorials_[n - k];
}

double Hypergeometric::log_tail(int hits, int marked, int drawn, int all) const {
  if (hits <= std::max(0, marked + drawn - all)) return 0;
  if (hits > std::min(marked, drawn)) return -std::numeric_limits<double>::infinity();

  // The table's cells. Each further term moves one item along its diagonal.
  double a = hits;
  double b = drawn - hits;
  double c = marked - hits;
  double d = all - marked - drawn + hits;
  // In units of the first term. It overflows only where that term is so far below the mode that
  // the tail is 1, which is then the result.
  double sum = 1;
  for (double term = 1; term > 1e-14 * sum; b -= 1, c -= 1) {
    a += 1;
    d += 1;
    term *= (b * c) / (a * d);
    sum += term;
  }
  const double first =
      log_choose(marked, hits) + log_choose(all - marked, drawn - hits) - log_choose(all, drawn);
  return std::min(first + std::log(sum), 0.0);
}

}  // namespace eigenpath
