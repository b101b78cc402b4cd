#include "core/enrich/ranking.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace eigenpath {
namespace {

constexpr double floor_share = 0.2;

/// A residual sum of squares this far below the total is rounding error.
constexpr double least_residual = 1e-13;

void fill_gaps(std::span<double> row) {
  double sum = 0;
  int present = 0;
  for (const double x : row) {
    if (std::isnan(x)) continue;
    sum += x;
    ++present;
  }
  require(std::abs(sum) < 1e150, "Some values are too large to be expression levels.");
  if (std::cmp_equal(present, row.size())) return;
  std::ranges::replace_if(row, [](double x) { return std::isnan(x); }, sum / std::max(present, 1));
}

}  // namespace

GeneRanker::GeneRanker(Index genes, const Design& design, RankMetric metric)
    : genes_(genes),
      units_(design),
      metric_(metric),
      samples_(design.labels.size()),
      columns_(units_.size()) {
  const bool two_groups =
      design.statistic == Statistic::welch || design.statistic == Statistic::pooled;
  require(two_groups || paired() || units_.is_correlation(),
          "GSEA needs two groups, pairs or a correlation.");
  if (two_groups && units_.runs()[1].size() < units_.runs()[0].size()) summed_group_ = 1;
  if (paired() && !linear()) {
    columns_ *= 2;
    pair_columns_.resize(columns_);
    for (int j = 0; j < samples_; ++j) {
      if (design.subjects[j] < 0) continue;
      pair_columns_[(2 * design.subjects[j]) + static_cast<int>(design.labels[j])] = j;
    }
  }
  const Index tiles = (genes + tile_genes - 1) / tile_genes;
  require_addressable(tiles * tile_genes, columns_);
  values_.setZero(tiles * columns_, tile_genes);
  for (Tiles* totals : {&shifts_, &sums_, &squares_}) totals->setZero(tiles, tile_genes);
}

void GeneRanker::load(Index first, Matrix values) {
  require(0 <= first && first <= genes_ - values.rows() && values.cols() == samples_,
          "The rows do not fit the genes to rank.");
  for (auto row : values.rowwise()) fill_gaps(std::span(row.data(), row.size()));
  if (linear()) {
    values = units_.normalise(values);
  } else {
    values = paired() ? Matrix(values(Eigen::placeholders::all, pair_columns_))
                      : units_.collapse(values);
  }

  for (Index i = 0; i < values.rows(); ++i) {
    const Index tile = (first + i) / tile_genes;
    const Index lane = (first + i) % tile_genes;
    // Unlike the mean, one of the values leaves constant genes and whole numbers exact.
    const double shift = linear() ? 0 : values(i, 0);
    double sum = 0;
    double square = 0;
    for (Index j = 0; j < columns_; ++j) {
      const double x = values(i, j) - shift;
      values_((tile * columns_) + j, lane) = x;
      sum += x;
      square += x * x;
    }
    shifts_(tile, lane) = shift;
    sums_(tile, lane) = sum;
    squares_(tile, lane) = square;
  }
}

Draws GeneRanker::identity() const {
  Draws draw = Draws::Ones(1, units_.size());
  for (int label = 0; !paired() && label < std::ssize(units_.runs()); ++label) {
    const Range run = units_.runs()[label];
    draw.middleCols(run.begin, run.size()).setConstant(label);
  }
  return draw;
}

Indices GeneRanker::summed_columns(const std::uint16_t* draw) const {
  Indices columns;
  for (int unit = 0; unit < units_.size(); ++unit) {
    if (paired()) {
      columns.push_back((2 * unit) + 1 - draw[unit]);
    } else if (std::cmp_equal(draw[unit], summed_group_)) {
      columns.push_back(unit);
    }
  }
  return columns;
}

Vector GeneRanker::weights_of(const std::uint16_t* draw) const {
  Vector weights(units_.size());
  for (int unit = 0; unit < units_.size(); ++unit) {
    weights[unit] =
        paired() ? (2 * draw[unit]) - 1 : units_.covariate()[units_.runs()[draw[unit]].begin];
  }
  return weights;
}

