#include "core/search/search.hpp"
#include "wasm/convert.hpp"
#include "wasm/held.hpp"

namespace eigenpath::search {
namespace {

RecordBytes view(const Bytes& bytes) {
  return {bytes.data(), static_cast<std::size_t>(bytes.size())};
}

}  // namespace

EMSCRIPTEN_BINDINGS(search) {
  using emscripten::function;
  using emscripten::value_object;

  register_names<Measure>({"combined", "balanced", "fingerprint", "pef", "jaccard", "euclidean"});
  value_object<Balance>("Balance")
      .field("scales", &Balance::scales)
      .field("loadings", &Balance::loadings)
      .field("pefScales", &Balance::pef_scales);
  value_object<SearchOptions>("SearchOptions")
      .field("measure", &SearchOptions::measure)
      .field("pathways", &SearchOptions::pathways)
      .field("columns", &SearchOptions::columns)
      .field("balance", &SearchOptions::balance)
      .field("seed", &SearchOptions::seed);
  value_object<Scan>("Scan")
      .field("similar", &Scan::similar)
      .field("opposite", &Scan::opposite)
      .field("shared", &Scan::shared);
  value_object<Chances>("Chances")
      .field("correlation", &Chances::correlation)
      .field("p", &Chances::p)
      .field("bound", &Chances::bound);
  value_object<Ranking>("Ranking").field("best", &Ranking::best).field("z", &Ranking::z);

  function(
      "learnBalance", +[](const Bytes& records, const Indices& columns, int width) {
        return balance_of(view(records), columns, width);
      });
  function(
      "holdIndex", +[](const SearchOptions& options, int signatures) {
        held_object().emplace<SearchIndex>(options, signatures);
      });
  function("addToIndex", +[](const Bytes& records) { held<SearchIndex>().add(view(records)); });
  function(
      "scanIndex", +[](const Bytes& query, const Indices& columns) {
        return held<SearchIndex>().scan(view(query), columns);
      });
  function(
      "testMatches", +[](const Bytes& query, const Indices& columns, const Bytes& matches) {
        return held<SearchIndex>().test(view(query), columns, view(matches));
      });
  function(
      "correlateRaw", +[](const Bytes& query, const Indices& columns, const Bytes& matches) {
        return held<SearchIndex>().correlate_raw(view(query), columns, view(matches));
      });
  function("rankScores", &rank_scores);
}

}  // namespace eigenpath::search
