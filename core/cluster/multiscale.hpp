#pragma once

#include "core/matrix.hpp"

namespace eigenpath {

/// pvclust's sample sizes: the distinct ones from 0.5 to 1.4 times `features`, in tenths.
Indices multiscale_sizes(int features);

struct MultiscaleFit {
  Vector au;  ///< The approximately unbiased value.
  Vector bp;  ///< The bootstrap probability, from the same fit.
};

/// pvclust's fit (Suzuki and Shimodaira 2006) for each node. `shares` is scales by nodes, and holds
/// the share of replicates that recovered the node; `scales` are sample sizes over the original's.
/// A node that is uncertain at fewer than three scales gets 0 or 1.
MultiscaleFit fit_multiscale(const MatrixView& shares, const VectorView& scales);

}  // namespace eigenpath
