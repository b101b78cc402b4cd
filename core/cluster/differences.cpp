#include "core/cluster/differences.hpp"

#include <array>

namespace eigenpath {
namespace {

template <bool Squared>
void sum_terms(const Matrix& values, const FeatureWeights& weights, Triangle& sums) {
  std::vector<std::pair<int, double>> drawn;
  for (int f = 0; f < weights.size(); ++f) {
    if (weights[f] > 0) drawn.emplace_back(f, weights[f]);
  }
  for_each_strip(values, [&](const Strip& strip, int item, Range lanes, int position) {
    std::array<double, strip_width> total{};
    for (const auto& [f, weight] : drawn) {
      const double value = values(item, f);
      const double* others = &strip(f, 0);
      for (int lane = 0; lane < strip_width; ++lane)
        total[lane] += weight * difference_term<Squared>(value, others[lane]);
    }
    std::copy_n(total.begin() + lanes.begin, lanes.size(), &sums.values()[position]);
  });
}

}  // namespace

void sum_differences(const Profiles& profiles, const FeatureWeights& weights, Triangle& sums) {
  sums.resize(profiles.items());
  if (profiles.distance == Distance::manhattan) {
    sum_terms<false>(profiles.values, weights, sums);
  } else {
    sum_terms<true>(profiles.values, weights, sums);
  }
}

}  // namespace eigenpath
