#include "core/score/noise.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace eigenpath {

double noise_baseline(Index genes, Index degrees) {
  if (genes <= 1 || degrees <= 1) return 1;

  // The Marchenko-Pastur edge (u + v)^2, times a cubic in u and v for finite sizes that
  // scripts/fit-noise-baseline.py fits to simulations.
  static constexpr std::array<std::array<double, 4>, 4> cubic{
      {{1.0316, -0.4036, 0.9913, -0.7079}, {-0.4082, -2.6829, 1.1817}, {1.025, 1.1078}, {-0.7554}}};
  const double u = 1 / std::sqrt(static_cast<double>(genes));
  const double v = 1 / std::sqrt(static_cast<double>(degrees));
  double correction = 0;
  double power = 1;
  for (const auto& c : cubic) {
    correction += power * (c[0] + (v * (c[1] + (v * (c[2] + (v * c[3]))))));
    power *= u;
  }
  return std::min((u + v) * (u + v) * correction, 1.0);
}

}  // namespace eigenpath
