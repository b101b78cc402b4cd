#include "core/cluster/shared.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace eigenpath {
namespace {

struct Sides {
  int up = 0;
  int down = 0;
  int measured = 0;
  double sum = 0;

  void add(double value, double middle) {
    if (std::isnan(value)) return;
    up += value > middle ? 1 : 0;
    down += value < middle ? 1 : 0;
    ++measured;
    sum += value;
  }
};

std::pair<double, double> distinctness(const SharedFeature& shared) {
  const bool others = shared.outside_measured > 0;
  const double inside = static_cast<double>(shared.inside) / shared.inside_measured;
  const double outside = others ? static_cast<double>(shared.outside) / shared.outside_measured : 0;
  return {inside - outside, std::abs(shared.inside_mean - (others ? shared.outside_mean : 0))};
}

}  // namespace

std::vector<SharedFeature> find_shared(const MatrixView& features, const Indices& branch,
                                       bool centre) {
  Indices within(features.cols());
  for (const int item : branch) within.at(item) = 1;
  std::vector<SharedFeature> found;
  for (int f = 0; f < features.rows(); ++f) {
    const auto x = features.row(f).array();
    if (centre && x.minCoeff<Eigen::PropagateNumbers>() == x.maxCoeff<Eigen::PropagateNumbers>())
      continue;
    const double middle =
        centre ? x.isNaN().select(0, x).sum() / static_cast<double>(x.isFinite().count()) : 0;
    std::array<Sides, 2> sides;
    for (int item = 0; item < x.size(); ++item) sides[within[item]].add(x[item], middle);
    const auto [out, in] = sides;
    const bool up = in.up > in.down;
    const int agreeing = up ? in.up : in.down;
    // Half of any items lie to one side of a mean, so there it takes more.
    const bool most = centre ? 4 * agreeing >= 3 * in.measured : 2 * agreeing > in.measured;
    if (agreeing < 2 || !most) continue;
    found.push_back({.feature = f,
                     .sign = up ? 1 : -1,
                     .inside = agreeing,
                     .inside_measured = in.measured,
                     .outside = up ? out.up : out.down,
                     .outside_measured = out.measured,
                     .inside_mean = in.sum / in.measured,
                     .outside_mean = out.sum / out.measured});
  }
  std::ranges::stable_sort(found, std::greater(), distinctness);
  return found;
}

}  // namespace eigenpath
