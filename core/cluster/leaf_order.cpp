#include "core/cluster/leaf_order.hpp"

#include <array>
#include <tuple>

namespace eigenpath {
namespace {

using Costs = Eigen::Array<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
constexpr float infinity = std::numeric_limits<float>::infinity();

/// `best[k]` becomes the least `first[m] + second(m, k)` over `m` in `via`, for `k` in `to`.
void extend(const float* first, const Costs& second, Range via, Range to, float* best) {
  auto result = Eigen::Array<float, 1, Eigen::Dynamic>::Map(best + to.begin, to.size());
  const auto path = [&](int m) { return second.row(m).segment(to.begin, to.size()) + first[m]; };
  result = path(via.begin);
  int m = via.begin + 1;
  for (; m + 4 <= via.end; m += 4)
    result = result.min(path(m).min(path(m + 1))).min(path(m + 2).min(path(m + 3)));
  for (; m < via.end; ++m) result = result.min(path(m));
}

/// Orders one branch. Its leaves go by their place in `leaves_of`, so every cluster is a range.
class Branch {
 public:
  Branch(std::span<const Merge> merges, const Triangle& distances, int root)
      : leaves_(leaves_of(merges, root)) {
    const int count = static_cast<int>(leaves_.size());
    const double scale = merges[root - distances.items()].height;
    distances_.setZero(count, count);
    costs_.setZero(count, count);
    for (int u = 0; u < count; ++u) {
      for (int v = u + 1; v < count; ++v) {
        const double distance = distances(leaves_[u], leaves_[v]);
        distances_(u, v) = static_cast<float>(scale > 0 ? distance / scale : distance);
      }
    }
    Indices node_of(merges.size() + distances.items(), -1);
    for (int u = 0; u < count; ++u) {
      node_of[leaves_[u]] = u;
      nodes_.push_back({.all = {.begin = u, .end = u + 1}, .left = u, .right = u});
    }
    for (int cluster = distances.items(); cluster <= root; ++cluster) {
      const Merge& merge = merges[cluster - distances.items()];
      const int left = node_of[merge.left];
      const int right = node_of[merge.right];
      if (left < 0) continue;
      node_of[cluster] = static_cast<int>(nodes_.size());
      nodes_.push_back({.all = {.begin = nodes_[left].all.begin, .end = nodes_[right].all.end},
                        .left = left,
                        .right = right});
      join(nodes_[left], nodes_[right]);
    }
  }

  [[nodiscard]] Indices order() const {
    const Node& root = nodes_.back();
    const auto [first, last] = cheapest(nodes_[root.left].all, nodes_[root.right].all,
                                        [&](int u, int v) { return costs_(u, v); });
    Indices order;
    std::vector<std::array<int, 3>> pending{{static_cast<int>(nodes_.size()) - 1, first, last}};
    while (!pending.empty()) {
      const auto [index, from, to] = pending.back();
      pending.pop_back();
      if (from == to) {
        order.push_back(leaves_[from]);
        continue;
      }
      const Node& node = nodes_[index];
      const int u = std::min(from, to);
      const int v = std::max(from, to);
      const auto [a, b] =
          cheapest(far_ends(nodes_[node.left], u), far_ends(nodes_[node.right], v),
                   [&](int m, int k) { return costs_(u, m) + distances_(m, k) + costs_(v, k); });
      if (from < to) {
        pending.insert(pending.end(), {{node.right, b, v}, {node.left, u, a}});
      } else {
        pending.insert(pending.end(), {{node.left, a, u}, {node.right, v, b}});
      }
    }
    return order;
  }

 private:
  /// A leaf is both its own children.
  struct Node {
    Range all;
    int left;
    int right;
  };

  /// Where a node's order can end if it begins at `u`.
  [[nodiscard]] Range far_ends(const Node& node, int u) const {
    const Range left = nodes_[node.left].all;
    return u < left.end ? nodes_[node.right].all : left;
  }

  template <typename Cost>
  [[nodiscard]] std::pair<int, int> cheapest(Range lefts, Range rights, Cost cost) const {
    std::pair best{lefts.begin, rights.begin};
    std::tuple least{infinity, 0, 0};
    for (int u = lefts.begin; u < lefts.end; ++u) {
      for (int v = rights.begin; v < rights.end; ++v) {
        const std::tuple key{cost(u, v), leaves_[u], leaves_[v]};
        if (key < least) std::tie(least, best) = std::tuple(key, std::pair(u, v));
      }
    }
    return best;
  }

  void join(const Node& left, const Node& right) {
    std::vector<float> crossed(right.all.end);
    const Range first = nodes_[right.left].all;
    const Range second = nodes_[right.right].all;
    for (int u = left.all.begin; u < left.all.end; ++u) {
      extend(&costs_(u, 0), distances_, far_ends(left, u), right.all, crossed.data());
      extend(crossed.data(), costs_, first, second, &costs_(u, 0));
      extend(crossed.data(), costs_, second, first, &costs_(u, 0));
    }
    costs_.block(right.all.begin, left.all.begin, right.all.size(), left.all.size()) =
        costs_.block(left.all.begin, right.all.begin, left.all.size(), right.all.size())
            .transpose();
  }

  Indices leaves_;
  std::vector<Node> nodes_;
  Costs distances_;
  /// The length of the best order that has these two ends, of the smallest cluster with both.
  Costs costs_;
};

Indices join_nearest_ends(Indices left, Indices right, const Triangle& distances) {
  const auto gap = [&](int end) {
    return std::min(distances(end, right.front()), distances(end, right.back()));
  };
  if (gap(left.front()) < gap(left.back())) std::ranges::reverse(left);
  if (distances(left.back(), right.back()) < distances(left.back(), right.front()))
    std::ranges::reverse(right);
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

}  // namespace

Indices leaves_of(std::span<const Merge> merges, int cluster) {
  const int items = static_cast<int>(merges.size()) + 1;
  Indices leaves;
  Indices pending{cluster};
  while (!pending.empty()) {
    const int next = pending.back();
    pending.pop_back();
    if (next < items) {
      leaves.push_back(next);
    } else {
      pending.insert(pending.end(), {merges[next - items].right, merges[next - items].left});
    }
  }
  return leaves;
}

Indices order_optimally(std::span<const Merge> merges, const Triangle& distances, int most_leaves) {
  Indices sizes(distances.items(), 1);
  std::vector<Indices> orders(sizes.size() + merges.size());
  const auto order_of = [&](int cluster) {
    if (sizes[cluster] == 1) return Indices{cluster};
    if (sizes[cluster] > most_leaves) return std::move(orders[cluster]);
    return Branch(merges, distances, cluster).order();
  };
  for (const Merge& merge : merges) {
    sizes.push_back(sizes[merge.left] + sizes[merge.right]);
    if (sizes.back() <= most_leaves) continue;
    orders[sizes.size() - 1] =
        join_nearest_ends(order_of(merge.left), order_of(merge.right), distances);
  }
  Indices order = order_of(static_cast<int>(sizes.size()) - 1);
  if (order.front() > order.back()) std::ranges::reverse(order);
  return order;
}

}  // namespace eigenpath
