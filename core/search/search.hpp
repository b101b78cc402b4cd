#pragma once

#include <optional>

#include "core/search/chance.hpp"

namespace eigenpath::search {

enum class Measure : std::uint8_t {
  combined,     ///< Three parts `balanced` to one of Pearson's r of scaled PEF, or of 0 if it has
                ///< none.
  balanced,     ///< Pearson's r of balanced fingerprints.
  fingerprint,  ///< Pearson's r of raw fingerprints.
  pef,          ///< Pearson's r of PEF.
  jaccard,      ///< Calls that agree, over pathways that either calls.
  euclidean,    ///< 1 / (1 + d), d the distance of the calls, scaled up to all the query's.
};

struct SearchOptions {
  Measure measure = Measure::balanced;
  /// The genes of each pathway of the search.
  GeneSets pathways;
  /// For each pathway of the library, its place among those, or -1.
  Indices columns;
  /// Empty but for the combined and balanced measures.
  Balance balance;
  std::uint32_t seed = 1;
};

/// One value for each signature; a similarity is NaN where the measure is undefined.
struct Scan {
  Vector similar;
  Vector opposite;  ///< The similarity to the negated query.
  Indices shared;   ///< How many pathways both have.
};

/// One value for each match, as in `Chance`.
struct Chances {
  Vector correlation;
  Vector p;
  Vector bound;
};

using RecordBytes = std::span<const std::uint8_t>;

/// A run of a library's signatures, ready to be compared with queries. Each comparison is over the
/// pathways that both have. A query is one record, with the `columns` of its own library.
class SearchIndex {
 public:
  SearchIndex(SearchOptions options, int signatures);

  void add(RecordBytes records);

  Scan scan(RecordBytes query, const Indices& columns);

  /// The correlation of the query's raw fingerprint with that of each of `matches`.
  [[nodiscard]] Vector correlate_raw(RecordBytes query, const Indices& columns,
                                     RecordBytes matches) const;

  /// Tests the fingerprints of the query and of each of `matches`, whatever the measure.
  Chances test(RecordBytes query, const Indices& columns, RecordBytes matches);

 private:
  [[nodiscard]] Records walk(RecordBytes bytes, const Indices& columns) const {
    return {bytes, columns, options_.pathways.size()};
  }
  [[nodiscard]] Records only(RecordBytes bytes, const Indices& columns) const;
  [[nodiscard]] Profile pef_of(const Records& record) const;
  Row fingerprint_of(const Records& record);
  Row row_of(const Records& record);

  SearchOptions options_;
  Balancer balancer_;
  std::vector<std::int16_t> rows_;
  std::vector<std::vector<Mark>> marks_;  ///< Each row's PEF, for the combined measure.
  std::optional<GeneShuffle> shuffle_;
};

struct Ranking {
  Indices best;  ///< Highest first; ties go to the earlier.
  Vector z;      ///< Their standard deviations above the mean of all scores; NaN among too few.
};

/// The `most` highest of those `scores` that exceed their `rivals`. NaN takes no part.
Ranking rank_scores(const Vector& scores, const Vector& rivals, int most);

/// Learns from these records.
Balance balance_of(RecordBytes records, const Indices& columns, int width);

}  // namespace eigenpath::search
