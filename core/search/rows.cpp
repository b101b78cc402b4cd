#include "core/search/rows.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace eigenpath::search {
namespace {

/// Leaves room for what rounding adds to the length.
constexpr float row_length = 32000;

Row rounded(const Profile& profile, float centre, float scale) {
  Row row(padded(profile.size()), gap);
  std::ranges::transform(profile, row.begin(), [=](float value) {
    return std::isnan(value) ? gap : static_cast<std::int16_t>(std::rint((value - centre) * scale));
  });
  return row;
}

}  // namespace

Row scaled_row(const Profile& profile) {
  double count = 0;
  double sum = 0;
  for (const float value : profile) {
    if (std::isnan(value)) continue;
    ++count;
    sum += value;
  }
  const auto centre = static_cast<float>(sum / std::max(count, 1.0));
  double squares = 0;
  for (const float value : profile) {
    const double deviation = value - centre;
    if (!std::isnan(value)) squares += deviation * deviation;
  }
  const bool varies = squares > 1e-30;
  return rounded(profile, centre, varies ? static_cast<float>(row_length / std::sqrt(squares)) : 0);
}

Row ternary_row(const Profile& profile) { return rounded(profile, 0, 1); }

std::vector<Mark> scaled_marks(const Profile& profile) {
  double squares = 0;
  for (const double value : profile) squares += std::isnan(value) ? 0 : value * value;
  std::vector<Mark> marks;
  if (squares == 0) return marks;
  const double scale = row_length / std::sqrt(squares);
  for (Index i = 0; i < profile.size(); ++i) {
    const double value = std::rint(profile[i] * scale);
    if (std::abs(value) >= 1)
      marks.push_back(
          {.pathway = static_cast<std::uint16_t>(i), .value = static_cast<std::int16_t>(value)});
  }
  marks.shrink_to_fit();
  return marks;
}

SparseQuery::SparseQuery(const Profile& profile)
    : marks_(scaled_marks(profile)), row_(rounded(profile, 0, 0)) {
  for (const auto [pathway, value] : marks_) row_[pathway] = value;
  own_ = shared_sums(row_, row_);
}

double SparseQuery::correlation(Marks marks, RowView gaps, int shared) const {
  SharedSums sums{.count = shared, .x = own_.x, .xx = own_.xx};
  if (shared < own_.count) {
    for (const auto [pathway, x] : marks_) {
      if (gaps[pathway] != gap) continue;
      sums.x -= x;
      sums.xx -= x * x;
    }
  }
  for (const auto [pathway, y] : marks) {
    const std::int16_t x = row_[pathway];
    if (x == gap) continue;
    sums.y += y;
    sums.yy += y * y;
    sums.xy += x * y;
  }
  return sums.correlation();
}

double SharedSums::correlation() const {
  const auto spread = [n = std::int64_t{count}](std::int64_t ab, std::int64_t a, std::int64_t b) {
    return static_cast<double>((n * ab) - (a * b));
  };
  const double product = spread(xx, x, x) * spread(yy, y, y);
  return product > 0 ? std::clamp(spread(xy, x, y) / std::sqrt(product), -1.0, 1.0) : missing;
}

#ifdef __SSE2__

// Compilers do not find the paired multiply-add, which is several times faster, by themselves.
SharedSums shared_sums(RowView x, RowView y) {
  const __m128i gaps = _mm_set1_epi16(gap);
  const __m128i ones = _mm_set1_epi16(1);
  const auto add = [](__m128i& sum, __m128i a, __m128i b) {
    sum = _mm_add_epi32(sum, _mm_madd_epi16(a, b));
  };
  __m128i lacking = _mm_setzero_si128();
  __m128i sx = lacking;
  __m128i sy = lacking;
  __m128i sxx = lacking;
  __m128i syy = lacking;
  __m128i sxy = lacking;
  for (std::size_t i = 0; i < x.size(); i += 8) {
    __m128i a = _mm_loadu_si128(reinterpret_cast<const __m128i*>(&x[i]));
    __m128i b = _mm_loadu_si128(reinterpret_cast<const __m128i*>(&y[i]));
    const __m128i either = _mm_cmpeq_epi16(_mm_min_epi16(a, b), gaps);
    a = _mm_andnot_si128(either, a);
    b = _mm_andnot_si128(either, b);
    add(lacking, either, either);
    add(sx, a, ones);
    add(sy, b, ones);
    add(sxx, a, a);
    add(syy, b, b);
    add(sxy, a, b);
  }
  const auto total = [](__m128i sum) {
    const auto lanes = std::bit_cast<std::array<std::int32_t, 4>>(sum);
    return lanes[0] + lanes[1] + lanes[2] + lanes[3];
  };
  return {.count = static_cast<std::int32_t>(x.size()) - total(lacking),
          .x = total(sx),
          .y = total(sy),
          .xx = total(sxx),
          .yy = total(syy),
          .xy = total(sxy)};
}

#else

SharedSums shared_sums(RowView x, RowView y) {
  SharedSums sums;
  for (std::size_t i = 0; i < x.size(); ++i) {
    if (x[i] == gap || y[i] == gap) continue;
    ++sums.count;
    sums.x += x[i];
    sums.y += y[i];
    sums.xx += x[i] * x[i];
    sums.yy += y[i] * y[i];
    sums.xy += x[i] * y[i];
  }
  return sums;
}

#endif

int called_in_both(RowView x, RowView y) {
  // A call is odd; zero and a gap are even.
  std::uint16_t count = 0;
  for (std::size_t i = 0; i < x.size(); ++i) count += x[i] & y[i] & 1;
  return count;
}

}  // namespace eigenpath::search
