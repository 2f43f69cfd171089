#include <algorithm>
#include <array>
#include <numeric>

#include "library/fixtures.hpp"

namespace jostle::test {
namespace {

constexpr int runner_count = 5;
constexpr double runner_lead = 1e-6;
using StartingOrder = std::array<int, runner_count>;

struct Finish {
  std::uint64_t rank;
  double time;

  friend bool operator==(const Finish&, const Finish&) = default;
};

/// Runner r is r micrometers behind runner 0, and all cross the line within one step.
std::vector<Finish> run_race(double line_x, const StartingOrder& order, bool trigger) {
  World world({.start_time = 9});
  BodyDef line = as_fixed(block({0.05, 20, 3}, {line_x + 0.025}));
  line.trigger = trigger;
  for (const int rank : order) {
    if (rank == 2) world.add(line);
    BodyDef runner =
        ball(0.25, {line_x - 0.35 - rank * runner_lead, (rank * 3) % runner_count * 1.2});
    runner.user_data = rank;
    world.move_to(world.add(runner), support::sum(runner.position, {0.2}));
  }
  world.step(0.02);
  std::vector<Finish> finishes;
  for (const Event& event : world.events()) {
    EXPECT_TRUE(event.kind == EventKind::begin && event.trigger == trigger);
    finishes.push_back({world.user_data(event.a) + world.user_data(event.b), event.time});
  }
  return finishes;
}

TEST(Race, RunnersAMicrometerApartFinishInOrderHoweverTheyWereAdded) {
  for (const double line_x : {100.0, 5e6}) {
    StartingOrder order;
    std::iota(order.begin(), order.end(), 0);
    const std::vector<Finish> finishes = run_race(line_x, order, true);
    ASSERT_EQ(finishes.size(), order.size());
    for (const int rank : order) {
      EXPECT_EQ(finishes[rank].rank, std::uint64_t(rank));
      // At 10 m/s. Near x = 5e6 a double holds a position to 1e-9 m.
      EXPECT_NEAR(finishes[rank].time, 9 + (0.1 + rank * runner_lead) / 10, 2e-10);
    }
    do {
      ASSERT_EQ(run_race(line_x, order, true), finishes) << line_x;
      ASSERT_EQ(run_race(line_x, order, false), finishes) << line_x;
    } while (std::next_permutation(order.begin(), order.end()));
  }
}

}  // namespace
}  // namespace jostle::test
