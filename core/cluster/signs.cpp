#include "core/cluster/signs.hpp"

#include <array>
#include <cstring>

#include "core/cluster/margins.hpp"

namespace eigenpath {
namespace {

// Eigen does not vectorise 16-bit integers.
using Shorts = std::int16_t __attribute__((vector_size(16)));
constexpr int vectors = 4;
constexpr int width = 8 * vectors;

struct Term {
  const std::int16_t* signs;
  std::int16_t factor;
};

/// Sums `factor * signs` over the terms for the items from `first`, and the magnitudes if asked.
template <bool Unsigned>
void add_terms(std::span<const Term> terms, int first, int* products, int* magnitudes) {
  std::array<Shorts, vectors> net{};
  std::array<Shorts, vectors> both{};
  for (const auto [signs, factor] : terms) {
    for (int v = 0; v < vectors; ++v) {
      Shorts others;
      std::memcpy(&others, signs + first + (8 * v), sizeof others);
      const Shorts product = others * factor;
      net[v] += product;
      if constexpr (Unsigned) both[v] += product < 0 ? -product : product;
    }
  }
  const auto add = [](const std::array<Shorts, vectors>& counts, int* totals) {
    std::array<std::int16_t, width> lanes{};
    std::memcpy(lanes.data(), counts.data(), sizeof lanes);
    for (int lane = 0; lane < width; ++lane) totals[lane] += lanes[lane];
  };
  add(net, products + first);
  if constexpr (Unsigned) add(both, magnitudes + first);
}

}  // namespace

/// One list of calls against every item.
struct SignedCalls::Overlap {
  std::size_t most_terms;  ///< As many as cannot overflow 16 bits.
  std::vector<Term> terms;
  Eigen::ArrayXi net;   ///< The weight that agrees less the weight that is opposed.
  Eigen::ArrayXi both;  ///< The weight that agrees or is opposed.
};

SignedCalls::SignedCalls(const Profiles& profiles)
    : profiles_(&profiles), calls_(profiles.items()), covered_(profiles.coverage.rows()) {
  signs_.setZero(profiles.features(), profiles.items() + width);
  for (int item = 0; item < profiles.items(); ++item) {
    for (int f = 0; f < profiles.features(); ++f) {
      const double value = profiles.values(item, f);
      if (value != 1 && value != -1) continue;
      signs_(f, item) = static_cast<std::int16_t>(value);
      calls_[item].push_back({.feature = f, .sign = signs_(f, item)});
    }
  }
  for (int p = 0; p < profiles.coverage.rows(); ++p) {
    for (int f = 0; f < profiles.features(); ++f) {
      if (profiles.coverage(p, f) == 1) covered_[p].push_back({.feature = f, .sign = 1});
    }
  }
}

template <bool Unsigned>
void SignedCalls::overlap(std::span<const Call> calls, const FeatureWeights& weights, int from,
                          Overlap& result) const {
  std::size_t count = 0;
  for (const auto [feature, sign] : calls) {
    result.terms[count] = {.signs = &signs_(feature, 0),
                           .factor = static_cast<std::int16_t>(sign * weights[feature])};
    count += weights[feature] > 0 ? 1 : 0;
  }
  result.net.tail(signs_.cols() - from).setZero();
  if constexpr (Unsigned) result.both.tail(signs_.cols() - from).setZero();
  for (std::size_t done = 0; done < count; done += result.most_terms) {
    const auto terms =
        std::span(result.terms).subspan(done, std::min(result.most_terms, count - done));
    for (int first = from; first < profiles_->items(); first += width)
      add_terms<Unsigned>(terms, first, result.net.data(), result.both.data());
  }
}

void SignedCalls::measure(const FeatureWeights& weights, Triangle& distances) const {
  const int items = profiles_->items();
  const Distance distance = profiles_->distance;
  Overlap counts{
      .most_terms = static_cast<std::size_t>(INT16_MAX / std::max(1, weights.maxCoeff())),
      .terms = std::vector<Term>(profiles_->features()),
      .net = Eigen::ArrayXi(signs_.cols()),
      .both = Eigen::ArrayXi(signs_.cols())};
  PairMargins margins(*profiles_, weights);
  for (int p = 0; p < std::ssize(covered_); ++p) {
    overlap<true>(covered_[p], weights, 0, counts);
    margins.sums.row(p) = counts.net.head(items).cast<double>();
    margins.squares.row(p) = counts.both.head(items).cast<double>();
  }

  distances.resize(items);
  for (int item = 0; item + 1 < items; ++item) {
    auto pairs = distances.row(item);
    const auto net = counts.net.segment(item + 1, pairs.size());
    const auto both = counts.both.segment(item + 1, pairs.size());
    if (distance == Distance::jaccard || distance == Distance::manhattan) {
      overlap<true>(calls_[item], weights, item + 1, counts);
    } else {
      overlap<false>(calls_[item], weights, item + 1, counts);
    }
    if (distance == Distance::jaccard) {
      pairs = -both.cast<double>();
      margins.add_squares(item, pairs);
      pairs = (pairs - (both + net).cast<double>() * 0.5) / pairs;
      continue;
    }
    if (distance == Distance::manhattan) {
      pairs = -(both + net).cast<double>();
    } else {
      pairs = -(net + net).cast<double>();
    }
    margins.add_squares(item, pairs);
    margins.finish(item, pairs);
  }
}

}  // namespace eigenpath
