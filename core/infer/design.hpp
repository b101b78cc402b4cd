#pragma once

#include <cstdint>

#include "core/matrix.hpp"

namespace eigenpath {

enum class Statistic : std::uint8_t { welch, pooled, paired, anova, pearson, spearman };

/// A question about the samples.
struct Design {
  Statistic statistic = Statistic::welch;
  /// For each sample, its subject (or pair), numbered from 0; -1 leaves the sample out.
  /// Subjects are what is permuted, and one with several samples is represented by their mean.
  Indices subjects;
  /// For each sample, its group, numbered from 0, or its covariate. A t statistic is group 0
  /// minus group 1.
  Vector labels;
};

/// A design's exchangeable units, sorted by label so that each group is one run.
class Units {
 public:
  /// Throws InputError if the design cannot be tested.
  explicit Units(const Design& design);

  [[nodiscard]] Statistic statistic() const { return statistic_; }
  [[nodiscard]] bool is_correlation() const {
    return statistic_ == Statistic::pearson || statistic_ == Statistic::spearman;
  }
  [[nodiscard]] int size() const { return runs_.back().end; }

  /// The runs of units with equal labels: the groups, or a covariate's ties.
  [[nodiscard]] const std::vector<Range>& runs() const { return runs_; }

  /// For a correlation, each unit's label (or its rank), centred and of unit norm.
  [[nodiscard]] const Vector& covariate() const { return covariate_; }

  /// Rows by units from rows by samples: subjects' means, or pairs' differences.
  [[nodiscard]] Matrix collapse(const MatrixView& values) const;

  /// As `collapse`, then ranked for Spearman, centred unless paired, and scaled to unit norm. No
  /// statistic changes by that. A row that does not vary becomes zeros.
  [[nodiscard]] Matrix normalise(const MatrixView& values) const;

 private:
  Statistic statistic_;
  Indices unit_of_sample_;
  Vector share_of_sample_;
  std::vector<Range> runs_;
  Vector covariate_;
};

}  // namespace eigenpath
