#include "core/cluster/signs.hpp"

#include <array>
#include <cstring>
#include <tuple>

#include "core/cluster/margins.hpp"

namespace eigenpath {
namespace {

// Eigen does not vectorise 16-bit integers.
using Shorts = std::int16_t __attribute__((vector_size(16)));
using Bytes = std::int8_t __attribute__((vector_size(8)));
constexpr int vectors = 4;
constexpr int width = 8 * vectors;

struct Term {
  const std::int8_t* signs;
  std::int16_t factor;
};

/// Sums `factor * signs` over the terms for the items from `first`, and the magnitudes if asked.
template <bool Unsigned>
void add_terms(std::span<const Term> terms, int first, int* products, int* magnitudes) {
  std::array<Shorts, vectors> net{};
  std::array<Shorts, vectors> both{};  // NOLINT(misc-const-correctness): only if not Unsigned.
  for (const auto [signs, factor] : terms) {
    for (int v = 0; v < vectors; ++v) {
      Bytes others;
      std::memcpy(&others, signs + first + (8 * v), sizeof others);
      const Shorts product = __builtin_convertvector(others, Shorts) * factor;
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

/// The drawn values of a replicate, by item and by feature.
class Overlaps {
 public:
  Overlaps(int items, const FeatureWeights& weights)
      : net(items + width),
        both(items + width),
        weights_(&weights),
        most_terms_(INT16_MAX / std::max(1, weights.maxCoeff())),
        signs_(decltype(signs_)::Zero(weights.size(), items + width)) {}

  void add_item(std::span<const SignedCalls::Call> calls) {
    const auto item = std::ssize(starts_) - 1;
    std::size_t end = starts_.back();
    terms_.resize(end + calls.size());
    for (const auto [feature, sign] : calls) {
      const int weight = (*weights_)[feature];
      signs_(feature, item) = static_cast<std::int8_t>(sign);
      terms_[end] = {.signs = &signs_(feature, 0),
                     .factor = static_cast<std::int16_t>(sign * weight)};
      end += weight > 0 ? 1 : 0;
    }
    starts_.push_back(end);
  }

  /// Fills `net` for every later item, and `both` if `Unsigned`.
  template <bool Unsigned>
  void compare(int item) {
    const int items = static_cast<int>(starts_.size()) - 1;
    const std::size_t end = starts_[item + 1];
    net.tail(net.size() - item).setZero();
    if constexpr (Unsigned) both.tail(both.size() - item).setZero();
    for (std::size_t done = starts_[item]; done < end; done += most_terms_) {
      const auto terms = std::span(terms_).subspan(done, std::min(most_terms_, end - done));
      for (int first = item + 1; first < items; first += width)
        add_terms<Unsigned>(terms, first, net.data(), both.data());
    }
  }

  Eigen::ArrayXi net;   ///< The weight that agrees less the weight that is opposed.
  Eigen::ArrayXi both;  ///< The weight that agrees or is opposed.

 private:
  const FeatureWeights* weights_;
  std::size_t most_terms_;  ///< As many as cannot overflow 16 bits.
  /// Features by items, padded with zeros. A gap is zero too.
  Eigen::Matrix<std::int8_t, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor> signs_;
  std::vector<Term> terms_;
  std::vector<std::size_t> starts_{0};
};

void add_margins(std::span<const SignedCalls::Call> calls, int item, PairMargins& margins) {
  const Matrix& weighted = margins.weighted;
  for (Index p = 0; p < weighted.rows(); ++p) {
    double sum = 0;
    double squares = 0;
    for (const auto [feature, sign] : calls) {
      sum += sign * weighted(p, feature);
      squares += weighted(p, feature);
    }
    margins.sums(p, item) = sum;
    margins.squares(p, item) = squares;
  }
}

}  // namespace

SignedCalls::SignedCalls(const Profiles& profiles)
    : profiles_(&profiles), calls_(profiles.items()) {
  for (int item = 0; item < profiles.items(); ++item) {
    for (int f = 0; f < profiles.features(); ++f) {
      const double value = profiles.values(item, f);
      if (std::abs(value) == 1)
        calls_[item].push_back({.feature = f, .sign = static_cast<int>(value)});
    }
  }
}

void SignedCalls::measure(const FeatureWeights& weights, std::span<const int> order,
                          Triangle& distances) const {
  const int items = profiles_->items();
  const Distance distance = profiles_->distance;
  PairMargins margins(*profiles_, weights);
  Overlaps overlaps(items, weights);
  for (int item = 0; item < items; ++item) {
    margins.pattern[item] = profiles_->pattern[order[item]];
    add_margins(calls_[order[item]], item, margins);
    overlaps.add_item(calls_[order[item]]);
  }

  distances.resize(items);
  for (int item = 0; item + 1 < items; ++item) {
    auto pairs = distances.row(item);
    const auto net = overlaps.net.segment(item + 1, pairs.size());
    const auto both = overlaps.both.segment(item + 1, pairs.size());
    if (distance == Distance::jaccard) {
      overlaps.compare<true>(item);
      pairs = -both.cast<double>();
      margins.add_squares(item, pairs);
      pairs = (pairs - (both + net).cast<double>() * 0.5) / pairs;
      continue;
    }
    if (distance == Distance::manhattan) {
      overlaps.compare<true>(item);
      pairs = -(both + net).cast<double>();
    } else {
      overlaps.compare<false>(item);
      pairs = -(net + net).cast<double>();
    }
    margins.add_squares(item, pairs);
    std::ignore = margins.finish(item, pairs);
  }
}

}  // namespace eigenpath
