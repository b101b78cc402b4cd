#include "core/cluster/profiles.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <string>

namespace eigenpath {
namespace {

/// NaN if nothing was measured.
std::pair<double, double> extremes(const Eigen::Ref<const Eigen::RowVectorXd>& item) {
  if (item.size() == 0) return {missing, missing};
  return {item.minCoeff<Eigen::PropagateNumbers>(), item.maxCoeff<Eigen::PropagateNumbers>()};
}

bool is_ternary(const MatrixView& values) {
  const auto x = values.array();
  return (x.isNaN() || x == 0 || x.abs() == 1).all();
}

void standardise_item(Eigen::Ref<Eigen::RowVectorXd> item) {
  const auto [low, high] = extremes(item);
  auto x = item.array();
  x -= low;
  if (!(low < high)) return;
  x /= high - low;
  x -= x.isNaN().select(0, x).sum() / static_cast<double>(x.isFinite().count());
  x /= std::sqrt(x.isNaN().select(0, x).square().sum());
}

void find_patterns(Profiles& profiles) {
  std::map<std::string, int> known;
  Indices examples;
  std::string gaps(profiles.features(), 0);
  for (int item = 0; item < profiles.items(); ++item) {
    for (int f = 0; f < profiles.features(); ++f)
      gaps[f] = static_cast<char>(std::isnan(profiles.values(item, f)));
    const auto [entry, added] = known.try_emplace(gaps, static_cast<int>(examples.size()));
    if (added) examples.push_back(item);
    profiles.pattern.push_back(entry->second);
  }
  profiles.coverage =
      profiles.values(examples, Eigen::placeholders::all).array().isFinite().cast<double>();
}

}  // namespace

Profiles::Profiles(Matrix items, Distance measure) : values(std::move(items)), distance(measure) {
  require(values.size() > 0, "There is nothing to cluster.");
  auto x = values.array();
  require(!(x.abs() > 1e100).any(), "A value is infinite or too large to cluster.");
  if (distance == Distance::jaccard) x = x.isNaN().select(x, x.sign());
  ternary = is_ternary(values);
  if (distance == Distance::pearson && !ternary) {
    for (Index item = 0; item < values.rows(); ++item) standardise_item(values.row(item));
  }
  find_patterns(*this);
}

Matrix sort_features(const MatrixView& items) {
  Indices order(items.cols());
  std::iota(order.begin(), order.end(), 0);
  const auto before = [](double a, double b) { return std::isnan(b) ? !std::isnan(a) : a < b; };
  const Matrix features = items.transpose();
  std::ranges::sort(order, [&](int a, int b) {
    const auto first = features.row(a);
    const auto second = features.row(b);
    // NOLINTNEXTLINE(modernize-use-ranges): Eigen's blocks are not standard ranges everywhere.
    return std::lexicographical_compare(first.begin(), first.end(), second.begin(), second.end(),
                                        before);
  });
  return items(Eigen::placeholders::all, order);
}

ItemSurvey survey_items(const MatrixView& items) {
  ItemSurvey kinds;
  kinds.ternary = is_ternary(items);
  kinds.non_zero = static_cast<int>((items.array().abs() > 0).count());
  for (int item = 0; item < items.rows(); ++item) {
    const auto [low, high] = extremes(items.row(item));
    if (low < high) continue;
    (std::abs(low) > 0 ? kinds.constant : kinds.empty).push_back(item);
  }
  return kinds;
}

}  // namespace eigenpath
