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
  double highest = 0;
  double lowest = 0;

  /// The sum can turn only at a member, so the genes between need no visit.
  void meet(double place, double weight) {
    const double before = lead - (place * total);
    const double rise = weight * others;
    lowest = std::min(lowest, before);
    highest = std::max(highest, before + rise);
    lead += rise + total;
  }

  [[nodiscard]] double score(RankScore kind) const {
    // A lone member in the very middle has no weight, and GSVA divides 0 by 0.
    if (total == 0) return kind == RankScore::gsva_distance ? 1 : 0;
    const double scale = total * others;
    if (kind == RankScore::gsva_sum) return (highest + lowest) / scale;
    if (kind == RankScore::gsva_distance) return (highest - lowest) / scale;
    return (highest > -lowest ? highest : lowest) / scale;
  }
};

}  // namespace

SampleScorer::SampleScorer(GeneSets sets, int genes, RankScore kind)
    : sets_(std::move(sets)), genes_(genes), kind_(kind) {
  sets_.validate(genes);
  for (int set = 0; set < sets_.size(); ++set)
    require(std::ssize(sets_[set]) < genes, "A set holds every gene, so none is left to rank.");
  holders_ = invert(sets_, genes);
  for (int gene = 0; gene < genes; ++gene) {
    if (!holders_[gene].empty()) used_.push_back(gene);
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
  const std::vector<Range> places = tied_places(values);
  Indices heights(genes_);
  Indices passed(genes_);
  for (int gene = 0; gene < genes_; ++gene)
    heights[gene] = places[gene].end - passed[places[gene].begin]++;
  Eigen::Array2Xd terms(2, genes_);
  for (const int gene : used_) {
    // GSVA truncates the average rank.
    const double weight = roots_[(places[gene].begin + places[gene].end + 1) / 2];
    terms.col(gene) = Pair(weight * heights[gene], weight);
  }

  const double all_heights = genes_ * (genes_ + 1.0) / 2;
  Vector scores(sets_.size());
  for (int set = 0; set < sets_.size(); ++set) {
    const std::span<const int> members = sets_[set];
    // Two sums, so that an addition need not wait for the one before.
    const std::size_t odd = members.size() % 2;
    Pair first = terms.col(members[0]) * static_cast<double>(odd);
    Pair second = Pair::Zero();
    std::int64_t height = heights[members[0]] * static_cast<int>(odd);
    for (std::size_t i = odd; i < members.size(); i += 2) {
      first += terms.col(members[i]);
      second += terms.col(members[i + 1]);
      height += heights[members[i]] + heights[members[i + 1]];
    }
    first += second;
    const auto others = static_cast<double>(genes_ - members.size());
    scores[set] = (first[0] / first[1]) - ((all_heights - static_cast<double>(height)) / others);
  }
  return scores;
}

Vector SampleScorer::singscore(const VectorView& values) const {
  const std::vector<Range> places = tied_places(values);
  Vector scores(sets_.size());
  for (int set = 0; set < sets_.size(); ++set) {
    std::int64_t ranks = 0;
    for (const int gene : sets_[set]) ranks += places[gene].begin + 1;
    const auto size = static_cast<double>(sets_[set].size());
    scores[set] =
        (((static_cast<double>(ranks) / size) - ((size + 1) / 2)) / (genes_ - size)) - 0.5;
  }
  return scores;
}

// Hänzelmann, Castelo and Guinney 2013, with tau 1. All sets walk together down the one order.
Vector SampleScorer::gsva(const VectorView& values) const {
  const Indices order = descending_order(values);
  Indices weights(genes_);
  for (int place = 0; place < genes_; ++place)
    weights[order[place]] = std::abs(genes_ - (2 * place));

  std::vector<Walk> walks(sets_.size());
  for (int set = 0; set < sets_.size(); ++set) {
    std::int64_t total = 0;
    for (const int gene : sets_[set]) total += weights[gene];
    walks[set].total = static_cast<double>(total);
    walks[set].others = static_cast<double>(genes_ - sets_[set].size());
  }
  for (int place = 0; place < genes_; ++place) {
    const double weight = weights[order[place]];
    for (const int set : holders_[order[place]]) walks[set].meet(place, weight);
  }

  Vector scores(sets_.size());
  for (int set = 0; set < sets_.size(); ++set) scores[set] = walks[set].score(kind_);
  return scores;
}

}  // namespace eigenpath
