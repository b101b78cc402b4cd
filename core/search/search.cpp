#include "core/search/search.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace eigenpath {
namespace {

constexpr Index fewest_for_z = 20;

/// The similarity of two rows, and of one to the other negated.
std::pair<double, double> compare(Measure measure, RowView query, RowView row,
                                  const SharedSums& sums, double query_size) {
  if (measure != Measure::jaccard && measure != Measure::euclidean) {
    const double r = sums.correlation();
    return {r, -r};
  }
  if (sums.xx == 0 || sums.yy == 0) return {missing, missing};
  if (measure == Measure::euclidean) {
    const auto nearness = [&](int xy) {
      return 1 / (1 + std::sqrt((sums.xx + sums.yy - (2 * xy)) * query_size / sums.count));
    };
    return {nearness(sums.xy), nearness(-sums.xy)};
  }
  const int both = called_in_both(query, row);
  const double either = sums.xx + sums.yy - both;
  return {(both + sums.xy) / (2 * either), (both - sums.xy) / (2 * either)};
}

}  // namespace

SearchIndex::SearchIndex(SearchOptions options, int signatures)
    : options_(std::move(options)), balancer_(options_.balance) {
  const Index width = options_.pathways.size();
  require(0 < width && width <= std::numeric_limits<std::uint16_t>::max(),
          "A search takes 1 to 65,535 pathways.");
  const Balance& balance = options_.balance;
  require(balance.scales.size() == 0 ||
              (balance.scales.size() == width && balance.loadings.cols() == width),
          "The balance was learnt from other pathways.");
  require_addressable(signatures, static_cast<std::int64_t>(padded(width) / 4));
  rows_.reserve(signatures * padded(width));
}

Row SearchIndex::next_fingerprint(Records& records) {
  Profile fingerprint = records.next(Layer::fingerprint);
  balancer_.apply(fingerprint);
  return scaled_row(fingerprint);
}

Row SearchIndex::next_row(Records& records) {
  switch (options_.measure) {
    case Measure::pef:
      return scaled_row(records.next(Layer::pef));
    case Measure::jaccard:
    case Measure::euclidean:
      return ternary_row(records.next(Layer::sbef));
    default:
      return next_fingerprint(records);
  }
}

void SearchIndex::add(RecordBytes records) {
  for (Records walker = walk(records, options_.columns); !walker.done();) {
    const Row row = next_row(walker);
    rows_.insert(rows_.end(), row.begin(), row.end());
  }
}

Scan SearchIndex::scan(RecordBytes query, const Indices& columns) {
  Records walker = walk(query, columns);
  const Row sought = next_row(walker);
  const double size = shared_sums(sought, sought).count;
  const auto count = static_cast<Index>(rows_.size() / sought.size());
  Scan scan{.similar = Vector(count), .opposite = Vector(count), .shared = Indices(count)};
  for (Index i = 0; i < count; ++i) {
    const RowView row = RowView(rows_).subspan(i * sought.size(), sought.size());
    const SharedSums sums = shared_sums(sought, row);
    std::tie(scan.similar[i], scan.opposite[i]) =
        compare(options_.measure, sought, row, sums, size);
    scan.shared[i] = sums.count;
  }
  return scan;
}

Chances SearchIndex::test(RecordBytes query, const Indices& columns, RecordBytes matches) {
  if (!shuffle_) shuffle_.emplace(options_.pathways, balancer_, options_.seed);
  Records query_walker = walk(query, columns);
  const Row sought = next_fingerprint(query_walker);
  std::vector<Chance> tests;
  for (Records walker = walk(matches, options_.columns); !walker.done();)
    tests.push_back(shuffle_->test(sought, next_fingerprint(walker)));

  const auto gather = [&](double Chance::* field) {
    Vector values(tests.size());
    std::ranges::transform(tests, values.begin(), field);
    return values;
  };
  return {.correlation = gather(&Chance::correlation),
          .p = gather(&Chance::p),
          .bound = gather(&Chance::bound)};
}

Ranking rank_scores(const Vector& scores, const Vector& rivals, int most) {
  require(scores.size() == rivals.size(), "Each score needs a rival.");
  Ranking ranking;
  Indices& best = ranking.best;
  std::vector<double> defined;
  for (int i = 0; i < scores.size(); ++i) {
    if (!std::isnan(scores[i])) defined.push_back(scores[i]);
    if (scores[i] > rivals[i]) best.push_back(i);
  }
  const Index kept = std::clamp<Index>(most, 0, std::ssize(best));
  std::ranges::partial_sort(best, best.begin() + kept, {},
                            [&](int i) { return std::pair(-scores[i], i); });
  best.resize(kept);

  ranking.z = Vector::Constant(kept, missing);
  if (std::ssize(defined) < fewest_for_z) return ranking;
  const Eigen::ArrayXd all = Eigen::ArrayXd::Map(defined.data(), std::ssize(defined));
  const double mean = all.mean();
  const double sd = std::sqrt((all - mean).square().sum() / static_cast<double>(all.size() - 1));
  if (sd > 1e-12) ranking.z = (scores(best).array() - mean) / sd;
  return ranking;
}

Balance balance_of(RecordBytes records, const Indices& columns, int width) {
  std::vector<Profile> profiles;
  for (Records walker(records, columns, width); !walker.done();)
    profiles.push_back(walker.next(Layer::fingerprint));
  Matrix fingerprints(profiles.size(), width);
  for (Index i = 0; i < fingerprints.rows(); ++i) fingerprints.row(i) = profiles[i].cast<double>();
  return learn_balance(std::move(fingerprints));
}

}  // namespace eigenpath
