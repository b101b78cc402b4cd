#include "core/infer/confounding.hpp"

#include <algorithm>
#include <cmath>

#include "core/infer/distributions.hpp"

namespace eigenpath {

Confounding measure_confounding(const Design& design, const MatrixView& terms) {
  const Units units(design);
  const Regression whole = units.regress();
  const Matrix collapsed = units.collapse(terms);
  Indices known;
  for (int unit = 0; unit < units.size(); ++unit) {
    if (collapsed.col(unit).allFinite()) known.push_back(unit);
  }
  if (known.empty() || whole.tested().size() == 0) return {};

  std::vector<Vector> nuisance;
  std::vector<Vector> tested;
  for (int i = 0; i < whole.tested().end; ++i)
    (i < whole.nuisance().end ? nuisance : tested).emplace_back(whole.terms()[i](known));
  const Regression without(nuisance, tested);
  for (const auto& term : collapsed.rowwise()) nuisance.emplace_back(term(known));
  const Regression with(nuisance, tested);

  Confounding result{.complete = with.tested().size() < without.tested().size(),
                     .terms = with.nuisance().size() - without.nuisance().size(),
                     .degrees = with.degrees()};
  const int shared = std::min(result.terms, without.tested().size());
  if (shared == 0) return result;
  double trace = 0;
  for (int i = without.nuisance().end; i < with.nuisance().end; ++i)
    trace += without.project(with.basis()[i]).squaredNorm();
  const double degrees = result.terms * without.tested().size();
  const auto free = static_cast<double>(std::ssize(known) - without.nuisance().size());
  result.share = trace / shared;
  result.p = f_tail(free * trace / degrees, degrees, HUGE_VAL);
  return result;
}

}  // namespace eigenpath
