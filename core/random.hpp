#pragma once

#include <cstdint>
#include <span>
#include <utility>

namespace eigenpath {

/// SplitMix64 (Steele, Lea and Flood 2014), with our own bounded draw and shuffle: the standard
/// library's differ between platforms.
class Random {
 public:
  /// Each work item has its own stream, so a result does not depend on who computes it.
  Random(std::uint32_t seed, std::uint32_t stream, std::uint32_t item)
      : state_(mix(mix((std::uint64_t{seed} << 32U) | stream) + item)) {}

  std::uint64_t next() { return mix(state_ += 0x9e3779b97f4a7c15U); }

  /// Uniform on [0, 1).
  double uniform() { return static_cast<double>(next() >> 11U) * 0x1p-53; }

  /// Uniform on [0, bound), without bias (Lemire 2019).
  std::uint32_t below(std::uint32_t bound) {
    for (;;) {
      const std::uint64_t product = (next() >> 32U) * bound;
      const auto low = static_cast<std::uint32_t>(product);
      if (low >= bound || low >= (0U - bound) % bound) return product >> 32U;
    }
  }

  template <typename T>
  void shuffle(std::span<T> items) {
    for (auto size = static_cast<std::uint32_t>(items.size()); size > 1; --size) {
      std::swap(items[size - 1], items[below(size)]);
    }
  }

 private:
  static std::uint64_t mix(std::uint64_t z) {
    z = (z ^ (z >> 30U)) * 0xbf58476d1ce4e5b9U;
    z = (z ^ (z >> 27U)) * 0x94d049bb133111ebU;
    return z ^ (z >> 31U);
  }

  std::uint64_t state_;
};

}  // namespace eigenpath
