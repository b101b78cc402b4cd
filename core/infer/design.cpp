#include "core/infer/design.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/prepare/ranks.hpp"

namespace eigenpath {
namespace {

struct Subjects {
  /// A row for each: its label (0 for a pair), its event, then its covariates.
  Matrix traits;
  Vector share_of_sample;
};

constexpr int first_covariate = 2;

Vector events_of(const Design& design) {
  if (design.statistic != Statistic::cox) return Vector::Zero(design.labels.size());
  const Vector events = design.events.value_or(Vector());
  require(events.size() == design.labels.size(), "Each sample needs an event or a censoring.");
  return events;
}

void add_covariates(const Design& design, const Matrix& covariates, Subjects& subjects) {
  require(covariates.cols() == design.labels.size(), "Each sample needs every covariate.");
  subjects.traits.conservativeResize(Eigen::NoChange, first_covariate + covariates.rows());
  auto values = subjects.traits.rightCols(covariates.rows());
  values.setZero();
  for (Index j = 0; j < covariates.cols(); ++j) {
    if (design.subjects[j] < 0) continue;
    values.row(design.subjects[j]) += subjects.share_of_sample[j] * covariates.col(j).transpose();
  }
  require(values.allFinite(), "A tested sample lacks a covariate.");
}

Subjects list_subjects(const Design& design) {
  require(std::ssize(design.subjects) == design.labels.size() && !design.subjects.empty(),
          "Each sample needs one subject and one label.");
  const int count = std::ranges::max(design.subjects) + 1;
  constexpr int most_subjects = std::numeric_limits<std::uint16_t>::max();
  require(2 <= count && count <= most_subjects, "A test needs between 2 and 65,535 subjects.");

  const bool paired = design.statistic == Statistic::paired;
  const Vector events = events_of(design);
  Subjects subjects{.traits = Matrix::Zero(count, first_covariate),
                    .share_of_sample = Vector::Zero(design.labels.size())};
  Vector sizes = Vector::Zero(count);
  for (Index j = 0; j < design.labels.size(); ++j) {
    const int subject = design.subjects[j];
    if (subject < 0) continue;
    const double label = design.labels[j];
    require(std::isfinite(label), "A tested sample has no label.");
    require(events[j] == 0 || events[j] == 1, "An event is 1, and a censoring 0.");
    if (paired) {
      require(label == 0 || label == 1, "Pairs compare groups 0 and 1.");
      subjects.traits(subject, 0) += 1 - (2 * label);
    } else {
      const Eigen::RowVector2d outcome(label, events[j]);
      require(sizes[subject] == 0 || subjects.traits.row(subject) == outcome,
              "A subject's samples have different labels.");
      subjects.traits.row(subject) = outcome;
    }
    sizes[subject] += 1;
  }
  require(sizes.minCoeff() > 0, "Subjects must be numbered without gaps.");
  require(!paired || (subjects.traits.isZero() && sizes.maxCoeff() == 2),
          "Each pair needs one sample from each group.");

  for (Index j = 0; j < design.labels.size(); ++j) {
    if (design.subjects[j] < 0) continue;
    subjects.share_of_sample[j] =
        paired ? 1 - (2 * design.labels[j]) : 1 / sizes[design.subjects[j]];
  }
  if (design.covariates) add_covariates(design, *design.covariates, subjects);
  return subjects;
}

Indices order_rows(const Matrix& rows) {
  Indices order(rows.rows());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, [&](int a, int b) {
    return std::ranges::lexicographical_compare(std::span(rows.row(a).data(), rows.cols()),
                                                std::span(rows.row(b).data(), rows.cols()));
  });
  return order;
}

std::vector<Range> runs_of_equal_rows(const Matrix& rows) {
  std::vector<Range> runs;
  for (int i = 0; i < rows.rows(); ++i) {
    if (i == 0 || rows.row(i) != rows.row(i - 1)) runs.push_back({.begin = i, .end = i});
    ++runs.back().end;
  }
  return runs;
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
    case Statistic::contrasts:
      require(runs.size() >= 2 && units > std::ssize(runs),
              "ANOVA needs two or more groups, and more samples than groups.");
      break;
    case Statistic::pearson:
    case Statistic::spearman:
      require(runs.size() >= 2 && units >= 3,
              "A correlation needs three or more samples whose covariate varies.");
      break;
    case Statistic::cox:
      require(units >= 3, "A survival test needs three or more subjects.");
      break;
    case Statistic::paired:
      break;
  }
}

