#include "core/signature/fisher.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "core/prepare/ranks.hpp"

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
  double sum = 0;  ///< Of the changed genes' distances from the centre.
  int hits = 0;
  int up = 0;

  void add(double change, int raised) {
    sum += change;
    hits += 1;
    up += raised;
  }
};

double sign_of(const Counts& set, const Counts& all, SignRule rule) {
  double lean = set.sum;
  if (rule == SignRule::relative && 0 < set.hits && set.hits < all.hits) {
    lean = (set.sum / set.hits) - ((all.sum - set.sum) / (all.hits - set.hits));
  }
  return std::copysign(1, lean + tie);
}

/// A 2 x 2 table, which all sets of one size and one number of hits share.
struct Table {
  int sets = 0;
  int first = 0;  ///< The first of them.
  double log_p = 0;
  double log_q = 0;
};

}  // namespace

/// One sample's counts. The next sample uses the same memory.
struct FisherTest::Tally {
  int measured = 0;
  int tested = 0;
  Counts all;
  Indices sizes;
  std::vector<Counts> sets;
  Indices starts;    ///< Where each size's tables begin, with room for its most hits.
  Indices table_of;  ///< For each set.
  std::vector<Table> tables;
  std::vector<double> called_log10_p;
};

FisherTest::FisherTest(const GeneSets& sets, int genes, const FisherOptions& options)
    : options_(options),
      sets_of_gene_(invert(sets, genes)),
      exact_(genes),
      log_ranks_(sets.size() + 1) {
  require(0 < options.alpha && options.alpha < 1, "The level must be between 0 and 1.");
  for (int set = 0; set < sets.size(); ++set) sizes_.push_back(static_cast<int>(sets[set].size()));
  for (int rank = 0; rank <= sets.size(); ++rank) log_ranks_[rank] = std::log(rank);
  for (const int size : sizes_) largest_ = std::max(largest_, size);
  options_.min_size = std::clamp(options.min_size, 1, largest_ + 1);
}

FisherSignatures FisherTest::test(const MatrixView& ratios) const {
  require(ratios.cols() == sets_of_gene_.size(), "The ratios are not those of the sets' genes.");
  FisherSignatures result;
  result.pef.resize(ratios.rows(), std::ssize(sizes_));
  result.sbef.resizeLike(result.pef);
  Tally tally;
  for (Index sample = 0; sample < ratios.rows(); ++sample) {
    const std::span<const double> own(ratios.row(sample).data(), ratios.cols());
    const Changes changes = find_changes(own, options_.cutoff);
    count(own, changes, tally);
    fill_tables(tally);
    FisherSummary& summary = result.samples.emplace_back(judge(tally, sample, result));
    summary.lower = changes.lower;
    summary.upper = changes.upper;
  }
  result.called_log10_p = Vector::Map(tally.called_log10_p.data(), std::ssize(result.called));
  return result;
}

void FisherTest::count(std::span<const double> ratios, const Changes& changes, Tally& tally) const {
  tally.measured = static_cast<int>(ratios.size() - changes.absent.size());
  tally.sizes = sizes_;
  for (const int gene : changes.absent) {
    for (const int set : sets_of_gene_[gene]) --tally.sizes[set];
  }
  tally.sets.assign(sizes_.size(), {});
  Counts* const sets = tally.sets.data();
  Counts all;
  for (const int gene : changes.changed) {
    const double change = ratios[gene] - changes.centre;
    const int raised = change > 0 ? 1 : 0;
    all.add(change, raised);
    for (const int set : sets_of_gene_[gene]) sets[set].add(change, raised);
  }
  tally.all = all;
}

void FisherTest::fill_tables(Tally& tally) const {
  const Indices& sizes = tally.sizes;
  const auto set_count = static_cast<int>(sizes.size());
  Indices& starts = tally.starts;
  starts.assign(largest_ + 2, 0);
  for (int set = 0; set < set_count; ++set) {
    starts[sizes[set] + 1] = std::max(starts[sizes[set] + 1], tally.sets[set].hits + 1);
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  tally.tables.assign(starts.back(), {});
  tally.table_of.resize(set_count);
  for (int set = set_count - 1; set >= 0; --set) {
    tally.table_of[set] = starts[sizes[set]] + tally.sets[set].hits;
    Table& table = tally.tables[tally.table_of[set]];
    ++table.sets;
    table.first = set;
  }

  const auto eligible = std::span(tally.tables).subspan(starts[options_.min_size]);
  std::vector<Table*> used(eligible.size() + 1);
  Index count = 0;
  tally.tested = 0;
  for (Table& table : eligible) {
    used[count] = &table;
    count += table.sets > 0 ? 1 : 0;
    tally.tested += table.sets;
  }
  Vector log_p(count);
  for (Index i = 0; i < count; ++i) {
    const int set = used[i]->first;
    log_p[i] = used[i]->log_p =
        exact_.log_tail(tally.sets[set].hits, tally.all.hits, sizes[set], tally.measured);
  }

  // Benjamini and Hochberg's step-up in logs, where each table stands for all its sets.
  int rank = tally.tested;
  double least = 0;
  for (const int i : descending_order(log_p)) {
    const double scaled = log_p[i] + (log_ranks_[tally.tested] - log_ranks_[rank]);
    used[i]->log_q = least = std::min(least, scaled);
    rank -= used[i]->sets;
  }
}

FisherSummary FisherTest::judge(Tally& tally, Index sample, FisherSignatures& result) const {
  const Counts all = tally.all;
  FisherSummary summary{
      .measured = tally.measured, .up = all.up, .down = all.hits - all.up, .tested = tally.tested};
  double* const pef = result.pef.row(sample).data();
  double* const sbef = result.sbef.row(sample).data();
  // A q that is exactly alpha, as 1/20 can be, must not be lost to rounding.
  const double log_alpha = std::log(options_.alpha) + tie;
  double least = 1;
  for (int set = 0; set < std::ssize(sizes_); ++set) {
    if (tally.sizes[set] < options_.min_size) {
      pef[set] = sbef[set] = missing;
      continue;
    }
    const Counts& counts = tally.sets[set];
    const Table& table = tally.tables[tally.table_of[set]];
    const double sign = sign_of(counts, all, options_.sign);
    // Adding 0 turns -0 into 0.
    pef[set] = (sign * table.log_q * -std::numbers::log10e) + 0.0;
    sbef[set] = 0;
    if (table.log_p < least) {
      least = table.log_p;
      summary.best = set;
    }
    if (table.log_q > log_alpha) continue;
    sbef[set] = sign;
    ++summary.calls;
    result.called.push_back(set);
    result.called_size.push_back(tally.sizes[set]);
    result.called_up.push_back(counts.up);
    result.called_down.push_back(counts.hits - counts.up);
    tally.called_log10_p.push_back(table.log_p * std::numbers::log10e);
  }
  return summary;
}

Evidence explain_call(const Vector& ratios, const Indices& members, const Cutoff& cutoff) {
  GeneSets{.starts = {0, static_cast<int>(members.size())}, .members = members}.validate(
      ratios.size());
  const Changes changes = find_changes(std::span(ratios.data(), ratios.size()), cutoff);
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
