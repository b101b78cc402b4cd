#pragma once

#include "core/cluster/linkage.hpp"

namespace eigenpath {

/// The items below `cluster`, left child first, as R's `hclust` orders them.
Indices leaves_of(std::span<const Merge> merges, int cluster);

/// The leaf order with the least summed distance between neighbours (Bar-Joseph et al. 2001), to
/// single precision. The lowest items win ties, and the lower of the two ends comes first.
///
/// Time is cubic, so only branches of up to `most_leaves` are solved exactly. Above them, each
/// merge turns its two children so that their nearest ends meet.
Indices order_optimally(std::span<const Merge> merges, const Triangle& distances, int most_leaves);

}  // namespace eigenpath
