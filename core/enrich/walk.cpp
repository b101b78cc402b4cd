#include "core/enrich/walk.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/prepare/ranks.hpp"

namespace eigenpath {
namespace {

/// Equal weights often give a peak and a trough of one size. Rounding must not choose between them.
constexpr double tie = 1e-9;

/// A running sum, in units of the step down. A member's step is counted one higher, so that the
/// steps down can all be taken at once, by subtracting the position.
struct Sum {
  Eigen::Array2d reach = Eigen::Array2d::Zero();  ///< The maximum, and minus the minimum.
  double per_weight = 0;
  double per_member = 1;
  double climbed = 0;

  /// Returns the sum with this member, and minus the sum before it.
  Eigen::Array2d visit(double position, double weight) {
    const double depth = position - climbed;
    climbed += (per_weight * weight) + per_member;
    Eigen::Array2d heights(climbed - position - 1, depth);
    reach = reach.max(heights);
    return heights;
  }
};

Sum start_sum(std::span<const int> members, const Vector& weights) {
  // Two totals halve the chain of additions, each of which waits for the last.
  double even = 0;
  double odd = members.size() % 2 == 1 ? weights[members.back()] : 0;
  for (std::size_t i = 1; i < members.size(); i += 2) {
    even += weights[members[i - 1]];
    odd += weights[members[i]];
  }
  const auto size = static_cast<double>(members.size());
  const double others = static_cast<double>(weights.size()) - size;
  Sum sum;
  if (even + odd > 1e-290) {
    sum.per_weight = others / (even + odd);
  } else {
    sum.per_member += others / size;
  }
  return sum;
}

double step_down(Index size, Index genes, WalkForm form) {
  const auto others = static_cast<double>(genes - size);
  return form == WalkForm::mootha ? std::sqrt(static_cast<double>(size) / others) : 1 / others;
}

/// By gene. They are at most 1, so that no power of them overflows.
Vector weigh_genes(const RankedList& list, const WalkOptions& options) {
  const Index genes = list.metric.size();
  const double largest = std::max(std::abs(list.metric[0]), std::abs(list.metric[genes - 1]));
  if (options.form == WalkForm::mootha || options.power == 0 || largest == 0)
    return Vector::Ones(genes);
  Vector weights(genes);
  for (Index i = 0; i < genes; ++i) weights[list.genes[i]] = std::abs(list.metric[i]);
  weights /= largest;
  if (options.power != 1) {
    for (double& weight : weights) weight = std::pow(weight, options.power);
  }
  return weights;
}

GeneSets invert(const GeneSets& sets, Index genes) {
  GeneSets result{.starts = Indices(genes + 1), .members = Indices(sets.members.size())};
  for (const int gene : sets.members) ++result.starts[gene + 1];
  std::partial_sum(result.starts.begin(), result.starts.end(), result.starts.begin());
  Indices next = result.starts;
  for (int set = 0; set < sets.size(); ++set) {
    require(std::ssize(sets[set]) < genes, "A set holds every gene, so it cannot be enriched.");
    for (const int gene : sets[set]) result.members[next[gene]++] = set;
  }
  return result;
}

}  // namespace

RankedList sort_genes(const VectorView& metric, const WalkOptions& options) {
  require(metric.allFinite(), "A gene's rank metric is missing or infinite.");
  const Vector values = options.absolute ? Vector(metric.cwiseAbs()) : Vector(metric);
  RankedList list{.genes = descending_order(values), .metric = Vector(values.size())};
  for (Index i = 0; i < values.size(); ++i) list.metric[i] = values[list.genes[i]];
  return list;
}

Walker::Walker(GeneSets sets, Index genes, const WalkOptions& options)
    : sets_(std::move(sets)), options_(options) {
  require(sets_.size() > 0, "There is no set to test.");
  require(options.power >= 0 && std::isfinite(options.power), "The weight cannot be negative.");
  sets_.validate(genes);
  sets_of_gene_ = invert(sets_, genes);
}

Vector Walker::score(const RankedList& list) const {
  const Index genes = sets_of_gene_.size();
  require(list.metric.size() == genes, "The list and the sets have different genes.");
  const Vector weights = weigh_genes(list, options_);
  std::vector<Sum> sums;
  sums.reserve(sets());
  for (int set = 0; set < sets(); ++set) sums.push_back(start_sum(sets_[set], weights));

  double position = 0;
  for (const int gene : list.genes) {
    const double weight = weights[gene];
    for (const int set : sets_of_gene_[gene]) sums[set].visit(position, weight);
    ++position;
  }

  Vector scores(sets());
  for (int set = 0; set < sets(); ++set) {
    const double peak = sums[set].reach[0] > tie ? sums[set].reach[0] : 0;
    const double trough = sums[set].reach[1];
    const bool up = options_.form == WalkForm::mootha || peak > trough + tie;
    scores[set] = (up ? peak : -trough) * step_down(std::ssize(sets_[set]), genes, options_.form);
  }
  return scores;
}

Walks trace_walks(const VectorView& metric, const GeneSets& sets, const WalkOptions& options) {
  const Index genes = metric.size();
  Walks walks;
  walks.list = sort_genes(metric, options);
  walks.es = Walker(sets, genes, options).score(walks.list);
  walks.before.resize(std::ssize(sets.members));
  walks.after.resize(std::ssize(sets.members));

  const Vector weights = weigh_genes(walks.list, options);
  Indices position_of(genes);
  for (int i = 0; i < genes; ++i) position_of[walks.list.genes[i]] = i;
  for (const int gene : sets.members) walks.positions.push_back(position_of[gene]);

  for (int set = 0; set < sets.size(); ++set) {
    const Range range{.begin = sets.starts[set], .end = sets.starts[set + 1]};
    std::ranges::sort(std::span(walks.positions).subspan(range.begin, range.size()));
    const double step = step_down(range.size(), genes, options.form);
    const int side = walks.es[set] >= 0 ? 0 : 1;
    Sum sum = start_sum(sets[set], weights);
    int leading = 0;
    for (int i = range.begin; i < range.end; ++i) {
      const int position = walks.positions[i];
      const double record = sum.reach[side];
      const Eigen::Array2d heights = sum.visit(position, weights[walks.list.genes[position]]);
      walks.after[i] = heights[0] * step;
      walks.before[i] = -heights[1] * step;
      if (heights[side] > record + tie) leading = side == 0 ? i - range.begin + 1 : range.end - i;
    }
    walks.leading.push_back(leading);
  }
  return walks;
}

}  // namespace eigenpath
