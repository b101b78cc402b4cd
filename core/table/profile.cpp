#include "core/table/profile.hpp"

#include <algorithm>
#include <cmath>

namespace eigenpath {

Profile extend_profile(Profile profile, const MatrixView& rows) {
  if (profile.sums.size() == 0) profile.sums.setZero(rows.cols());
  require(profile.sums.size() == rows.cols(), "The rows differ in length.");
  for (Index i = 0; i < rows.rows(); ++i) {
    for (Index j = 0; j < rows.cols(); ++j) {
      const double value = rows(i, j);
      if (std::isnan(value)) continue;
      profile.sums[j] += value;
      profile.maximum = std::max(profile.maximum, value);
      profile.counts = profile.counts && value >= 0 && value == std::floor(value);
    }
  }
  return profile;
}

}  // namespace eigenpath
