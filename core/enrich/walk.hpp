#pragma once

#include <cstdint>

#include "core/matrix.hpp"

namespace eigenpath {

enum class WalkForm : std::uint8_t {
  /// 2005: members add their share of the set's weight and the others subtract 1 / (N - k). The
  /// score is the maximum if that exceeds the minimum's size, and otherwise the minimum.
  subramanian,
  /// 2003: members add sqrt((N - k) / k) and the others subtract its inverse. The score is the
  /// maximum.
  mootha,
};

struct WalkOptions {
  WalkForm form = WalkForm::subramanian;
  /// In the 2005 form a member weighs |metric| to this power. If all weigh 0, they weigh the same.
  double power = 1;
  /// Ranks by the metric's size, as Tomfohr et al. 2005 did with the 2003 form.
  bool absolute = false;
};

/// Genes from the highest metric down; ties keep their order.
struct RankedList {
  Indices genes;
  Vector metric;  ///< By position.
};

/// No value may be missing or infinite.
RankedList sort_genes(const VectorView& metric, const WalkOptions& options);

/// The running sums of all sets at once.
///
/// A sum peaks only at members, so one pass down the list visits each gene's sets and nothing else.
class Walker {
 public:
  /// Each set must leave out at least one gene, and hold none twice.
  Walker(GeneSets sets, Index genes, const WalkOptions& options);

  [[nodiscard]] const WalkOptions& options() const { return options_; }
  [[nodiscard]] int sets() const { return sets_.size(); }

  /// Each set's enrichment score.
  [[nodiscard]] Vector score(const RankedList& list) const;

 private:
  GeneSets sets_;
  GeneSets sets_of_gene_;
  WalkOptions options_;
};

/// The observed running sums. What is by member has each set's members in the list's order.
struct Walks {
  RankedList list;
  Vector es;
  /// For each set, how many members its leading edge has: the first if `es` > 0, else the last.
  Indices leading;
  Indices positions;  ///< By member, from 0.
  Vector before;      ///< By member, the sum just before it.
  Vector after;       ///< By member, the sum with it.
};

Walks trace_walks(const VectorView& metric, const GeneSets& sets, const WalkOptions& options);

}  // namespace eigenpath
