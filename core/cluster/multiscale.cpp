#include "core/cluster/multiscale.hpp"

#include <boost/math/special_functions/erf.hpp>
#include <cmath>
#include <numbers>

namespace eigenpath {
namespace {

double normal_tail(double z) { return std::erfc(z / std::numbers::sqrt2) / 2; }

std::pair<double, double> fit_node(const Vector& shares, const VectorView& scales) {
  using Policy = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
  // The weighted normal equations of z = v * sqrt(r) + c / sqrt(r).
  double vv = 0;
  double vc = 0;
  double cc = 0;
  double vz = 0;
  double cz = 0;
  int used = 0;
  for (Index k = 0; k < shares.size(); ++k) {
    const double b = shares[k];
    if (b <= 0.001 || b >= 1 - 0.001) continue;
    const double z = std::numbers::sqrt2 * boost::math::erfc_inv(2 * b, Policy());
    const double weight = std::exp(-z * z) / (b * (1 - b));
    vv += weight * scales[k];
    vc += weight;
    cc += weight / scales[k];
    vz += weight * z * std::sqrt(scales[k]);
    cz += weight * z / std::sqrt(scales[k]);
    ++used;
  }
  if (used < 3) return shares.mean() < 0.5 ? std::pair(0.0, 0.0) : std::pair(1.0, 1.0);
  const double determinant = (vv * cc) - (vc * vc);
  const double v = ((cc * vz) - (vc * cz)) / determinant;
  const double c = ((vv * cz) - (vc * vz)) / determinant;
  return {normal_tail(v - c), normal_tail(v + c)};
}

}  // namespace

Indices multiscale_sizes(int features) {
  Indices sizes;
  for (int step = 0; step < 10; ++step) {
    // In doubles, as R does it: exact arithmetic gives other sizes for 45, 85 or 90 features.
    const int size = static_cast<int>(features * (0.5 + (step * 0.1)));
    if (size > (sizes.empty() ? 0 : sizes.back())) sizes.push_back(size);
  }
  return sizes;
}

MultiscaleFit fit_multiscale(const MatrixView& shares, const VectorView& scales) {
  require(shares.rows() == scales.size(), "Each scale needs a row of shares.");
  MultiscaleFit fit{.au = Vector(shares.cols()), .bp = Vector(shares.cols())};
  for (Index node = 0; node < shares.cols(); ++node)
    std::tie(fit.au[node], fit.bp[node]) = fit_node(shares.col(node), scales);
  return fit;
}

}  // namespace eigenpath
