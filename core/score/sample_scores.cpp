#include "core/score/sample_scores.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/prepare/ranks.hpp"

namespace eigenpath {
namespace {

using Pair = Eigen::Array2d;  // One SIMD register.

GeneSets invert(const GeneSets& sets, int genes) {
  GeneSets holders{.starts = Indices(genes + 1), .members = Indices(sets.members.size())};
  for (const int gene : sets.members) ++holders.starts[gene];
  std::inclusive_scan(holders.starts.begin(), holders.starts.end(), holders.starts.begin());
  for (int set = 0; set < sets.size(); ++set) {
    for (const int gene : sets[set]) holders.members[--holders.starts[gene]] = set;
  }
  return holders;
}

/// One set's running sum, multiplied by both `total` and `others` so that it stays a whole number.
struct Walk {
  double total = 0;   ///< The members' weights: what each other gene subtracts.
  double others = 0;  ///< Genes outside the set: what each unit of a member's weight adds.
  double lead = 0;    ///< The sum so far, plus `total` for every gene passed.
  Pair reach{0, 0};   ///< How far the sum has been above 0, and below.

  /// The sum can turn only at a member, so the genes between need no visit.
  void meet(double place, double weight) {
    const double before = lead - (place * total);
    const double rise = weight * others;
    reach = reach.max(Pair(before + rise, -before));
    lead += rise + total;
  }

  [[nodiscard]] double score(RankScore kind) const {
    // A lone member in the very middle has no weight, and GSVA divides 0 by 0.
    if (total == 0) return kind == RankScore::gsva_distance ? 1 : 0;
    const double scale = total * others;
    const double highest = reach[0];
    const double lowest = -reach[1];
    if (kind == RankScore::gsva_sum) return (highest + lowest) / scale;
    if (kind == RankScore::gsva_distance) return (highest - lowest) / scale;
    return (highest > -lowest ? highest : lowest) / scale;
  }
};

}  // namespace

SampleScorer::SampleScorer(GeneSets sets, int genes, RankScore kind)
    : sets_(std::move(sets)), slots_(std::max(genes, 0)), genes_(genes), kind_(kind) {
  sets_.validate(genes);
  for (int set = 0; set < sets_.size(); ++set)
    require(std::ssize(sets_[set]) < genes, "A set holds every gene, so none is left to rank.");
  holders_ = invert(sets_, genes);
  for (int& gene : sets_.members) {
    if (slots_[gene] == 0) slots_[gene] = slot_count_++;
    gene = slots_[gene];
  }
  if (kind == RankScore::ssgsea)
    roots_ = Vector::LinSpaced(genes + 1, 0, genes).cwiseSqrt().cwiseSqrt();
}

SampleScores SampleScorer::score(const MatrixView& samples) const {
  require(samples.cols() == genes_, "The samples have other genes than the sets.");
  require(samples.rows() > 0 && sets_.size() > 0, "There is nothing to score.");
  require_addressable(sets_.size(), samples.rows());
  Matrix scores(sets_.size(), samples.rows());
  for (Index j = 0; j < samples.rows(); ++j) {
    const VectorView values = samples.row(j).transpose();
    require(!std::isnan(values.sum()), "A value to rank is missing.");
    if (kind_ == RankScore::ssgsea)
      scores.col(j) = ssgsea(values);
    else
      scores.col(j) = kind_ == RankScore::singscore ? singscore(values) : gsva(values);
  }
  return {.scores = scores, .lowest = scores.minCoeff(), .highest = scores.maxCoeff()};
}

// The area under the walk has a closed form: a gene's step counts once for every place from its
// own to the last, which is its height.
Vector SampleScorer::ssgsea(const VectorView& values) const {
  const auto [order, ties] = order_with_ties(values);
  Eigen::Array2Xd terms(2, slot_count_);
  for (int place = 0; place < genes_; ++place) {
    const auto [begin, end] = ties[place];
    // GSVA truncates the average rank.
    terms.col(slots_[order[place]]) = Pair(roots_[(begin + end + 1U) / 2], end - (place - begin));
  }
  terms.col(0).setZero();

  const double all_heights = genes_ * (genes_ + 1.0) / 2;
  Vector scores(sets_.size());
  for (int set = 0; set < sets_.size(); ++set) {
    const std::span<const int> members = sets_[set];
    Pair weights = Pair::Zero();
    Pair heights = Pair::Zero();
    Pair products = Pair::Zero();
    const auto add = [&](int first, int second) {
      const Pair weight(terms(0, first), terms(0, second));
      const Pair height(terms(1, first), terms(1, second));
      weights += weight;
      heights += height;
      products += weight * height;
    };
    for (std::size_t i = 1; i < members.size(); i += 2) add(members[i - 1], members[i]);
    add(members.back() * static_cast<int>(members.size() % 2), 0);
    const auto others = static_cast<double>(genes_ - members.size());
    scores[set] = (products.sum() / weights.sum()) - ((all_heights - heights.sum()) / others);
  }
  return scores;
}

Vector SampleScorer::singscore(const VectorView& values) const {
  const auto [order, ties] = order_with_ties(values);
  Indices lowest(slot_count_);
  for (int place = 0; place < genes_; ++place) lowest[slots_[order[place]]] = ties[place].begin + 1;
  Vector scores(sets_.size());
  for (int set = 0; set < sets_.size(); ++set) {
    std::int64_t ranks = 0;
    for (const int slot : sets_[set]) ranks += lowest[slot];
    const auto size = static_cast<double>(sets_[set].size());
    scores[set] =
        (((static_cast<double>(ranks) / size) - ((size + 1) / 2)) / (genes_ - size)) - 0.5;
  }
  return scores;
}

// Hänzelmann, Castelo and Guinney 2013, with tau 1. All sets walk together down the one order.
Vector SampleScorer::gsva(const VectorView& values) const {
  const Indices order = descending_order(values);
  const auto weight_at = [&](int place) { return std::abs(genes_ - (2 * place)); };
  Indices weights(slot_count_);
  for (int place = 0; place < genes_; ++place) weights[slots_[order[place]]] = weight_at(place);

  std::vector<Walk> walks(sets_.size());
  for (int set = 0; set < sets_.size(); ++set) {
    std::int64_t total = 0;
    for (const int slot : sets_[set]) total += weights[slot];
    walks[set].total = static_cast<double>(total);
    walks[set].others = static_cast<double>(genes_ - sets_[set].size());
  }
  for (int place = 0; place < genes_; ++place) {
    const double weight = weight_at(place);
    for (const int set : holders_[order[place]]) walks[set].meet(place, weight);
  }

  Vector scores(sets_.size());
  for (int set = 0; set < sets_.size(); ++set) scores[set] = walks[set].score(kind_);
  return scores;
}

}  // namespace eigenpath
