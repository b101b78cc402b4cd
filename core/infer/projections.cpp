#include "core/infer/projections.hpp"

#include <algorithm>

namespace eigenpath {
namespace {

/// For each draw and unit, the weight of the cell that the unit is moved to.
template <typename Weights>
Weights weigh(const Draws& draws, const Units& units, const Vector& weights) {
  using Scalar = Weights::Scalar;
  std::vector<Scalar> of_cell;
  of_cell.reserve(units.cells().size());
  for (const Range cell : units.cells())
    of_cell.push_back(static_cast<Scalar>(weights[cell.begin]));
  return draws.unaryExpr([&](std::uint16_t cell) { return of_cell[cell]; });
}

bool is_indicator(const Vector& weights) {
  return (weights.array() == 0 || weights.array() == 1).all();
}

/// Subset sums take an addition for every eight units, and their tables nearly as much again.
bool is_sparse(const Vector& weights) {
  return 5 * (weights.array() != 0).count() < weights.size();
}

}  // namespace

void SignedSums::compute(const Panel& values, Panel& sums) const {
  const auto part = values.middleRows(among_.begin, among_.size());
  const Line total = part.cast<double>().colwise().sum().cast<float>();
  kept_.compute(values, sums);
  for (auto row : sums.rowwise()) row = 2 * row - total;
}

WeightedSums::WeightedSums(const Draws& draws, const Units& units, const Vector& weights)
    : weights_(weigh<decltype(weights_)>(draws, units, weights)) {}

void WeightedSums::compute(const Panel& values, Panel& sums) const {
  // Eigen's product would pack all the weights anew for each panel, which doubles the time.
  // Two draws at once fill the registers.
  const Index draws = weights_.rows();
  sums.resize(draws, lanes);
  for (Index first = 0; first < draws; first += 2) {
    const Index second = std::min(first + 1, draws - 1);
    const float* one = &weights_(first, 0);
    const float* two = &weights_(second, 0);
    Line one_sum = Line::Zero();
    Line two_sum = Line::Zero();
    for (Index unit = 0; unit < values.rows(); ++unit) {
      const Line line = values.row(unit);
      one_sum += one[unit] * line;
      two_sum += two[unit] * line;
    }
    sums.row(first) = one_sum;
    sums.row(second) = two_sum;
  }
}

SparseSums::SparseSums(const Draws& draws, const Units& units, Null null, const Vector& weights)
    : draws_(draws.rows()) {
  for (const auto& draw : draws.rowwise()) {
    for (int unit = 0; unit < units.size(); ++unit) {
      const double weight = null == Null::flip ? ((2 * draw[unit]) - 1) * weights[unit]
                                               : weights[units.cells()[draw[unit]].begin];
      if (weight != 0)
        entries_.push_back({.offset = unit * lanes, .weight = static_cast<float>(weight)});
    }
  }
}

void SparseSums::compute(const Panel& values, Panel& sums) const {
  sums.resize(draws_, lanes);
  const Index count = std::ssize(entries_) / draws_;
  for (Index draw = 0; draw < draws_; ++draw) {
    RowSum sum;
    for (const Entry entry : std::span(entries_).subspan(draw * count, count))
      sum.add(entry.weight, values.data() + entry.offset);
    sum.store(sums.data() + (draw * lanes));
  }
}

bool Projection::is_cheap(const Vector& onto, Null null) {
  return is_sparse(onto) || (null == Null::relabel && is_indicator(onto));
}

Projection::Projection(const Draws& draws, const Units& units, Null null, const Vector& onto)
    : onto_(onto.cast<float>()), error_(SubsetSums::relative_error(units.size())) {
  if (is_sparse(onto)) {
    sparse_.emplace(draws, units, null, onto);
    error_ = WeightedSums::relative_error(static_cast<int>((onto.array() != 0).count()));
  } else if (null == Null::flip) {
    flipped_.emplace(draws, all_of(units));
    error_ *= 3;
  } else if (is_indicator(onto)) {
    subset_.emplace(weigh<Draws>(draws, units, onto), 1, all_of(units));
  } else {
    weighted_.emplace(draws, units, onto);
    error_ = WeightedSums::relative_error(units.size());
  }
  error_ *= static_cast<float>(onto.norm());
}

void Projection::compute(const Panel& values, Panel& products) const {
  if (sparse_) sparse_->compute(values, products);
  if (flipped_) flipped_->compute(values.colwise() * onto_, products);
  if (subset_) subset_->compute(values, products);
  if (weighted_) weighted_->compute(values, products);
}

}  // namespace eigenpath
