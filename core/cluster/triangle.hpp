#pragma once

#include <algorithm>

#include "core/matrix.hpp"

namespace eigenpath {

/// One number for each pair of items, in the order of R's `dist`.
class Triangle {
 public:
  Triangle() = default;
  explicit Triangle(int items) { resize(items); }

  /// Leaves the values unset, and keeps the memory if the size is the same.
  void resize(int items) {
    require_addressable(items, (items + 1) / 2);
    items_ = items;
    values_.resize(items * (items - 1) / 2);
  }

  [[nodiscard]] int items() const { return items_; }
  [[nodiscard]] Eigen::ArrayXd& values() { return values_; }
  [[nodiscard]] const Eigen::ArrayXd& values() const { return values_; }

  /// The pair `i < j` of `items` is at `offset(items, i) + j`.
  [[nodiscard]] static int offset(int items, int i) { return (i * ((2 * items) - i - 3) / 2) - 1; }

  /// The pairs of `i` with every later item.
  [[nodiscard]] auto row(int i) {
    return values_.segment(offset(items_, i) + i + 1, items_ - i - 1);
  }

  /// Two different items, in either order.
  [[nodiscard]] double& operator()(int i, int j) { return values_[position(i, j)]; }
  [[nodiscard]] double operator()(int i, int j) const { return values_[position(i, j)]; }

  /// Item `i` of `result` becomes item `items[i]` of this triangle.
  void gather(std::span<const int> items, Triangle& result) const {
    result.resize(static_cast<int>(items.size()));
    const std::span gathered(result.values_.data(), result.values_.size());
    std::size_t next = 0;
    for (int i = 0; i < result.items_; ++i) {
      const int first = items[i];
      for (const int second : items.subspan(i + 1)) gathered[next++] = (*this)(first, second);
    }
  }

 private:
  [[nodiscard]] int position(int i, int j) const {
    const int low = i < j ? i : j;
    return offset(items_, low) + (i + j - low);
  }

  int items_ = 0;
  Eigen::ArrayXd values_;
};

}  // namespace eigenpath
