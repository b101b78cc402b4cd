#include "core/cluster/linkage.hpp"

#include <cmath>
#include <numeric>

namespace eigenpath {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr int unknown = -1;

using Chunk = Eigen::Array<double, 16, 1>;

/// The first of the smallest values.
int first_smallest(const double* values, int count) {
  double smallest = infinity;
  int from = 0;
  int done = 0;
  for (; done + Chunk::SizeAtCompileTime <= count; done += Chunk::SizeAtCompileTime) {
    const double least = Chunk::Map(values + done).minCoeff();
    from = least < smallest ? done : from;
    smallest = least < smallest ? least : smallest;
  }
  for (; done < count; ++done) {
    from = values[done] < smallest ? done : from;
    smallest = values[done] < smallest ? values[done] : smallest;
  }
  while (values[from] > smallest) ++from;
  return from;
}

/// Numbers whose smallest is quick to find, because each chunk's smallest is kept.
class Minima {
 public:
  explicit Minima(int count)
      : chunks_((count / width) + 1, infinity), values_(width * chunks_.size(), infinity) {}

  double operator[](int index) const { return values_[index]; }

  void set(int index, double value) {
    values_[index] = value;
    chunks_[index / width] = Chunk::Map(&values_[index - (index % width)]).minCoeff();
  }

  [[nodiscard]] int first() const {
    const int chunk = first_smallest(chunks_.data(), static_cast<int>(chunks_.size()));
    int index = width * chunk;
    while (values_[index] > chunks_[chunk]) ++index;
    return index;
  }

 private:
  static constexpr int width = Chunk::SizeAtCompileTime;
  std::vector<double> chunks_;
  std::vector<double> values_;
};

/// Murtagh's algorithm. Each active slot holds a cluster, and remembers its nearest later slot.
template <Linkage Method>
class Slots {
 public:
  Slots(Triangle& distances, const LinkageOptions& options)
      : values_(distances.values().data()),
        count_(distances.items()),
        error_(options.error),
        lazy_(!options.ties_as_hclust),
        active_(count_),
        offsets_(count_),
        nearest_(count_),
        least_(count_),
        sizes_(count_, 1) {
    std::iota(active_.begin(), active_.end(), 0);
    clusters_ = active_;
    for (const int slot : active_) {
      offsets_[slot] = Triangle::offset(count_, slot);
      rescan(slot);
    }
  }

  Agglomeration run() {
    while (active_.size() > 1) {
      const int i = least_.first();
      if (nearest_[i] == unknown) {
        rescan(i);
      } else {
        join(i, nearest_[i], least_[i]);
      }
    }
    return std::move(result_);
  }

 private:
  struct Pair {
    double size_i;
    double size_j;
    double height;
    double doubt;  ///< Another distance up to this might really be the smaller.
  };

  void rescan(int slot) {
    if (slot + 1 == count_) return;
    const double* row = values_ + offsets_[slot] + slot + 1;
    const int k = first_smallest(row, count_ - slot - 1);
    nearest_[slot] = slot + 1 + k;
    least_.set(slot, row[k]);
  }

  /// A slot's old distance is still a lower bound, so its rescan can wait until that is the least.
  void forget(int slot) {
    nearest_[slot] = unknown;
    if (!lazy_) rescan(slot);
  }

  /// Lance and Williams's formulas, in the very form that R evaluates.
  double combine(const Pair& pair, int k, double to_i, double to_j) {
    if (std::min(to_i, to_j) <= pair.doubt) [[unlikely]]
      result_.doubtful.push_back(clusters_[k]);
    if constexpr (Method == Linkage::average) {
      return ((pair.size_i * to_i) + (pair.size_j * to_j)) / (pair.size_i + pair.size_j);
    } else if constexpr (Method == Linkage::ward) {
      const double size = sizes_[k];
      return (((pair.size_i + size) * to_i) + ((pair.size_j + size) * to_j) -
              (size * pair.height)) /
             (pair.size_i + pair.size_j + size);
    } else {
      return Method == Linkage::single ? std::min(to_i, to_j) : std::max(to_i, to_j);
    }
  }

  [[nodiscard]] double doubt(double height, double size) const {
    if (error_ == 0) return -infinity;
    // Ward's distance is a difference of sums of squares, each at most 2 * size times as large.
    const double slack = Method == Linkage::ward ? 2 * error_ * (1 + (4 * size)) : error_;
    return slack < 1 ? height * (1 + slack) / (1 - slack) : infinity;
  }

  void join(int i, int j, double height) {
    const Pair pair{.size_i = sizes_[i],
                    .size_j = sizes_[j],
                    .height = height,
                    .doubt = doubt(height, std::max(sizes_[i], sizes_[j]))};
    const std::size_t doubts = result_.doubtful.size();
    double* const row_i = values_ + offsets_[i];
    const double* const row_j = values_ + offsets_[j];
    row_i[j] = infinity;
    least_.set(j, infinity);

    auto slot = active_.begin();
    for (; *slot < i; ++slot) {
      const int k = *slot;
      double* const row = values_ + offsets_[k];
      row[i] = combine(pair, k, row[i], row[j]);
      row[j] = infinity;
      if (row[i] < least_[k]) {
        least_.set(k, row[i]);
        nearest_[k] = i;
      } else if (nearest_[k] == i || nearest_[k] == j) {
        forget(k);
      }
    }
    for (++slot; *slot < j; ++slot) {
      const int k = *slot;
      double& to_j = values_[offsets_[k] + j];
      row_i[k] = combine(pair, k, row_i[k], to_j);
      to_j = infinity;
      if (nearest_[k] == j) forget(k);
    }
    slot = active_.erase(slot);
    for (const int k : std::span(slot, active_.end()))
      row_i[k] = combine(pair, k, row_i[k], row_j[k]);
    rescan(i);

    const auto [left, right] = std::minmax({clusters_[i], clusters_[j]});
    if (result_.doubtful.size() > doubts)
      result_.doubtful.insert(result_.doubtful.end(), {left, right});
    clusters_[i] = count_ + static_cast<int>(result_.merges.size());
    sizes_[i] += sizes_[j];
    result_.merges.push_back({.left = left,
                              .right = right,
                              .height = Method == Linkage::ward ? std::sqrt(height) : height});
  }

  double* values_;
  int count_;
  double error_;
  bool lazy_;
  Indices active_;
  Indices offsets_;
  Indices clusters_;
  Indices nearest_;
  Minima least_;
  std::vector<double> sizes_;
  Agglomeration result_;
};

}  // namespace

Agglomeration agglomerate(Triangle& distances, const LinkageOptions& options) {
  switch (options.linkage) {
    case Linkage::average:
      return Slots<Linkage::average>(distances, options).run();
    case Linkage::complete:
      return Slots<Linkage::complete>(distances, options).run();
    case Linkage::single:
      return Slots<Linkage::single>(distances, options).run();
    case Linkage::ward:
      break;
  }
  distances.values() = distances.values().square();
  return Slots<Linkage::ward>(distances, options).run();
}

}  // namespace eigenpath
