#pragma once

#include <cstdint>

#include "core/matrix.hpp"

namespace eigenpath {

/// What recognising the scale needs to know of some rows. Missing values are not counted.
struct Survey {
  double minimum = std::numeric_limits<double>::infinity();
  double maximum = -std::numeric_limits<double>::infinity();
  double zeros = 0;
  double negatives = 0;
  double whole = 0;  ///< Non-zero integers.
  double above_hundred = 0;
  Vector present;    ///< For each sample.
  Vector below_one;  ///< For each sample. A 1, as in a ratio's reference sample, counts as half.
  Vector sums;       ///< For each sample.
};

/// Surveys the chosen `columns` of genes-by-samples `values`.
Survey survey_values(const MatrixView& values, const Indices& columns);

enum class Scale : std::uint8_t {
  logs,
  log_ratios,
  ratios,       ///< Plain ratios, centred near 1.
  linear,       ///< Intensities or FPKM.
  per_million,  ///< TPM or CPM.
  counts,       ///< Whole, or the fractional estimates of Salmon and RSEM.
  unclear,
};

struct ScaleReport {
  Scale scale = Scale::unclear;
  Survey total;
  /// Samples whose level is nothing like the rest: failed libraries, or columns such as a fold
  /// change that are no samples at all.
  Indices odd;
};

/// Recognises the scale from the surveys of a matrix's parts. Linear values are told from logs by
/// a maximum above 50: in sequencing data so many genes are silent that GEO2R's quantiles miss
/// them. Whole numbers that could be counts or intensities are counts, because normalising
/// intensities does little harm and leaving counts unnormalised does much.
ScaleReport recognise_scale(const std::vector<Survey>& parts);

}  // namespace eigenpath
