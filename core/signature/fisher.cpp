#include "core/signature/fisher.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace eigenpath {
namespace {

/// Changes that cancel on paper leave less than this.
constexpr double tie = 1e-10;

GeneSets invert(const GeneSets& sets, int genes) {
  sets.validate(genes);
  GeneSets inverse{.starts = Indices(genes + 1), .members = Indices(sets.members.size())};
  for (const int gene : sets.members) ++inverse.starts[gene + 1];
  std::partial_sum(inverse.starts.begin(), inverse.starts.end(), inverse.starts.begin());
  Indices next = inverse.starts;
  for (int set = 0; set < sets.size(); ++set) {
    for (const int gene : sets[set]) {
      require(next[gene] == inverse.starts[gene] || inverse.members[next[gene] - 1] != set,
              "A set lists a gene twice.");
      inverse.members[next[gene]++] = set;
    }
  }
  return inverse;
}

struct Counts {
  int size = 0;
  int hits = 0;
  int up = 0;
  double sum = 0;  ///< Of the changed genes' distances from the centre.

  void add(double change) {
    hits += 1;
    up += change > 0 ? 1 : 0;
    sum += change;
  }
};

double sign_of(const Counts& set, const Counts& all, SignRule rule) {
  double lean = set.sum;
  if (rule == SignRule::relative && 0 < set.hits && set.hits < all.hits) {
    lean = (set.sum / set.hits) - ((all.sum - set.sum) / (all.hits - set.hits));
  }
  return lean < -tie ? -1 : 1;
}

/// A 2 x 2 table, which all sets of one size and one number of hits share.
struct Table {
  int sets = 0;
  double log_p = 0;
  double log_q = 0;
};

/// Where each size's tables start in one list, with room for the most hits that it has.
Indices lay_out_tables(const std::vector<Counts>& sets) {
  int largest = 0;
  for (const Counts& set : sets) largest = std::max(largest, set.size);
  Indices starts(largest + 2);
  for (const Counts& set : sets)
    starts[set.size + 1] = std::max(starts[set.size + 1], set.hits + 1);
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  return starts;
}

/// Benjamini and Hochberg's step-up in logs, where each table stands for all its sets.
void adjust(std::vector<Table>& tables, int tested, const Vector& log_ranks) {
  std::vector<std::pair<double, Table*>> order;
  order.reserve(tested);
  int rank = 0;
  for (Table& table : tables) {
    if (table.log_p == 0) continue;
    order.emplace_back(table.log_p, &table);
    rank += table.sets;
  }
  std::ranges::sort(order, [](const auto& a, const auto& b) { return a.first > b.first; });
  double least = 0;
  for (const auto& [log_p, table] : order) {
    table->log_q = least = std::min(least, log_p + (log_ranks[tested] - log_ranks[rank]));
    rank -= table->sets;
  }
}

}  // namespace

struct FisherTest::Tally {
  Counts all;
  std::vector<Counts> sets;
};

FisherTest::FisherTest(const GeneSets& sets, int genes, const FisherOptions& options)
    : options_(options),
      sets_of_gene_(invert(sets, genes)),
      exact_(genes),
      log_ranks_(sets.size() + 1) {
  require(0 < options.alpha && options.alpha < 1, "The level must be between 0 and 1.");
  options_.min_size = std::max(options.min_size, 1);
  for (int set = 0; set < sets.size(); ++set) sizes_.push_back(static_cast<int>(sets[set].size()));
  for (int rank = 0; rank <= sets.size(); ++rank) log_ranks_[rank] = std::log(rank);
}

std::vector<FisherSignature> FisherTest::test(const MatrixView& ratios) const {
  require(ratios.rows() == sets_of_gene_.size(), "The ratios are not those of the sets' genes.");
  const std::vector<Changes> changes = find_changes(ratios, options_.cutoff);
  std::vector<FisherSignature> signatures;
  signatures.reserve(changes.size());
  for (Index j = 0; j < ratios.cols(); ++j) {
    signatures.push_back(judge(count(ratios, j, changes[j]), changes[j]));
  }
  return signatures;
}

