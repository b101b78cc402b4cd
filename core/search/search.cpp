#include "core/search/search.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace eigenpath::search {
namespace {

constexpr Index fewest_for_z = 20;
/// Balanced fingerprints tell near neighbours apart, and PEF carries better between experiments.
constexpr double pef_share = 0.25;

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
  require(0 < width && std::in_range<std::uint16_t>(width), "A search takes 1 to 65,535 pathways.");
  const Balance& balance = options_.balance;
  require(balance.scales.size() == 0 ||
              (balance.scales.size() == width && balance.pef_scales.size() == width &&
               balance.loadings.cols() == width),
          "The balance was learnt from other pathways.");
  require_addressable(signatures, static_cast<std::int64_t>(padded(width) / 4));
  rows_.reserve(signatures * padded(width));
}

Records SearchIndex::only(RecordBytes bytes, const Indices& columns) const {
  Records record = walk(bytes, columns);
  require(record.next(), "The query is missing.");
  return record;
}

Profile SearchIndex::pef_of(const Records& record) const {
  Profile pef = record.read(Layer::pef);
  const Vector& scales = options_.balance.pef_scales;
  if (scales.size() > 0) pef.array() *= scales.array().cast<float>();
  return pef;
}

Row SearchIndex::fingerprint_of(const Records& record) {
  Profile fingerprint = record.read(Layer::fingerprint);
  balancer_.apply(fingerprint);
  return scaled_row(fingerprint);
}

Row SearchIndex::row_of(const Records& record) {
  switch (options_.measure) {
    case Measure::pef:
      return scaled_row(record.read(Layer::pef));
    case Measure::jaccard:
    case Measure::euclidean:
      return ternary_row(record.read(Layer::sbef));
    default:
      return fingerprint_of(record);
  }
}

void SearchIndex::add(RecordBytes records) {
  for (Records record = walk(records, options_.columns); record.next();) {
    const Row row = row_of(record);
    rows_.insert(rows_.end(), row.begin(), row.end());
    if (options_.measure == Measure::combined) marks_.push_back(scaled_marks(pef_of(record)));
  }
}

Scan SearchIndex::scan(RecordBytes query, const Indices& columns) {
  const Records record = only(query, columns);
  const Row sought = row_of(record);
  const SparseQuery pef(pef_of(record));
  const double size = shared_sums(sought, sought).count;
  const auto count = static_cast<Index>(rows_.size() / sought.size());
  Scan scan{.similar = Vector(count), .opposite = Vector(count), .shared = Indices(count)};
  for (Index i = 0; i < count; ++i) {
    const RowView row = RowView(rows_).subspan(i * sought.size(), sought.size());
    const SharedSums sums = shared_sums(sought, row);
    auto [similar, opposite] = compare(options_.measure, sought, row, sums, size);
    if (options_.measure == Measure::combined) {
      const double r = pef.correlation(marks_[i], row, sums.count);
      similar = ((1 - pef_share) * similar) + (std::isnan(r) ? 0 : pef_share * r);
      opposite = -similar;
    }
    scan.similar[i] = similar;
    scan.opposite[i] = opposite;
    scan.shared[i] = sums.count;
  }
  return scan;
}

Vector SearchIndex::correlate_raw(RecordBytes query, const Indices& columns,
                                  RecordBytes matches) const {
  const Row sought = scaled_row(only(query, columns).read(Layer::fingerprint));
  std::vector<double> all;
  for (Records match = walk(matches, options_.columns); match.next();)
    all.push_back(shared_sums(sought, scaled_row(match.read(Layer::fingerprint))).correlation());
  return Vector::Map(all.data(), std::ssize(all));
}

Chances SearchIndex::test(RecordBytes query, const Indices& columns, RecordBytes matches) {
  const auto& shuffle =
      shuffle_ ? *shuffle_ : shuffle_.emplace(options_.pathways, balancer_, options_.seed);
  const Row sought = fingerprint_of(only(query, columns));
  std::vector<Chance> tests;
  for (Records match = walk(matches, options_.columns); match.next();)
    tests.push_back(shuffle.test(sought, fingerprint_of(match)));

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
  Index count = 0;
  for (Records record(records, columns, width); record.next();) ++count;
  const auto matrix_of = [&](Layer layer) {
    Matrix values(count, width);
    Records record(records, columns, width);
    for (Index i = 0; record.next(); ++i) values.row(i) = record.read(layer).cast<double>();
    return values;
  };
  return learn_balance(matrix_of(Layer::fingerprint), matrix_of(Layer::pef));
}

}  // namespace eigenpath::search
