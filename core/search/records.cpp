#include "core/search/records.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace eigenpath::search {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr float fingerprint_step = 1.0F / 128;
constexpr std::size_t mark_bytes = 7;
constexpr const char* damaged = "A signature of the library is damaged.";

template <typename T>
T load(const std::uint8_t* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

}  // namespace

std::span<const std::uint8_t> Records::take(std::size_t count) {
  require(count <= rest_.size(), damaged);
  const auto taken = rest_.first(count);
  rest_ = rest_.subspan(count);
  return taken;
}

void Records::read_bitmap() {
  const auto bitmap = take((columns_.size() + 7) / 8);
  // The signatures of one study mostly test the same pathways.
  if (std::ranges::equal(bitmap, bitmap_)) return;
  bitmap_ = bitmap;
  tested_.clear();
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    if (((bitmap[i / 8] >> (i % 8)) & 1U) == 0) continue;
    require(columns_[i] < width_, damaged);
    tested_.push_back(columns_[i]);
  }
}

bool Records::next() {
  if (rest_.empty()) return false;
  read_bitmap();
  const auto size = load<std::uint32_t>(take(sizeof(std::uint32_t)).data());
  require(size >= 2 * tested_.size(), damaged);
  fingerprint_ = take(2 * tested_.size());
  marks_ = take(size - fingerprint_.size());
  return true;
}

Profile Records::read(Layer layer) const {
  Profile profile = Profile::Constant(width_, static_cast<float>(missing));
  const float step = layer == Layer::fingerprint ? fingerprint_step : 0;
  for (std::size_t i = 0; i < tested_.size(); ++i) {
    if (tested_[i] < 0) continue;
    profile[tested_[i]] = step * static_cast<float>(load<std::int16_t>(&fingerprint_[2 * i]));
  }
  if (layer == Layer::fingerprint) return profile;

  for (std::size_t at = 0; at + mark_bytes <= marks_.size(); at += mark_bytes) {
    const auto i = load<std::uint16_t>(&marks_[at]);
    require(i < tested_.size(), damaged);
    if (tested_[i] < 0) continue;
    profile[tested_[i]] = layer == Layer::pef
                              ? load<float>(&marks_[at + 2])
                              : static_cast<float>(load<std::int8_t>(&marks_[at + 6]));
  }
  return profile;
}

}  // namespace eigenpath::search
