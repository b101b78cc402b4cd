#include "core/cluster/estimates.hpp"

#include <array>

#include "core/cluster/differences.hpp"

namespace eigenpath {
namespace {

using Lanes = Eigen::Array<float, 1, strip_width>;

constexpr int table_features = 6;
constexpr int table_size = 1 << table_features;
/// A block's tables take 24 kB, which stays in the first-level cache.
constexpr int block_tables = 6;
constexpr int block_features = table_features * block_tables;

/// Blocks are summed in runs, and then the runs, so that a term meets fewer roundings.
constexpr int run_blocks = 8;

struct alignas(64) Tables {
  std::array<Lanes, block_tables * table_size> sums;
};

/// In bytes from the start of each table, which saves a shift for every lookup.
using Offsets = std::array<std::uint16_t, block_tables>;

/// One replicate's weights in one block: each table's subset for the first bit, and for the second.
struct Subsets {
  Offsets ones{};
  Offsets twos{};
};

/// What is left of a weight above three.
struct Rest {
  int replicate;
  int entry;
  float weight;
};

struct Block {
  std::vector<Subsets> subsets;
  std::vector<Rest> rests;
};

std::vector<Block> split_weights(std::span<const FeatureWeights> replicates) {
  const int features = static_cast<int>(replicates[0].size());
  std::vector<Block> blocks((features + block_features - 1) / block_features);
  for (int replicate = 0; replicate < std::ssize(replicates); ++replicate) {
    for (Block& block : blocks) block.subsets.emplace_back();
    for (int f = 0; f < features; ++f) {
      Block& block = blocks[f / block_features];
      const int table = f % block_features / table_features;
      const int bit = 1 << (f % table_features);
      const int weight = replicates[replicate][f];
      block.subsets.back().ones[table] += sizeof(Lanes) * bit * (weight % 2);
      block.subsets.back().twos[table] += sizeof(Lanes) * bit * (weight / 2 % 2);
      if (weight < 4) continue;
      block.rests.push_back({.replicate = replicate,
                             .entry = (table * table_size) + bit,
                             .weight = static_cast<float>(weight - (weight % 4))});
    }
  }
  return blocks;
}

template <bool Squared>
void tabulate(const Strip& strip, const double* item, int first, double scale, Tables& tables) {
  const int count = std::min(block_features, static_cast<int>(strip.rows()) - first);
  for (int k = 0; k < count; ++k) {
    Lanes term;
    const double* others = &strip(first + k, 0);
    for (int lane = 0; lane < strip_width; ++lane) {
      term[lane] =
          static_cast<float>(scale * difference_term<Squared>(item[first + k], others[lane]));
    }
    Lanes* table = &tables.sums[k / table_features * table_size];
    const int filled = 1 << (k % table_features);
    for (int subset = 0; subset < filled; ++subset) table[filled + subset] = table[subset] + term;
  }
}

void add_block(const Tables& tables, const Block& block, Lanes* totals) {
  const auto part = [&](int table, std::uint16_t offset) -> const Lanes& {
    const auto* start = reinterpret_cast<const std::byte*>(tables.sums.data()) + offset;
    return reinterpret_cast<const Lanes*>(start)[table * table_size];
  };
  const auto sum = [&](const Offsets& subsets) {
    return (part(0, subsets[0]) + part(1, subsets[1]) + part(2, subsets[2])) +
           (part(3, subsets[3]) + part(4, subsets[4]) + part(5, subsets[5]));
  };
  Lanes* total = totals;  // NOLINT(misc-const-correctness): written through.
  for (const Subsets& subsets : block.subsets)
    *total++ += sum(subsets.ones) + 2 * sum(subsets.twos);
  for (const auto [replicate, entry, weight] : block.rests)
    totals[replicate] += weight * tables.sums[entry];
}

/// No term is negative. Each is rounded once as it is converted, five times in its table and four
/// in its block, then by every later addition to its run, and to the total. Two more are spare.
double bound_error(const FeatureWeights& weights) {
  constexpr Index run = run_blocks * block_features;
  Index runs = 0;
  Index rests = 0;
  for (Index first = 0; first < weights.size(); first += run, ++runs)
    rests = std::max(rests,
                     (weights.segment(first, std::min(run, weights.size() - first)) > 3).count());
  const Index roundings = 12 + run_blocks + rests + runs;
  return static_cast<double>(roundings) * std::numeric_limits<float>::epsilon() / 2;
}

}  // namespace

void SumEstimates::compute(const Profiles& profiles, std::span<const FeatureWeights> replicates) {
  items_ = profiles.items();
  const bool squared = profiles.distance != Distance::manhattan;
  const double largest = profiles.values.array().abs().maxCoeff<Eigen::PropagateNumbers>();
  unit_ = std::ldexp(1, ((squared ? 2 : 1) * std::ilogb(std::max(1e-100, largest))) - 64);

  const std::vector<Block> blocks = split_weights(replicates);
  errors_.clear();
  for (const FeatureWeights& weights : replicates) errors_.push_back(bound_error(weights));

  require_addressable(std::ssize(replicates), items_ * items_ / 4);
  sums_.resize(std::ssize(replicates), items_ * (items_ - 1) / 2);
  std::vector<Lanes> totals(replicates.size());
  std::vector<Lanes> runs(replicates.size(), Lanes::Zero());
  Tables tables;
  tables.sums.fill(Lanes::Zero());
  for_each_strip(profiles.values, [&](const Strip& strip, int item, Range lanes, int position) {
    std::ranges::fill(totals, Lanes::Zero());
    for (int block = 0; block < std::ssize(blocks); ++block) {
      (squared ? tabulate<true> : tabulate<false>)(strip, &profiles.values(item, 0),
                                                   block * block_features, 1 / unit_, tables);
      add_block(tables, blocks[block], runs.data());
      if ((block + 1) % run_blocks != 0 && block + 1 < std::ssize(blocks)) continue;
      for (std::size_t k = 0; k < runs.size(); ++k) {
        totals[k] += runs[k];
        runs[k].setZero();
      }
    }
    for (int replicate = 0; replicate < std::ssize(totals); ++replicate) {
      sums_.row(replicate).segment(position, lanes.size()) =
          totals[replicate].segment(lanes.begin, lanes.size());
    }
  });
}

void SumEstimates::copy(int replicate, Triangle& sums) const {
  sums.resize(items_);
  sums.values() = sums_.row(replicate).cast<double>() * unit_;
}

}  // namespace eigenpath