FisherTest::Tally FisherTest::count(const MatrixView& ratios, Index column,
                                    const Changes& changes) const {
  Tally tally{.all = {.size = static_cast<int>(ratios.rows() - std::ssize(changes.absent))},
              .sets = std::vector<Counts>(sizes_.size())};
  for (std::size_t set = 0; set < sizes_.size(); ++set) tally.sets[set].size = sizes_[set];
  for (const int gene : changes.absent) {
    for (const int set : sets_of_gene_[gene]) --tally.sets[set].size;
  }
  for (const int gene : changes.changed) {
    const double change = ratios(gene, column) - changes.centre;
    tally.all.add(change);
    for (const int set : sets_of_gene_[gene]) tally.sets[set].add(change);
  }
  return tally;
}

FisherSignature FisherTest::judge(const Tally& tally, const Changes& changes) const {
  const auto& [all, sets] = tally;
  FisherSignature result;
  result.measured = all.size;
  result.up = all.up;
  result.down = all.hits - all.up;
  result.lower = changes.lower;
  result.upper = changes.upper;

  const Indices starts = lay_out_tables(sets);
  std::vector<Table> tables(starts.back());
  for (const Counts& set : sets) {
    if (set.size < options_.min_size) continue;
    ++result.tested;
    Table& table = tables[starts[set.size] + set.hits];
    if (table.sets++ == 0) table.log_p = exact_.log_tail(set.hits, all.hits, set.size, all.size);
  }
  adjust(tables, result.tested, log_ranks_);

  result.pef = result.sbef = Vector::Constant(std::ssize(sets), missing);
  // A q that is exactly alpha, as 1/20 can be, must not be lost to rounding.
  const double log_alpha = std::log(options_.alpha) + tie;
  double least = 1;
  std::vector<double> log10_p;
  for (int i = 0; i < std::ssize(sets); ++i) {
    const Counts& set = sets[i];
    if (set.size < options_.min_size) continue;
    const Table& table = tables[starts[set.size] + set.hits];
    const double sign = sign_of(set, all, options_.sign);
    result.pef[i] = table.log_q < 0 ? sign * table.log_q * -std::numbers::log10e : 0;
    result.sbef[i] = 0;
    if (table.log_p < least) {
      least = table.log_p;
      result.best = i;
    }
    if (table.log_q > log_alpha) continue;
    result.sbef[i] = sign;
    result.called.push_back(i);
    result.called_size.push_back(set.size);
    result.called_up.push_back(set.up);
    result.called_down.push_back(set.hits - set.up);
    log10_p.push_back(table.log_p * std::numbers::log10e);
  }
  result.called_log10_p = Vector::Map(log10_p.data(), std::ssize(log10_p));
  return result;
}

Evidence explain_call(const Vector& ratios, const Indices& members, const Cutoff& cutoff) {
  GeneSets{.starts = {0, static_cast<int>(members.size())}, .members = members}.validate(
      ratios.size());
  const Changes changes = find_changes(Matrix::Map(ratios.data(), ratios.size(), 1), cutoff)[0];
  Evidence evidence;
  int hits = 0;
  for (const int gene : members) {
    const bool changed = std::ranges::binary_search(changes.changed, gene);
    const int side = ratios[gene] > changes.centre ? 1 : -1;
    evidence.states.push_back(changed ? side : 0);
    evidence.size += std::isfinite(ratios[gene]) ? 1 : 0;
    hits += changed ? 1 : 0;
  }
  const auto all = static_cast<int>(ratios.size() - std::ssize(changes.absent));
  const auto marked = static_cast<int>(changes.changed.size());
  evidence.expected = static_cast<double>(marked) * evidence.size / std::max(all, 1);
  evidence.log10_p =
      Hypergeometric(all).log_tail(hits, marked, evidence.size, all) * std::numbers::log10e;
  return evidence;
}

}  // namespace eigenpath
