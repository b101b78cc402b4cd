#pragma once

#include <cstdint>
#include <optional>

#include "core/infer/hazard.hpp"
#include "core/infer/regression.hpp"

namespace eigenpath {

enum class Statistic : std::uint8_t {
  welch,
  pooled,
  paired,
  anova,
  pearson,
  spearman,
  contrasts,  ///< A t for every two groups, with the variance pooled over all groups.
  cox,
};

/// A question about the samples.
struct Design {
  Statistic statistic = Statistic::welch;
  /// For each sample, its subject (or pair), numbered from 0; -1 leaves the sample out.
  /// Subjects are what is permuted, and one with several samples is represented by their mean.
  Indices subjects;
  /// For each sample, its group, numbered from 0, its covariate or its follow-up time. A t
  /// statistic is group 0 minus group 1.
  Vector labels;
  // NOLINTBEGIN(readability-redundant-member-init): lets a designated initialiser leave them out.
  /// For Cox, 1 where the follow-up ends in an event and 0 where it is censored.
  std::optional<Vector> events{};
  /// Terms by samples to adjust for, without an intercept. A t is then that of least squares.
  std::optional<Matrix> covariates{};
  // NOLINTEND(readability-redundant-member-init)
};

/// Group `a` minus group `b`.
struct Contrast {
  int a = 0;
  int b = 1;
};

/// Each group against every earlier one, in the order of R's `TukeyHSD`.
std::vector<Contrast> list_contrasts(int groups);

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

  /// The runs of units with equal labels: the groups, or the ties of a covariate or of times.
  [[nodiscard]] const std::vector<Range>& runs() const { return runs_; }

  /// The runs of units that the design does not tell apart. Draws move units between them.
  [[nodiscard]] const std::vector<Range>& cells() const { return cells_; }

  [[nodiscard]] const Vector& labels() const { return labels_; }

  /// For a correlation, each unit's label (or its rank), centred and of unit norm.
  [[nodiscard]] const Vector& covariate() const { return covariate_; }

  /// Null unless the statistic needs one: with covariates, for contrasts and for Cox.
  [[nodiscard]] const Regression* regression() const {
    return regression_ ? &*regression_ : nullptr;
  }

  /// The design as a linear model. For Cox, the tested term is the residuals of `survival`.
  [[nodiscard]] Regression regress() const;

  /// For Cox, the model with the covariates alone. Otherwise null.
  [[nodiscard]] const CoxFit* survival() const { return survival_ ? &*survival_ : nullptr; }
  [[nodiscard]] FollowUp follow_up() const { return {.ties = runs_, .events = events_}; }

  /// A set has one test, or one for each contrast. Test `i` is of set `i / tests_per_set()`.
  [[nodiscard]] int tests_per_set() const { return static_cast<int>(contrasts_.size()); }

  /// What turns `model`'s projections into the estimate of a set's test, where it has one.
  [[nodiscard]] Vector estimator(const Regression& model, int test) const;

  /// Rows by units from rows by samples: subjects' means, or pairs' differences.
  [[nodiscard]] Matrix collapse(const MatrixView& values) const;

  /// As `collapse`, then ranked for Spearman, centred unless paired, freed of the covariates, and
  /// scaled to unit norm. No statistic changes by that. A row with nothing left becomes zeros.
  [[nodiscard]] Matrix normalise(const MatrixView& values) const;

  /// What a test resamples: its set's row of `normalised`, without the group differences that
  /// its null hypothesis leaves open (Freedman and Lane 1983), and again of unit norm.
  void load_test(const Matrix& normalised, int test, Vector& values) const;

 private:
  void prepare_models();

  Statistic statistic_;
  Indices unit_of_sample_;
  Vector share_of_sample_;
  std::vector<Range> runs_;
  std::vector<Range> cells_;
  std::vector<Contrast> contrasts_{Contrast{}};
  Vector labels_;
  Vector covariate_;
  Vector events_;
  std::vector<Vector> nuisance_;
  std::optional<Regression> regression_;
  std::optional<CoxFit> survival_;
};

}  // namespace eigenpath
