#pragma once

#include <vector>

namespace eigenpath {

/// The one-sided exact test of a 2 x 2 table with at most `most` items.
class Hypergeometric {
 public:
  explicit Hypergeometric(int most);

  /// The natural log of P(X >= `hits`), where X counts the marked among `drawn` of `all` items.
  /// It never underflows, and is within about 1e-10 of the exact log.
  [[nodiscard]] double log_tail(int hits, int marked, int drawn, int all) const;

 private:
  [[nodiscard]] double log_choose(int n, int k) const;

  std::vector<double> log_factorials_;
};

}  // namespace eigenpath
