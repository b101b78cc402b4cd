#include "core/enrich/significance.hpp"

#include <algorithm>
#include <cmath>

#include "core/infer/false_discovery.hpp"

namespace eigenpath {
namespace {

/// The least size that counts as reaching a score. Rounding must not exclude the identity.
double threshold_of(double score) {
  return std::abs(score) - (1e-10 * std::max(1.0, std::abs(score)));
}

double p_value(double extreme, double draws, const Resampling& plan) {
  const double observed = plan.exact ? 0 : 1;
  return (extreme + observed) / (draws + observed);
}

double normalise(double score, Index set, const NullBaseline& baseline) {
  return score / (score >= 0 ? baseline.up_means : baseline.down_means)[set];
}

/// Numbers in ascending order.
class Ladder {
 public:
  explicit Ladder(std::vector<double> values) : values_(std::move(values)) {
    std::erase_if(values_, [](double x) { return std::isnan(x); });
    std::ranges::sort(values_);
  }

  [[nodiscard]] int size() const { return static_cast<int>(values_.size()); }

  /// How many are at most `x`. It takes no branch on a comparison, which could not be predicted.
  [[nodiscard]] int up_to(double x) const {
    if (values_.empty()) return 0;
    int first = 0;
    for (int length = size(); length > 1; length -= length / 2) {
      first += values_[first + (length / 2) - 1] <= x ? length / 2 : 0;
    }
    return first + (values_[first] <= x ? 1 : 0);
  }

  /// How many reach the size of `score`.
  [[nodiscard]] int reaching(double score) const { return size() - up_to(threshold_of(score)); }

 private:
  std::vector<double> values_;
};

/// The thresholds of the observed NES. In `NullTally::shares` the positive ones come first.
struct Thresholds {
  Ladder up;
  Ladder down;
};

Ladder one_sign(const Vector& scores, bool up, double (*convert)(double)) {
  std::vector<double> values;
  for (const double x : scores) {
    if ((x >= 0) == up) values.push_back(convert(x));
  }
  return Ladder(values);
}

Thresholds thresholds_of(const NullBaseline& baseline) {
  return {.up = one_sign(baseline.nes, true, threshold_of),
          .down = one_sign(baseline.nes, false, threshold_of)};
}

class Tallier {
 public:
  Tallier(const NullBaseline& baseline, Index draws)
      : baseline_(&baseline),
        thresholds_(thresholds_of(baseline)),
        tally_{.shares = Vector::Zero(baseline.nes.size()),
               .highest = Vector(draws),
               .lowest = Vector(draws)} {}

  void add(const VectorView& scores) {
    require(scores.size() == tally_.shares.size(), "The null scores are for other sets.");
    ups_.clear();
    downs_.clear();
    double highest = missing;
    double lowest = missing;
    for (Index set = 0; set < scores.size(); ++set) {
      const double nes = normalise(scores[set], set, *baseline_);
      if (std::isnan(nes)) continue;
      const bool up = nes >= 0;
      (up ? ups_ : downs_).push_back(std::abs(nes));
      const double size =
          std::abs(nes) * (up == (baseline_->nes[set] >= 0) ? baseline_->shrinkage[set] : 1);
      double& record = up ? highest : lowest;
      if (std::isnan(record) || size > record) record = size;
    }
    tally_.highest[draw_] = highest;
    tally_.lowest[draw_] = lowest;
    share_out(ups_, thresholds_.up, 0);
    share_out(downs_, thresholds_.down, thresholds_.up.size());
    ++draw_;
  }

  [[nodiscard]] const NullTally& tally() const { return tally_; }

 private:
  void share_out(const std::vector<double>& sizes, const Ladder& thresholds, int offset) {
    if (sizes.empty()) return;
    const double share = 1 / static_cast<double>(sizes.size());
    for (const double size : sizes) {
      const int reached = thresholds.up_to(size);
      if (reached > 0) tally_.shares[offset + reached - 1] += share;
    }
  }

