#include "core/table/assembly.hpp"
#include "core/table/market.hpp"
#include "core/table/numbers.hpp"
#include "core/table/profile.hpp"
#include "core/table/records.hpp"
#include "core/table/rows.hpp"
#include "wasm/convert.hpp"
#include "wasm/held.hpp"

namespace eigenpath {
namespace {

std::string_view as_text(const Bytes& bytes) {
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-reinterpret-cast): char may alias any byte.
  return {reinterpret_cast<const char*>(bytes.data()), static_cast<std::size_t>(bytes.size())};
}

// Roles cross as their numbers, since a table can have 60,000 and they come with every piece.
Indices roles_of(const RowFormat& format) {
  Indices codes;
  for (const ColumnRole role : format.roles) codes.push_back(static_cast<int>(role));
  return codes;
}

void set_roles(RowFormat& format, const Indices& codes) {
  for (const int code : codes) format.roles.push_back(static_cast<ColumnRole>(code));
}

}  // namespace

EMSCRIPTEN_BINDINGS(table) {
  using emscripten::function;
  using emscripten::value_object;

  emscripten::register_type<Bytes>("Uint8Array");
  emscripten::register_type<Vector>("Float64Array");
  emscripten::register_type<Indices>("Int32Array");
  emscripten::register_type<Matrix>("{ rows: number; columns: number; values: Float64Array }");
  function("simdInstructionSets", +[] { return std::string(Eigen::SimdInstructionSetsInUse()); });

  function("guessSeparator", +[](const Bytes& text) { return guess_separator(as_text(text)); });

  value_object<Records>("Records")
      .field("cells", &Records::cells)
      .field("lines", &Records::lines)
      .field("offsets", &Records::offsets);
  function(
      "splitRecords", +[](const Bytes& text, char separator, int limit) {
        return split_records(as_text(text), separator, limit);
      });

  value_object<NumberStyle>("NumberStyle")
      .field("decimalMark", &NumberStyle::decimal_mark)
      .field("grouped", &NumberStyle::grouped);
  value_object<Cells>("Cells")
      .field("style", &Cells::style)
      .field("ambiguous", &Cells::ambiguous)
      .field("kinds", &Cells::kinds)
      .field("values", &Cells::values);
  function("readCells", +[](const std::string& joined) { return read_cells(joined); });

  value_object<RowFormat>("RowFormat")
      .field("separator", &RowFormat::separator)
      .field("style", &RowFormat::style)
      .field("roles", &roles_of, &set_roles);
  register_names<Fault>({"not-a-number", "too-few-cells", "too-many-cells"});
  value_object<RowProblem>("RowProblem")
      .field("fault", &RowProblem::fault)
      .field("line", &RowProblem::line)
      .field("column", &RowProblem::column)
      .field("last", &RowProblem::last)
      .field("label", &RowProblem::label)
      .field("cell", &RowProblem::cell);
  emscripten::register_optional<RowProblem>();
  value_object<Rows>("Rows")
      .field("values", &Rows::values)
      .field("labels", &Rows::labels)
      .field("remarks", &Rows::remarks)
      .field("lines", &Rows::lines)
      .field("problem", &Rows::problem);
  function(
      "readRows",
      +[](const Bytes& text, const RowFormat& format) { return read_rows(as_text(text), format); });

  value_object<Profile>("Profile")
      .field("sums", &Profile::sums)
      .field("maximum", &Profile::maximum)
      .field("counts", &Profile::counts);
  function(
      "extendProfile",
      +[](const Profile& profile, const Matrix& rows) { return extend_profile(profile, rows); });
}

EMSCRIPTEN_BINDINGS(assembly) {
  using emscripten::function;
  using emscripten::value_object;

  value_object<Placement>("Placement")
      .field("rows", &Placement::rows)
      .field("columns", &Placement::columns)
      .field("genesFirst", &Placement::genes_first);
  value_object<SparseSlice>("SparseSlice")
      .field("starts", &SparseSlice::starts)
      .field("first", &SparseSlice::first)
      .field("positions", &SparseSlice::positions)
      .field("values", &SparseSlice::values);
  value_object<MarketEntries>("MarketEntries")
      .field("entries", &MarketEntries::entries)
      .field("lines", &MarketEntries::lines)
      .field("faulty", &MarketEntries::faulty);
  function(
      "openAssembly",
      +[](int rows, int columns) { held_object().emplace<Assembly>(rows, columns); });
  function("placeValues", +[](const Placement& placement) { held<Assembly>().place(placement); });
  function(
      "addBlock",
      +[](const Matrix& block, int first) { held<Assembly>().add_block(block, first); });
  function("addSparse", +[](const SparseSlice& slice) { held<Assembly>().add_sparse(slice); });
  function(
      "addMarketEntries",
      +[](const Bytes& text) { return add_market_entries(as_text(text), held<Assembly>()); });
  function("divideColumns", +[](const Vector& sizes) { held<Assembly>().divide(sizes); });
  function("assembledRows", +[](Range range) { return held<Assembly>().rows(range); });
}

}  // namespace eigenpath
