#pragma once

#include <cmath>
#include <numbers>
#include <numeric>

#include "core/infer/design.hpp"
#include "core/random.hpp"

namespace eigenpath {

/// Independent standard normal values, by Box and Muller.
inline Matrix gaussian(Index rows, Index columns, std::uint32_t seed) {
  Random random(seed, 99, 0);
  Matrix values(rows, columns);
  for (double& x : std::span(values.data(), values.size())) {
    const double radius = std::sqrt(-2 * std::log(1 - random.uniform()));
    x = radius * std::cos(2 * std::numbers::pi * random.uniform());
  }
  return values;
}

inline Indices first_indices(Index count) {
  Indices indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

inline Vector vector_of(const std::vector<double>& values) {
  return Vector::Map(values.data(), std::ssize(values));
}

/// Each sample is its own subject.
inline Design design_of(Statistic statistic, const std::vector<double>& labels) {
  return {.statistic = statistic,
          .subjects = first_indices(std::ssize(labels)),
          .labels = vector_of(labels)};
}

inline Design groups_of(Statistic statistic, const Indices& sizes) {
  std::vector<double> labels;
  for (int group = 0; group < std::ssize(sizes); ++group) {
    labels.resize(labels.size() + sizes[group], group);
  }
  return design_of(statistic, labels);
}

/// Samples `i` and `count + i` are a pair.
inline Design pairs_of(int count) {
  Design design = groups_of(Statistic::paired, {count, count});
  for (int& subject : design.subjects) subject %= count;
  return design;
}

/// Adds a batch of three levels and, if `measured`, a covariate with a large mean.
inline Design adjusted(Design design, bool measured) {
  const Index samples = design.labels.size();
  Matrix terms = 1000 + gaussian(measured ? 3 : 2, samples, 8).array();
  for (Index j = 0; j < samples; ++j) {
    for (int level = 0; level < 2; ++level) terms(level, j) = (j + (j / 4)) % 3 == level ? 1 : 0;
  }
  design.covariates = terms;
  return design;
}

/// Times that tie in runs of `tied`, a third of them censored.
inline Design follow_up_of(int samples, int tied) {
  Design design = groups_of(Statistic::cox, {samples});
  Vector events(samples);
  for (int j = 0; j < samples; ++j) {
    const int time = j / tied;
    design.labels[j] = time;
    events[j] = j % 3 == 1 ? 0 : 1;
  }
  design.events = events;
  return design;
}

}  // namespace eigenpath