  const NullBaseline* baseline_;
  Thresholds thresholds_;
  NullTally tally_;
  Index draw_ = 0;
  std::vector<double> ups_;
  std::vector<double> downs_;
};

Vector estimate_fdr(const std::vector<NullTally>& tallies, const NullBaseline& baseline,
                    int draws) {
  const auto [up, down] = thresholds_of(baseline);
  Vector shares = Vector::Zero(baseline.nes.size());
  for (const NullTally& tally : tallies) shares += tally.shares;
  // A null NES that reaches one observed NES reaches all the less extreme of that sign.
  for (int i = up.size() + down.size() - 2; i >= 0; --i) {
    if (i + 1 != up.size()) shares[i] += shares[i + 1];
  }

  const auto size_of = [](double x) { return std::abs(x); };
  const Ladder ups = one_sign(baseline.nes, true, size_of);
  const Ladder downs = one_sign(baseline.nes, false, size_of);
  Vector q = baseline.nes;
  for (double& x : q) {
    if (std::isnan(x)) continue;
    const int past = x >= 0 ? up.up_to(threshold_of(x)) : up.size() + down.up_to(threshold_of(x));
    const Ladder& observed = x >= 0 ? ups : downs;
    x = std::min(1.0, shares[past - 1] / draws * observed.size() / observed.reaching(x));
  }
  return q;
}

NullSurvey empty_survey(Index sets) {
  return {.ups = Indices(sets),
          .up_sums = Vector::Zero(sets),
          .down_sums = Vector::Zero(sets),
          .extreme = Indices(sets)};
}

}  // namespace

SurveyPart survey_null(const NullScores& null, Range draws, const Vector& es, bool keep) {
  SurveyPart part{.survey = empty_survey(es.size()),
                  .scores = Matrix(keep ? draws.size() : 0, es.size())};
  NullSurvey& survey = part.survey;
  const Vector thresholds = es.unaryExpr(&threshold_of);
  Index draw = 0;
  null.for_each(draws, [&](const Vector& scores) {
    require(scores.size() == es.size(), "The null scores are for other sets.");
    if (keep) part.scores.row(draw++) = scores;
    survey.up_sums += scores.cwiseMax(0);
    survey.down_sums -= scores.cwiseMin(0);
    for (Index set = 0; set < es.size(); ++set) {
      const bool up = scores[set] >= 0;
      survey.ups[set] += up ? 1 : 0;
      const bool reaches = std::abs(scores[set]) >= thresholds[set];
      survey.extreme[set] += reaches && up == (es[set] >= 0) ? 1 : 0;
    }
  });
  return part;
}

NullBaseline pool_surveys(const std::vector<NullSurvey>& surveys, const Vector& es,
                          const Resampling& plan, WalkForm form) {
  NullSurvey total = empty_survey(es.size());
  for (const NullSurvey& survey : surveys) {
    require(survey.up_sums.size() == es.size(), "The null scores are for other sets.");
    total.up_sums += survey.up_sums;
    total.down_sums += survey.down_sums;
    for (Index set = 0; set < es.size(); ++set) {
      total.ups[set] += survey.ups[set];
      total.extreme[set] += survey.extreme[set];
    }
  }

  const Vector ones = Vector::Ones(es.size());
  NullBaseline baseline{
      .up_means = ones, .down_means = ones, .nes = ones, .p = ones, .shrinkage = ones};
  for (Index set = 0; set < es.size(); ++set) {
    const int ups = total.ups[set];
    const int downs = plan.draws - ups;
    if (form == WalkForm::subramanian) {
      baseline.up_means[set] = total.up_sums[set] > 0 ? total.up_sums[set] / ups : missing;
      baseline.down_means[set] = downs > 0 ? total.down_sums[set] / downs : missing;
    }
    baseline.nes[set] = normalise(es[set], set, baseline);
    const double alike = es[set] >= 0 ? ups : downs;
    baseline.p[set] = p_value(total.extreme[set], alike, plan);
    if (form == WalkForm::subramanian && !plan.exact && !std::isnan(baseline.nes[set])) {
      baseline.shrinkage[set] = (alike + 1) / (alike + std::abs(baseline.nes[set]));
    }
  }
  return baseline;
}

NullTally tally_null(const NullScores& null, Range draws, const NullBaseline& baseline) {
  Tallier tallier(baseline, draws.size());
  null.for_each(draws, [&](const Vector& scores) { tallier.add(scores); });
  return tallier.tally();
}

NullTally tally_scores(const MatrixView& scores, const NullBaseline& baseline) {
  Tallier tallier(baseline, scores.rows());
  for (const auto draw : scores.rowwise()) tallier.add(draw.transpose());
  return tallier.tally();
}

Significance judge_scores(const std::vector<NullTally>& tallies, const NullBaseline& baseline,
                          const Resampling& plan, WalkForm form) {
  std::vector<double> highest;
  std::vector<double> lowest;
  std::vector<double> largest;
  for (const NullTally& tally : tallies) {
    for (Index draw = 0; draw < tally.highest.size(); ++draw) {
      highest.push_back(tally.highest[draw]);
      lowest.push_back(tally.lowest[draw]);
      largest.push_back(std::fmax(highest.back(), lowest.back()));
    }
  }
  require(std::ssize(largest) == plan.draws, "The tallies do not cover the draws.");
  const Ladder up(highest);
  const Ladder down(lowest);
  const Ladder both(largest);
  const auto against = [&](const Ladder& maxima, double nes) {
    return std::isnan(nes) ? missing : p_value(maxima.reaching(nes), maxima.size(), plan);
  };

  const Vector& nes = baseline.nes;
  const Vector shrunk = nes.cwiseProduct(baseline.shrinkage);
  const bool early = form == WalkForm::mootha;
  return {
      .nes = early ? Vector(Vector::Constant(nes.size(), missing)) : nes,
      .p = baseline.p,
      .q = early ? adjust_false_discovery(baseline.p) : estimate_fdr(tallies, baseline, plan.draws),
      .p_fwer = shrunk.unaryExpr([&](double x) { return against(x >= 0 ? up : down, x); }),
      .p_fwer_both = shrunk.unaryExpr([&](double x) { return against(both, x); })};
}

}  // namespace eigenpath
