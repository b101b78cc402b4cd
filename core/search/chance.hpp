#pragma once

#include "core/search/balance.hpp"
#include "core/search/rows.hpp"

namespace eigenpath::search {

struct Chance {
  double correlation = missing;
  double p = missing;      ///< Two-sided.
  double bound = missing;  ///< The size of correlation that chance exceeds one time in twenty.
};

/// The null that a query's ratios are assigned to genes at random.
///
/// Pathways that share genes move together even then, so there are fewer independent values than
/// pathways. Simulated fingerprints give the variance v of the correlation with one match, and
/// 1/v - 1 degrees of freedom for a t test of it (after Clifford, Richardson and Hémon 1989).
class GeneShuffle {
 public:
  /// `pathways` lists each pathway's genes, numbered from 0.
  GeneShuffle(const GeneSets& pathways, Balancer& balancer, std::uint32_t seed);

  /// Both rows are fingerprints, balanced and scaled.
  [[nodiscard]] Chance test(RowView query, Row match) const;

 private:
  std::vector<Row> draws_;
};

}  // namespace eigenpath::search
