#include "core/cluster/support.hpp"

#include <numeric>

#include "core/random.hpp"

namespace eigenpath {
namespace {

/// Fewer replicates would not repay the tables of `SumEstimates`.
constexpr int fewest_estimated = 4;
constexpr int most_repairs = 3;

/// Adds the items of the doubtful clusters to `exact`, and says whether any were new.
bool add_doubtful(const Agglomeration& result, const Indices& order, Indices& exact) {
  std::vector<bool> doubtful(order.size() + result.merges.size());
  for (const int cluster : result.doubtful) doubtful[cluster] = true;
  for (auto k = std::ssize(result.merges) - 1; k >= 0; --k) {
    if (doubtful[order.size() + k])
      doubtful[result.merges[k].left] = doubtful[result.merges[k].right] = true;
  }
  const std::size_t before = exact.size();
  for (std::size_t leaf = 0; leaf < order.size(); ++leaf) {
    if (doubtful[leaf]) exact.push_back(order[leaf]);
  }
  std::ranges::sort(exact);
  exact.erase(std::ranges::unique(exact).begin(), exact.end());
  return exact.size() > before;
}

/// Puts the exact distances among some items in the place of their estimates.
void repair(const Profiles& profiles, const FeatureWeights& weights, const Indices& items,
            Triangle& distances) {
  const Profiles few(profiles.values(items, Eigen::placeholders::all), profiles.distance);
  Triangle exact;
  Ruler(few).measure(weights, exact);
  for (int i = 0; i < few.items(); ++i) {
    for (int j = i + 1; j < few.items(); ++j) distances(items[i], items[j]) = exact(i, j);
  }
}

}  // namespace

Replicate draw_replicate(const Profiles& profiles, const TreeScheme& scheme, int index) {
  Random random(scheme.seed, scheme.size, index);
  const int features = profiles.features();
  Replicate replicate{.weights = FeatureWeights::Constant(features, scheme.size == 0 ? 1 : 0),
                      .order = Indices(profiles.items())};
  if (scheme.size == 0) replicate.weights[random.below(features)] = 0;
  for (int draw = 0; draw < scheme.size; ++draw) ++replicate.weights[random.below(features)];
  std::iota(replicate.order.begin(), replicate.order.end(), 0);
  random.shuffle(std::span(replicate.order));
  return replicate;
}

Resampler::Resampler(Profiles profiles, Linkage linkage, const Dendrogram& tree)
    : profiles_(std::move(profiles)),
      linkage_(linkage),
      places_(profiles_.items()),
      nodes_from_(profiles_.items()),
      nodes_(static_cast<int>(tree.begins.size())) {
  const int items = profiles_.items();
  require(std::ssize(tree.order) == items && tree.ends.size() == tree.begins.size(),
          "The tree does not belong to these items.");
  for (int place = 0; place < items; ++place) places_.at(tree.order[place]) = place;
  for (int node = 0; node < nodes_; ++node)
    nodes_from_.at(tree.begins[node]).emplace_back(tree.ends[node], node);
}

Indices Resampler::count(const TreeScheme& scheme, Range replicates) {
  require(scheme.size >= 0 && replicates.size() >= 0, "The resampling is not valid.");
  const Ruler ruler(profiles_);
  const bool estimated = !profiles_.ternary && replicates.size() >= fewest_estimated;
  if (estimated) {
    std::vector<FeatureWeights> weights;
    for (int index = replicates.begin; index < replicates.end; ++index)
      weights.push_back(draw_replicate(profiles_, scheme, index).weights);
    estimates_.compute(profiles_, weights);
  }
  Indices counts(nodes_);
  for (int index = replicates.begin; index < replicates.end; ++index) {
    const Replicate replicate = draw_replicate(profiles_, scheme, index);
    std::vector<Merge> merges;
    if (estimated) merges = cluster_estimate(index - replicates.begin, replicate);
    if (merges.empty()) merges = cluster_exactly(ruler, replicate);
    tally(merges, replicate.order, counts);
  }
  return counts;
}

std::vector<Merge> Resampler::cluster_exactly(const Ruler& ruler, const Replicate& replicate) {
  ruler.measure(replicate.weights, replicate.order, shuffled_, distances_);
  fill_undefined(profiles_, shuffled_);
  return agglomerate(shuffled_, {.linkage = linkage_, .ties_as_hclust = false}).merges;
}

std::vector<Merge> Resampler::cluster_estimate(int index, const Replicate& replicate) {
  estimates_.copy(index, distances_);
  const double magnification = finish_distances(profiles_, replicate.weights, distances_);
  const double error = estimates_.error(index) * std::max(magnification, 0.5);
  if (error > 1e-3 || fill_undefined(profiles_, distances_) > 0) return {};

  Indices exact;
  for (int repairs = 0; repairs < most_repairs; ++repairs) {
    if (repairs > 0) repair(profiles_, replicate.weights, exact, distances_);
    distances_.gather(replicate.order, shuffled_);
    Agglomeration result =
        agglomerate(shuffled_, {.linkage = linkage_, .ties_as_hclust = false, .error = error});
    if (!add_doubtful(result, replicate.order, exact)) return std::move(result.merges);
  }
  return {};
}

void Resampler::tally(std::span<const Merge> merges, const Indices& order, Indices& counts) const {
  // A node's items are a range of places, so a cluster is one only if it fills its own range.
  struct Cluster {
    int begin;
    int end;
    int size;
  };
  std::vector<Cluster> clusters;
  clusters.reserve(2 * order.size());
  for (const int item : order)
    clusters.push_back({.begin = places_[item], .end = places_[item] + 1, .size = 1});
  for (const Merge& merge : merges) {
    const Cluster a = clusters[merge.left];
    const Cluster b = clusters[merge.right];
    const Cluster joined = clusters.emplace_back(Cluster{.begin = std::min(a.begin, b.begin),
                                                         .end = std::max(a.end, b.end),
                                                         .size = a.size + b.size});
    if (joined.end - joined.begin != joined.size) continue;
    for (const auto& [end, node] : nodes_from_[joined.begin])
      counts[node] += end == joined.end ? 1 : 0;
  }
}

}  // namespace eigenpath
