#include "core/infer/cloud.hpp"

#include <Eigen/Eigenvalues>

namespace eigenpath {
namespace {

using Points = Eigen::Matrix<double, Eigen::Dynamic, 2>;

Point to_point(const Eigen::RowVector2d& at) { return {.x = at[0], .y = at[1]}; }

Cloud describe(const Points& points, const Eigen::RowVector2d& scale) {
  if (points.rows() == 0) {
    const Point nowhere{.x = missing, .y = missing};
    return {.mean = nowhere, .from = nowhere, .to = nowhere};
  }
  const Eigen::RowVector2d mean = points.colwise().mean();
  const Points scaled = (points.rowwise() - mean) * scale.cwiseInverse().asDiagonal();
  Eigen::SelfAdjointEigenSolver<Eigen::Matrix2d> solver;
  solver.computeDirect(scaled.transpose().lazyProduct(scaled));
  const Eigen::Vector2d axis = solver.eigenvectors().col(1);
  const Vector along = scaled * axis;
  const Eigen::RowVector2d step = axis.transpose().cwiseProduct(scale);
  return {.mean = to_point(mean),
          .from = to_point(mean + along.minCoeff() * step),
          .to = to_point(mean + along.maxCoeff() * step)};
}

}  // namespace

std::vector<Cloud> describe_clouds(const Vector& x, const Vector& y, const Indices& groups) {
  require(x.size() == y.size() && x.size() == std::ssize(groups),
          "Each point needs x, y and a group.");
  Points points(x.size(), 2);
  points << x, y;
  Indices shown;
  std::vector<Indices> members;
  for (int i = 0; i < x.size(); ++i) {
    if (groups[i] < 0) continue;
    if (groups[i] >= std::ssize(members)) members.resize(groups[i] + 1);
    members[groups[i]].push_back(i);
    shown.push_back(i);
  }
  if (shown.empty()) return {};

  const Points all = points(shown, Eigen::placeholders::all);
  Eigen::RowVector2d scale = (all.rowwise() - all.colwise().mean()).colwise().norm();
  scale = (scale.array() > 0).select(scale, 1);

  std::vector<Cloud> clouds;
  clouds.reserve(members.size());
  for (const Indices& group : members) {
    clouds.push_back(describe(points(group, Eigen::placeholders::all), scale));
  }
  return clouds;
}

}  // namespace eigenpath