/// What is left is rounding error if it is this small beside the `magnitude` of the values.
void scale_to_unit_norm(Vector& values, double magnitude) {
  const double norm = values.norm();
  values *= norm > 1e-12 * magnitude ? 1 / norm : 0;
}

/// The screens need a sum of zero, which one pass misses when the mean dwarfs the spread.
void centre(Vector& values) {
  for (int pass = 0; pass < 2; ++pass) values.array() -= values.mean();
}

}  // namespace

std::vector<Contrast> list_contrasts(int groups) {
  std::vector<Contrast> contrasts;
  for (int b = 0; b < groups; ++b) {
    for (int a = b + 1; a < groups; ++a) contrasts.push_back({.a = a, .b = b});
  }
  return contrasts;
}

Units::Units(const Design& design) : statistic_(design.statistic) {
  const Subjects subjects = list_subjects(design);
  const Indices order = order_rows(subjects.traits);
  const Matrix traits = subjects.traits(order, Eigen::placeholders::all);
  runs_ = runs_of_equal_rows(traits.leftCols(1));
  cells_ = runs_of_equal_rows(traits);
  require_testable(statistic_, runs_);

  Indices unit_of_subject(order.size());
  for (int unit = 0; unit < size(); ++unit) unit_of_subject[order[unit]] = unit;
  for (const int subject : design.subjects)
    unit_of_sample_.push_back(subject < 0 ? -1 : unit_of_subject[subject]);
  share_of_sample_ = subjects.share_of_sample;

  const auto trait = [&](Index i) -> Vector {
    return statistic_ == Statistic::spearman ? average_ranks(traits.col(i)) : traits.col(i);
  };
  if (is_correlation()) {
    covariate_ = trait(0);
    const double magnitude = covariate_.norm();
    centre(covariate_);
    scale_to_unit_norm(covariate_, magnitude);
  }
  labels_ = traits.col(0);
  events_ = traits.col(1);
  if (statistic_ != Statistic::paired) nuisance_.emplace_back(Vector::Ones(size()));
  for (Index i = first_covariate; i < traits.cols(); ++i) nuisance_.push_back(trait(i));

  if (statistic_ == Statistic::contrasts)
    contrasts_ = list_contrasts(static_cast<int>(runs_.size()));
  if (traits.cols() > first_covariate || statistic_ == Statistic::contrasts ||
      statistic_ == Statistic::cox) {
    prepare_models();
  }
}

void Units::prepare_models() {
  if (statistic_ == Statistic::cox) {
    require(events_.sum() > 0, "A survival test needs at least one event.");
    Orthobasis basis;
    std::vector<Vector> terms;
    for (const Vector& term : nuisance_) {
      if (basis.add(term) && basis.size() > 1) terms.push_back(basis[basis.size() - 1]);
    }
    require(survival_.emplace(follow_up(), terms).residuals().norm() > 1e-3,
            "The order of the events leaves nothing to explain.");
  }
  const Regression& model = regression_.emplace(regress());
  require(!model.is_confounded(), "The covariates are completely confounded with the question.");
  require(model.degrees() > 0, "There are too few samples for so many covariates.");
}

Regression Units::regress() const {
  if (regression_) return *regression_;
  if (survival_) return {nuisance_, {survival_->residuals()}};
  if (is_correlation()) return {nuisance_, {covariate_}};
  if (statistic_ == Statistic::paired) return {nuisance_, {Vector::Ones(size())}};
  std::vector<Vector> groups(runs_.size() - 1, Vector::Zero(size()));
  for (std::size_t i = 0; i < groups.size(); ++i)
    groups[i].segment(runs_[i].begin, runs_[i].size()).setOnes();
  return {nuisance_, groups};
}

Vector Units::estimator(const Regression& model, int test) const {
  const Contrast contrast = contrasts_[test % tests_per_set()];
  return model.coefficients().row(contrast.a) - model.coefficients().row(contrast.b);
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
    const double magnitude = row.norm();
    if (statistic_ != Statistic::paired) centre(row);
    for (int pass = 0; regression_ && pass < 2; ++pass)
      regression_->basis().remove_from(row, regression_->nuisance());
    scale_to_unit_norm(row, magnitude);
    result.row(i) = row;
  }
  return result;
}

void Units::load_test(const Matrix& normalised, int test, Vector& values) const {
  values = normalised.row(test / tests_per_set());
  if (!regression_ || tests_per_set() == 1) return;
  const Vector direction = estimator(*regression_, test).normalized();
  const Vector projections = regression_->project(values);
  values -= regression_->expand(projections - direction.dot(projections) * direction);
  centre(values);
  scale_to_unit_norm(values, 1);
}

}  // namespace eigenpath
