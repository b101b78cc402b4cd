#include "core/table/assembly.hpp"

#include <gtest/gtest.h>

#include "core/table/market.hpp"
#include "core/table/profile.hpp"

namespace eigenpath {
namespace {

/// Three genes, the second left out, and four cells: two of sample 1, one of none, one of sample 0.
Assembly pseudobulk(bool genes_first) {
  Assembly assembly(2, 2);
  assembly.place({.rows = {0, -1, 1}, .columns = {1, 1, -1, 0}, .genes_first = genes_first});
  return assembly;
}

Matrix all_of(const Assembly& assembly) { return assembly.rows({.begin = 0, .end = 2}); }

TEST(Assembly, GivesTheSameSumsFromEveryKindOfStorage) {
  const Matrix expected{{4, 3}, {0, 7}};

  Assembly dense = pseudobulk(false);
  dense.add_block(Matrix{{1, 9, 0}}, 0);
  dense.add_block(Matrix{{2, 0, 7}, {5, 5, 5}, {4, 0, 0}}, 1);
  EXPECT_EQ(all_of(dense), expected);

  Assembly sparse = pseudobulk(true);
  sparse.add_sparse(
      {.starts = {0, 3, 4}, .first = 0, .positions = {0, 1, 3, 0}, .values = Vector{{1, 2, 4, 9}}});
  sparse.add_sparse({.starts = {0, 2}, .first = 2, .positions = {2, 1}, .values = Vector{{5, 7}}});
  EXPECT_EQ(all_of(sparse), expected);

  Assembly market = pseudobulk(true);
  const auto read = add_market_entries("1 1 1\r\n% c\n\n1\t2  2.0 \n1 4 4e0\n2 1 9\n3 2 7", market);
  EXPECT_FALSE(read.faulty);
  EXPECT_EQ(read.entries, 5);
  EXPECT_EQ(all_of(market), expected);

  market.divide(Vector{{1, 2}});
  EXPECT_EQ(all_of(market), (Matrix{{4, 1.5}, {0, 3.5}}));
}

TEST(Assembly, RefusesWhatLiesOutsideIt) {
  Assembly assembly = pseudobulk(true);
  EXPECT_THROW(assembly.add_block(Matrix::Zero(1, 4), 3), InputError);
  EXPECT_THROW(assembly.place({.rows = {2}, .columns = {}}), InputError);
  EXPECT_THROW(assembly.add_sparse({.starts = {0, 2}, .positions = {0}, .values = Vector{{1}}}),
               InputError);
  EXPECT_THROW(assembly.add_sparse({.starts = {0, 1}, .positions = {-1}, .values = Vector{{1}}}),
               InputError);
  EXPECT_THROW(Assembly(100'000, 100'000), InputError);
}

TEST(Market, StopsAtALineThatIsNoEntry) {
  for (const std::string line :
       {"1 2", "1 2 3 4", "0 1 1", "4 1 1", "1.5 1 1", "1 1 x", "1e99 1 1"}) {
    Assembly assembly = pseudobulk(true);
    const auto read = add_market_entries("1 1 1\n" + line + "\n1 1 1\n", assembly);
    EXPECT_TRUE(read.faulty) << line;
    EXPECT_EQ(read.lines, 1) << line;
  }
}

TEST(Profile, AddsUpOverBlocksAndPassesOverMissingValues) {
  const Profile first = extend_profile({}, Matrix{{1, missing}, {2, 8}});
  EXPECT_TRUE(first.counts);
  const Profile both = extend_profile(first, Matrix{{0.5, 1}});
  EXPECT_EQ(both.sums, (Vector{{3.5, 9}}));
  EXPECT_EQ(both.maximum, 8);
  EXPECT_FALSE(both.counts);
}

}  // namespace
}  // namespace eigenpath
