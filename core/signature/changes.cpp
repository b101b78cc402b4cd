#include "core/signature/changes.hpp"

#include <algorithm>
#include <cmath>

namespace eigenpath {
namespace {

/// Ratios that are equal on paper, as 8.1 - 7.1 and 1 are, differ by less than this.
constexpr double rounding = 1e-10;

using Row = Eigen::Array<double, 1, Eigen::Dynamic>;

/// Sums `term(x, j)` down each column. Rows are added in order, whatever the matrix's width.
template <typename Term>
Row sum_columns(const MatrixView& ratios, Term term) {
  Row sums = Row::Zero(ratios.cols());
  for (Index i = 0; i < ratios.rows(); ++i) {
    const double* row = ratios.row(i).data();
    for (Index j = 0; j < sums.size(); ++j) sums[j] += term(row[j], j);
  }
  return sums;
}

void set_sigma_cutoffs(const MatrixView& ratios, double sigmas, std::vector<Changes>& columns) {
  Row counts = Row::Constant(ratios.cols(), static_cast<double>(ratios.rows()));
  Row means = sum_columns(ratios, [](double x, Index) { return x; });
  if (!means.allFinite()) {
    counts = sum_columns(ratios, [](double x, Index) { return std::isfinite(x) ? 1.0 : 0.0; });
    means = sum_columns(ratios, [](double x, Index) { return std::isfinite(x) ? x : 0; });
  }
  means /= counts.max(1);
  const Row squares = sum_columns(ratios, [&](double x, Index j) {
    const double square = (x - means[j]) * (x - means[j]);
    return square < std::numeric_limits<double>::infinity() ? square : 0;
  });
  for (Index j = 0; j < ratios.cols(); ++j) {
    const double deviation = std::sqrt(squares[j] / std::max(counts[j] - 1, 1.0));
    const double reach = std::max(sigmas * deviation, rounding);
    columns[j].centre = means[j];
    columns[j].lower = means[j] - reach;
    columns[j].upper = means[j] + reach;
  }
}

}  // namespace

std::vector<Changes> find_changes(const MatrixView& ratios, const Cutoff& cutoff) {
  std::vector<Changes> columns(ratios.cols());
  if (cutoff.kind == CutoffKind::sigma) {
    require(cutoff.sigmas > 0, "The cut-off must be above 0 standard deviations.");
    set_sigma_cutoffs(ratios, cutoff.sigmas, columns);
  } else {
    require(cutoff.down < -rounding && rounding < cutoff.up,
            "The upper cut-off must be above 0 and the lower one below 0, as log2 ratios.");
    for (Changes& column : columns) {
      column.lower = cutoff.down;
      column.upper = cutoff.up;
    }
  }

  const double slack = cutoff.kind == CutoffKind::fixed ? rounding : 0;
  Indices outside(ratios.rows());
  for (Index j = 0; j < ratios.cols(); ++j) {
    Changes& column = columns[j];
    const double lower = column.lower + slack;
    const double upper = column.upper - slack;
    // Without a branch, which one gene in twenty would take at random.
    int count = 0;
    for (int i = 0; i < ratios.rows(); ++i) {
      const double x = ratios(i, j);
      outside[count] = i;
      count += 1 - (static_cast<int>(lower <= x) & static_cast<int>(x <= upper));
    }
    for (const int i : std::span(outside).first(count)) {
      (std::isfinite(ratios(i, j)) ? column.changed : column.absent).push_back(i);
    }
  }
  return columns;
}

}  // namespace eigenpath
