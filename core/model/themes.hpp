#pragma once

#include "core/matrix.hpp"

namespace eigenpath {

/// Groups sets that share most of their genes, and returns the set that leads each one's theme.
///
/// `sets` come strongest first, with no gene twice in a set. Each joins the leader of its own
/// `kind` that it is most like, the stronger on a tie, or else leads a new theme. So every member
/// is like its leader, and no chain of neighbours joins unrelated sets.
///
/// Two sets are alike when they share over half of the smaller one and a tenth of the larger;
/// without the second, a vast set would swallow all that it contains. The likest has the highest
/// shared / sqrt(size * size).
Indices find_themes(const GeneSets& sets, const Indices& kinds, int genes);

}  // namespace eigenpath