GeneRanker::Groups GeneRanker::split(Index tile, const Indices& summed) const {
  const double* values = values_.row(tile * columns_).data();
  Lanes sum = Lanes::Zero();
  Lanes square = Lanes::Zero();
  for (const int column : summed) {
    const Lanes x = Lanes::Map(values + (column * tile_genes));
    sum += x;
    square += x * x;
  }

  const Lanes least = least_residual * squares_.row(tile);
  const auto describe = [&](double size, const Lanes& sums, const Lanes& squares) -> Group {
    const Lanes mean = sums / size;
    const Lanes residual = squares - (sums * mean);
    return {.size = size,
            .mean = mean,
            .variance = (residual > least).select(residual, 0) * (1 / (size - 1))};
  };
  const auto size = static_cast<double>(summed.size());
  Groups groups;
  groups[summed_group_] = describe(size, sum, square);
  groups[1 - summed_group_] = describe(static_cast<double>(columns_) - size, sums_.row(tile) - sum,
                                       squares_.row(tile) - square);
  return groups;
}

GeneRanker::Lanes GeneRanker::floor_of(Index tile, const Group& group) const {
  return floor_share * (group.mean + shifts_.row(tile)).abs();
}

GeneRanker::Lanes GeneRanker::compare(Index tile, const Indices& summed) const {
  const auto [a, b] = split(tile, summed);
  Lanes noise;
  if (metric_ == RankMetric::signal_to_noise) {
    const auto floored = [&](const Group& group) -> Lanes {
      const Lanes deviation = group.variance.sqrt().max(floor_of(tile, group));
      // A group of zeros has a mean of rounding error, once it is shifted there and back.
      return (deviation >
              least_residual * shifts_.row(tile).abs() + least_residual * (a.mean - b.mean).abs())
          .select(deviation, floor_share);
    };
    noise = floored(a) + floored(b);
  } else if (metric_ == RankMetric::unfloored) {
    noise = a.variance.sqrt() + b.variance.sqrt();
  } else if (units_.statistic() == Statistic::pooled) {
    const double scale = ((1 / a.size) + (1 / b.size)) / (a.size + b.size - 2);
    noise = (scale * ((a.size - 1) * a.variance + (b.size - 1) * b.variance)).sqrt();
  } else {
    noise = (a.variance * (1 / a.size) + b.variance * (1 / b.size)).sqrt();
  }
  return (noise > 0).select((a.mean - b.mean) / noise, 0);
}

GeneRanker::Lanes GeneRanker::correlate(Index tile, const Vector& weights) const {
  Lanes sum = Lanes::Zero();
  for (Index j = 0; j < columns_; ++j) sum += weights[j] * values_.row((tile * columns_) + j);
  if (!paired()) return sum;

  // The differences have unit norm, whatever their signs.
  const auto pairs = static_cast<double>(columns_);
  const Lanes residual = 1 - sum * sum / pairs;
  return (residual > least_residual).select(sum / (residual * (pairs / (pairs - 1))).sqrt(), 0);
}

Matrix GeneRanker::rank(const Draws& draws) const {
  std::vector<Indices> summed;
  std::vector<Vector> weights;
  for (const auto draw : draws.rowwise()) {
    if (linear()) {
      weights.push_back(weights_of(draw.data()));
    } else {
      summed.push_back(summed_columns(draw.data()));
    }
  }
  Matrix result(draws.rows(), genes_);
  for (Index tile = 0, first = 0; first < genes_; ++tile, first += tile_genes) {
    for (Index draw = 0; draw < draws.rows(); ++draw) {
      const Lanes metric = linear() ? correlate(tile, weights[draw]) : compare(tile, summed[draw]);
      if (first + tile_genes <= genes_) {
        Lanes::Map(&result(draw, first)) = metric;
      } else {
        std::copy_n(metric.data(), genes_ - first, &result(draw, first));
      }
    }
  }
  return result;
}

GeneRanking GeneRanker::observe() const {
  const Draws real = identity();
  GeneRanking ranking{.metric = rank(real).row(0), .floored = Indices(genes_)};
  if (linear() || metric_ != RankMetric::signal_to_noise) return ranking;

  const Indices summed = summed_columns(real.data());
  for (Index tile = 0, gene = 0; gene < genes_; ++tile) {
    const auto [a, b] = split(tile, summed);
    const Lanes margin =
        (floor_of(tile, a) - a.variance.sqrt()).min(floor_of(tile, b) - b.variance.sqrt());
    for (int lane = 0; lane < tile_genes && gene < genes_; ++lane, ++gene) {
      ranking.floored[gene] = margin[lane] > 0 ? 1 : 0;
    }
  }
  return ranking;
}

GeneRanking rank_genes(Matrix values, const Design& design, RankMetric metric) {
  GeneRanker ranker(values.rows(), design, metric);
  ranker.load(0, std::move(values));
  return ranker.observe();
}

}  // namespace eigenpath
