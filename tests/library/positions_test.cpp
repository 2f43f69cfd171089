#include <cstring>
#include <limits>

#include "library/fixtures.hpp"

namespace jostle::test {
namespace {

/// Enough rows to be read in parallel, and not a whole number of SIMD batches.
constexpr std::size_t layout_rows = 20011;
constexpr std::size_t fixed_row = 5, removed_row = 6;

template <class Number>
class Layout : public testing::Test {
 protected:
  Layout() {
    support::Random random(1);
    for (std::size_t row = 0; row < layout_rows; ++row) {
      const Vec3 place{double(row), 0, 0};
      world.add({.position = place, .fixed = row == fixed_row});
      const Vec3 target = support::sum(place, random.within(0.4));
      const bool ignored = row == fixed_row || row == removed_row;
      x.push_back(ignored ? std::numeric_limits<Number>::quiet_NaN() : Number(target.x));
      y.push_back(Number(target.y));
      z.push_back(Number(target.z));
    }
    world.remove(world.id_at(removed_row));
  }

  /// Both bulk calls must read the view as x, and y and z times 0 or 1.
  void expect_read(const Positions& view, double has_y, double has_z) {
    ASSERT_EQ(view.size(), layout_rows);
    World moved = world, teleported = world;
    moved.move_all(view);
    moved.step(1);
    teleported.teleport_all(view);
    for (std::uint32_t row = 0; row < layout_rows; ++row) {
      if (row == removed_row) continue;
      const Vec3 expected =
          row == fixed_row ? Vec3{fixed_row} : Vec3{x[row], y[row] * has_y, z[row] * has_z};
      const BodyId id = world.id_at(row);
      ASSERT_TRUE(moved.position(id) == expected && teleported.position(id) == expected) << row;
    }
  }

  World world;
  std::vector<Number> x, y, z;
};

using FloatAndDouble = testing::Types<float, double>;
TYPED_TEST_SUITE(Layout, FloatAndDouble, );

TYPED_TEST(Layout, Interleaved) {
  std::vector<TypeParam> xyz, xy;
  for (std::size_t row = 0; row < layout_rows; ++row) {
    xyz.insert(xyz.end(), {this->x[row], this->y[row], this->z[row]});
    xy.insert(xy.end(), {this->x[row], this->y[row]});
  }
  this->expect_read(Positions::xyz(xyz), 1, 1);
  this->expect_read(Positions::xy(xy), 1, 0);

  xyz[3 * 19000 + 2] = std::numeric_limits<TypeParam>::infinity();
  xyz[3 * 7001 + 1] = std::numeric_limits<TypeParam>::quiet_NaN();
  EXPECT_REJECTED(this->world.move_all(Positions::xyz(xyz)), "7001", "nan");
  EXPECT_REJECTED(Positions::xyz(std::span(xyz).first(7)), "7");
  EXPECT_REJECTED(Positions::xy(std::span(xy).first(7)), "7");
}

TYPED_TEST(Layout, Columns) {
  this->expect_read(Positions::columns(this->x, this->y, this->z), 1, 1);
  this->expect_read(Positions::columns(this->x, this->y), 1, 0);
  this->expect_read(Positions::columns(this->x, {}, this->z), 0, 1);
  EXPECT_REJECTED(Positions::columns(this->x, std::span(this->y).first(17)), "17", "20011");
}

TYPED_TEST(Layout, BackwardAndMisalignedRecords) {
  constexpr std::ptrdiff_t size = sizeof(TypeParam), stride = 3 * size + 1;
  std::vector<char> bytes(layout_rows * stride);
  for (std::size_t row = 0; row < layout_rows; ++row) {
    const TypeParam record[] = {this->z[row], this->x[row], this->y[row]};
    std::memcpy(&bytes[(layout_rows - 1 - row) * stride], record, sizeof record);
  }
  const auto field = [&](int i) {
    return reinterpret_cast<const TypeParam*>(&bytes[(layout_rows - 1) * stride + i * size]);
  };
  this->expect_read(Positions::strided(field(1), field(2), field(0), layout_rows, -stride), 1, 1);
  this->expect_read(Positions::strided(field(1), nullptr, field(0), layout_rows, -stride), 0, 1);
}

TEST(BulkMoves, CopyTheRowsAtOnce) {
  World world;
  const BodyId id = world.add({});
  std::vector<Vec3> rows{{1, 2, 3}};
  world.move_all(rows);
  rows[0] = {};
  world.step(1);
  EXPECT_EQ(world.position(id), (Vec3{1, 2, 3}));
}

}  // namespace
}  // namespace jostle::test
