#include "core/score/set_rows.hpp"

#include <algorithm>
#include <array>

namespace eigenpath {
namespace {

constexpr Index band = 4;
using Pair = Eigen::Array2d;  // One SIMD register.
using Row = Eigen::Map<const Vector>;

/// The dot products of `band` rows with `Width` vectors, all accumulated in registers.
template <int Width>
Eigen::Matrix<double, band, Width> dot_band(const double* const* rows, const double* const* vectors,
                                            Index length) {
  std::array<std::array<Pair, Width>, band> sums;
  for (auto& row : sums) row.fill(Pair::Zero());
  Index j = 0;
  for (; j + 2 <= length; j += 2) {
    for (int r = 0; r < band; ++r) {
      const Pair x = Pair::Map(rows[r] + j);
      for (int v = 0; v < Width; ++v) sums[r][v] += x * Pair::Map(vectors[v] + j);
    }
  }
  Eigen::Matrix<double, band, Width> dots;
  for (int r = 0; r < band; ++r) {
    for (int v = 0; v < Width; ++v) {
      dots(r, v) = sums[r][v].sum() + (j < length ? rows[r][j] * vectors[v][j] : 0);
    }
  }
  return dots;
}

}  // namespace

SetRows::SetRows(const MatrixView& genes, std::span<const int> members)
    : size_(std::ssize(members)), samples_(genes.cols()) {
  rows_.reserve(members.size() + band);
  for (const int gene : members) rows_.push_back(genes.row(gene).data());
  while (rows_.size() % band != 0) rows_.push_back(rows_.back());
}

void SetRows::project(const Vector& scores, Vector& weights) const {
  const double* vector = scores.data();
  for (Index i = 0; i < size_; i += band) {
    const Index count = std::min(band, size_ - i);
    weights.segment(i, count) = dot_band<1>(&rows_[i], &vector, samples_).head(count);
  }
}

void SetRows::combine(const Vector& weights, Vector& scores) const {
  // Backwards, to start with the rows that `project` has just left in the cache.
  scores.setZero();
  for (Index i = std::ssize(rows_) - band; i >= 0; i -= band) {
    const auto term = [&](Index r) {
      return (r < size_ ? weights[r] : 0) * Row(rows_[r], samples_);
    };
    scores += (term(i) + term(i + 1)) + (term(i + 2) + term(i + 3));
  }
}

Eigen::MatrixXd SetRows::gram() const {
  const Index padded = std::ssize(rows_);
  Eigen::MatrixXd lower(padded, padded);
  for (Index i = 0; i < padded; i += band) {
    for (Index j = 0; j < std::min(i + band, size_); j += 2) {
      lower.block<band, 2>(i, j) = dot_band<2>(&rows_[i], &rows_[j], samples_);
    }
  }
  return lower.topLeftCorner(size_, size_).selfadjointView<Eigen::Lower>();
}

}  // namespace eigenpath
