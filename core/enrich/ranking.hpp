#pragma once

#include <array>
#include <cstdint>

#include "core/infer/draws.hpp"

namespace eigenpath {

/// What ranks the genes of two groups. A correlation always ranks by its coefficient.
enum class RankMetric : std::uint8_t {
  /// (mean A - mean B) / (sd A + sd B), each sd raised to 0.2 |mean|, or to 0.2 if both are 0
  /// (Subramanian et al. 2005).
  signal_to_noise,
  unfloored,  ///< The same with the deviations as they are (Mootha et al. 2003).
  t,          ///< The design's own statistic: Welch's, pooled or paired.
};

struct GeneRanking {
  Vector metric;
  Indices floored;  ///< 1 where the floor replaced the deviation of both groups.
};

/// Gives every gene its metric, under the real labels or those of a draw. A zero denominator
/// gives 0. A gene's value does not depend, to the bit, on which other genes are loaded.
class GeneRanker {
 public:
  /// Throws InputError unless the design is two groups, pairs or a correlation.
  GeneRanker(Index genes, const Design& design, RankMetric metric);

  /// Takes the genes from `first` on, by samples. A missing value takes its gene's mean.
  void load(Index first, Matrix values);

  [[nodiscard]] Index genes() const { return genes_; }
  [[nodiscard]] const Units& units() const { return units_; }
  /// Labels are shuffled among subjects, or swapped within pairs.
  [[nodiscard]] Null null() const { return paired() ? Null::flip : Null::relabel; }

  [[nodiscard]] GeneRanking observe() const;

  /// Draws by genes.
  [[nodiscard]] Matrix rank(const Draws& draws) const;

 private:
  /// Genes lie side by side in tiles, so that a tile stays in the cache for many draws.
  static constexpr int tile_genes = 8;
  using Lanes = Eigen::Array<double, 1, tile_genes>;
  using Tiles = Eigen::Array<double, Eigen::Dynamic, tile_genes, Eigen::RowMajor>;

  struct Group {
    double size = 0;
    Lanes mean;  ///< Less the gene's shift.
    Lanes variance;
  };
  using Groups = std::array<Group, 2>;

  [[nodiscard]] bool paired() const { return units_.statistic() == Statistic::paired; }
  /// Whether the metric follows from one weighted sum of the normalised values.
  [[nodiscard]] bool linear() const {
    return units_.is_correlation() || (paired() && metric_ == RankMetric::t);
  }
  [[nodiscard]] Draws identity() const;
  [[nodiscard]] Indices summed_columns(const std::uint16_t* draw) const;
  [[nodiscard]] Vector weights_of(const std::uint16_t* draw) const;
  [[nodiscard]] Groups split(Index tile, const Indices& summed) const;
  [[nodiscard]] Lanes floor_of(Index tile, const Group& group) const;
  [[nodiscard]] Lanes compare(Index tile, const Indices& summed) const;
  [[nodiscard]] Lanes correlate(Index tile, const Vector& weights) const;

  Index genes_;
  Units units_;
  RankMetric metric_;
  Index samples_;
  Indices pair_columns_;  ///< For each pair, its sample in group 0 and then that in group 1.
  Index columns_;
  int summed_group_ = 0;  ///< The smaller one. The other is what it leaves of the totals.
  Tiles values_;          ///< Each tile's columns in turn, less the gene's shift.
  Tiles shifts_;
  Tiles sums_;
  Tiles squares_;
};

/// The metric of genes-by-samples `values` under the real labels.
GeneRanking rank_genes(Matrix values, const Design& design, RankMetric metric);

}  // namespace eigenpath
