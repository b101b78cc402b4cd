#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <limits>
#include <span>
#include <stdexcept>
#include <vector>

namespace eigenpath {

using Eigen::Index;
using Indices = std::vector<int>;

/// Genes or sets by samples. A missing value is NaN.
using Matrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using MatrixView = Eigen::Ref<const Matrix>;
using Vector = Eigen::VectorXd;
using VectorView = Eigen::Ref<const Vector>;

inline constexpr double missing = std::numeric_limits<double>::quiet_NaN();

/// Input that a function cannot work on. The message is fit to show.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline void require(bool condition, const char* message) {
  if (!condition) throw InputError(message);
}

/// The half-open share of a job's sets, samples or draws that one call takes.
struct Range {
  int begin = 0;
  int end = 0;

  [[nodiscard]] int size() const { return end - begin; }
  [[nodiscard]] bool within(Index count) const {
    return 0 <= begin && begin <= end && end <= count;
  }
};

/// Throws unless a matrix of this shape can be indexed with 32 bits of bytes, as in the browser.
inline void require_addressable(std::int64_t rows, std::int64_t columns) {
  constexpr std::int64_t most_cells = std::numeric_limits<std::int32_t>::max() / sizeof(double);
  require(
      rows >= 0 && columns >= 0 && (columns == 0 || rows <= most_cells / columns),
      "The matrix is larger than the 2 GB that one worker can hold. Use fewer samples or sets.");
}

/// Set `i` holds the matrix rows `members[starts[i]]` up to `members[starts[i + 1]]`.
struct GeneSets {
  Indices starts{0};
  Indices members;

  [[nodiscard]] int size() const { return static_cast<int>(starts.size()) - 1; }
  [[nodiscard]] std::span<const int> operator[](int set) const {
    return std::span(members).subspan(starts[set], starts[set + 1] - starts[set]);
  }

  /// Throws unless every set is non-empty and within a matrix of `genes` rows.
  void validate(Index genes) const {
    require(!starts.empty() && starts.front() == 0 && starts.back() == std::ssize(members),
            "The sets' offsets do not cover their members.");
    for (int set = 0; set < size(); ++set)
      require(starts[set] < starts[set + 1], "A set is empty.");
    for (const int gene : members)
      require(0 <= gene && gene < genes, "A set names an unknown row.");
  }
};

}  // namespace eigenpath
