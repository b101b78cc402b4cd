#include "core/search/chance.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numbers>

#include "core/random.hpp"

namespace eigenpath::search {
namespace {

/// The variance comes out within about 7%.
constexpr int draw_count = 400;
constexpr std::uint32_t stream = 0x5ea2c4;

/// A sum of four uniforms, with unit variance: near enough to a normal score once summed over a
/// pathway, and free of library functions whose last bits differ between platforms.
float gene_score(Random& random) {
  std::uint64_t bits = random.next();
  double sum = 0;
  for (int i = 0; i < 4; ++i, bits >>= 16U) sum += static_cast<double>(bits & 0xffffU) + 0.5;
  return static_cast<float>(((sum / 65536) - 2) * std::numbers::sqrt3);
}

}  // namespace

GeneShuffle::GeneShuffle(const GeneSets& pathways, Balancer& balancer, std::uint32_t seed) {
  require(!pathways.members.empty(), "The pathways list no genes.");
  std::vector<float> scores(std::ranges::max(pathways.members) + 1);
  pathways.validate(std::ssize(scores));
  Profile fingerprint(pathways.size());
  for (int draw = 0; draw < draw_count; ++draw) {
    Random random(seed, stream, draw);
    std::ranges::generate(scores, [&] { return gene_score(random); });
    for (int pathway = 0; pathway < pathways.size(); ++pathway) {
      float sum = 0;
      for (const int gene : pathways[pathway]) sum += scores[gene];
      fingerprint[pathway] = sum / std::sqrt(static_cast<float>(pathways[pathway].size()));
    }
    balancer.apply(fingerprint);
    draws_.push_back(scaled_row(fingerprint));
  }
}

Chance GeneShuffle::test(RowView query, Row match) const {
  const double r = shared_sums(query, match).correlation();
  if (std::isnan(r)) return {};
  for (std::size_t i = 0; i < match.size(); ++i) {
    if (query[i] == gap) match[i] = gap;
  }
  double squares = 0;
  for (const Row& draw : draws_) {
    const double null = shared_sums(draw, match).correlation();
    // Pathways with the same genes cannot be told apart, so any match is to be expected.
    squares += std::isnan(null) ? 1 : null * null;
  }
  const double freedom = (draw_count / squares) - 1;
  if (freedom < 0.5) return {.correlation = r, .p = 1, .bound = 1};

  using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
  const boost::math::students_t_distribution<double, InDoubles> null(freedom);
  // Rows are rounded, so a correlation cannot be known to be nearer 1 than this.
  const double t = std::abs(r) * std::sqrt(freedom / std::max(1 - (r * r), 1e-6));
  const double critical = quantile(null, 0.975);
  return {.correlation = r,
          .p = std::max(2 * cdf(null, -t), 1e-300),
          .bound = critical / std::sqrt(freedom + (critical * critical))};
}

}  // namespace eigenpath::search
