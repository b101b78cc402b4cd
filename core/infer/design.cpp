#include "core/infer/design.hpp"

#include <algorithm>
#include <cmath>

#include "core/prepare/ranks.hpp"

namespace eigenpath {
namespace {

struct Subjects {
  Vector labels;  ///< All 0 for pairs.
  Vector sizes;
};

Subjects list_subjects(const Design& design) {
  require(std::ssize(design.subjects) == design.labels.size() && !design.subjects.empty(),
          "Each sample needs one subject and one label.");
  const int count = std::ranges::max(design.subjects) + 1;
  constexpr int most_subjects = std::numeric_limits<std::uint16_t>::max();
  require(2 <= count && count <= most_subjects, "A test needs between 2 and 65,535 subjects.");

  const bool paired = design.statistic == Statistic::paired;
  Subjects subjects{.labels = Vector::Zero(count), .sizes = Vector::Zero(count)};
  for (Index j = 0; j < design.labels.size(); ++j) {
    const int subject = design.subjects[j];
    if (subject < 0) continue;
    const double label = design.labels[j];
    require(std::isfinite(label), "A tested sample has no label.");
    if (paired) {
      require(label == 0 || label == 1, "Pairs compare groups 0 and 1.");
      subjects.labels[subject] += label == 0 ? 1 : -1;
    } else {
      require(subjects.sizes[subject] == 0 || subjects.labels[subject] == label,
              "A subject's samples have different labels.");
      subjects.labels[subject] = label;
    }
    subjects.sizes[subject] += 1;
  }
  require(subjects.sizes.minCoeff() > 0, "Subjects must be numbered without gaps.");
  require(!paired || (subjects.labels.isZero() && subjects.sizes.maxCoeff() == 2),
          "Each pair needs one sample from each group.");
  return subjects;
}

void require_testable(Statistic statistic, const std::vector<Range>& runs) {
  const int units = runs.back().end;
  switch (statistic) {
    case Statistic::welch:
    case Statistic::pooled:
      require(runs.size() == 2 && runs[0].size() >= 2 && runs[1].size() >= 2,
              "A t test needs two groups of at least two.");
      break;
    case Statistic::anova:
      require(runs.size() >= 2 && units > std::ssize(runs),
              "ANOVA needs two or more groups, and more samples than groups.");
      break;
    case Statistic::pearson:
    case Statistic::spearman:
      require(runs.size() >= 2 && units >= 3,
              "A correlation needs three or more samples whose covariate varies.");
      break;
    case Statistic::paired:
      break;
  }
}

/// Variation this small beside the values themselves is rounding error.
void scale_to_unit_norm(Vector& values, bool centre) {
  const double magnitude = values.norm();
  // The screens need a sum of zero, which one pass misses when the mean dwarfs the spread.
  for (int pass = 0; centre && pass < 2; ++pass) values.array() -= values.mean();
  const double norm = values.norm();
  values *= norm > 1e-12 * magnitude ? 1 / norm : 0;
}

}  // namespace

Units::Units(const Design& design) : statistic_(design.statistic) {
  const Subjects subjects = list_subjects(design);
  const Indices order = ascending_order(subjects.labels);
  const Vector labels = subjects.labels(order);
  Indices unit_of_subject(order.size());
  for (int unit = 0; unit < labels.size(); ++unit) {
    unit_of_subject[order[unit]] = unit;
    if (unit == 0 || labels[unit] != labels[unit - 1])
      runs_.push_back({.begin = unit, .end = unit});
    ++runs_.back().end;
  }
  require_testable(statistic_, runs_);

  share_of_sample_ = Vector::Zero(design.labels.size());
  for (Index j = 0; j < design.labels.size(); ++j) {
    const int subject = design.subjects[j];
    unit_of_sample_.push_back(subject < 0 ? -1 : unit_of_subject[subject]);
    if (subject < 0) continue;
    share_of_sample_[j] =
        statistic_ == Statistic::paired ? 1 - (2 * design.labels[j]) : 1 / subjects.sizes[subject];
  }

  if (is_correlation()) {
    covariate_ = statistic_ == Statistic::spearman ? average_ranks(labels) : labels;
    scale_to_unit_norm(covariate_, true);
  }
}

Matrix Units::collapse(const MatrixView& values) const {
  require(values.cols() == share_of_sample_.size(), "The design is for another number of samples.");
  Matrix result = Matrix::Zero(values.rows(), size());
  for (Index i = 0; i < values.rows(); ++i) {
    for (Index j = 0; j < values.cols(); ++j) {
      const int unit = unit_of_sample_[j];
      if (unit >= 0) result(i, unit) += share_of_sample_[j] * values(i, j);
    }
  }
  return result;
}

Matrix Units::normalise(const MatrixView& values) const {
  Matrix result = collapse(values);
  Vector row(size());
  for (Index i = 0; i < result.rows(); ++i) {
    row = result.row(i);
    require(std::isfinite(row.sum()), "A tested score is missing or infinite.");
    if (statistic_ == Statistic::spearman) row = average_ranks(row);
    scale_to_unit_norm(row, statistic_ != Statistic::paired);
    result.row(i) = row;
  }
  return result;
}

}  // namespace eigenpath
