#include "core/signature/fisher.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/infer/false_discovery.hpp"
#include "core/prepare/quantile.hpp"

namespace eigenpath {
namespace {

double log_choose(int n, int k) {
  return std::lgamma(n + 1.0) - std::lgamma(k + 1.0) - std::lgamma(n - k + 1.0);
}

/// Each ratio's distance from the mean if it counts as changed, otherwise 0. Missing stays missing.
Vector find_changes(const Vector& ratios) {
  const std::vector<double> list = present_values(ratios);
  require(list.size() >= 2, "A signature needs genes that both groups have measured.");
  const Eigen::Map<const Eigen::ArrayXd> present(list.data(), std::ssize(list));
  const double mean = present.mean();
  const double variance = (present - mean).square().sum() / static_cast<double>(list.size() - 1);
  // Ratios that are all equal differ by rounding alone.
  const double cut = std::max(2 * std::sqrt(variance), 1e-10);
  return ratios.unaryExpr([=](double x) { return std::abs(x - mean) <= cut ? 0 : x - mean; });
}

}  // namespace

Matrix ratios_to_controls(const MatrixView& values, const Indices& treated,
                          const Indices& controls) {
  const auto known = [&](int column) { return 0 <= column && column < values.cols(); };
  require(std::ranges::all_of(treated, known) && std::ranges::all_of(controls, known),
          "A chosen sample is not in the matrix.");
  Matrix ratios = values(Eigen::placeholders::all, treated);
  for (Index i = 0; i < values.rows(); ++i) {
    double sum = 0;
    double count = 0;
    for (const int j : controls) {
      if (std::isnan(values(i, j))) continue;
      sum += values(i, j);
      count += 1;
    }
    ratios.row(i).array() -= count > 0 ? sum / count : missing;
  }
  return ratios;
}

double log_hypergeometric_tail(int hits, int marked, int drawn, int all) {
  if (hits <= std::max(0, marked + drawn - all)) return 0;
  Eigen::ArrayXd terms(std::max(std::min(marked, drawn) - hits + 1, 0));
  if (terms.size() == 0) return -std::numeric_limits<double>::infinity();
  for (int i = 0; i < terms.size(); ++i) {
    terms[i] = log_choose(marked, hits + i) + log_choose(all - marked, drawn - hits - i);
  }
  const double largest = terms.maxCoeff();
  return std::min(largest + std::log((terms - largest).exp().sum()) - log_choose(all, drawn), 0.0);
}

Signature fisher_signature(const Vector& ratios, const GeneSets& sets) {
  sets.validate(ratios.size());
  const Vector changes = find_changes(ratios);
  const auto count = [](const auto& condition) { return static_cast<int>(condition.count()); };

  Signature result;
  result.measured = count(changes.array().isFinite());
  result.changed = count(changes.array().abs() > 0);
  Vector log_p(sets.size());
  Vector signs(sets.size());
  for (int set = 0; set < sets.size(); ++set) {
    const Eigen::ArrayXd members = changes(sets[set]);
    const int up = result.genes_up.emplace_back(count(members > 0));
    const int down = result.genes_down.emplace_back(count(members < 0));
    log_p[set] = log_hypergeometric_tail(up + down, result.changed, count(members.isFinite()),
                                         result.measured);
    signs[set] = members.isFinite().select(members, 0).sum() < 0 ? -1 : 1;
  }

  const Vector log_q = adjust_false_discovery_in_logs(log_p);
  result.pef = signs.cwiseProduct(log_q.cwiseAbs()) / std::numbers::ln10;
  for (int set = 0; set < sets.size(); ++set) {
    result.sbef.push_back(log_q[set] <= std::log(0.05) ? static_cast<int>(signs[set]) : 0);
  }
  return result;
}

}  // namespace eigenpath
