#include "crowd.hpp"

#include <cstdlib>
#include <random>

namespace {

// In meters and seconds.
constexpr double radius = 0.22;
constexpr double spacing = 0.75;         // Between people at the start.
constexpr double reaction_time = 0.5;    // To get back to one's own pace and heading.
constexpr double top_speed = 2;          // Even when pushed.
constexpr double sight = 2;              // How far away others are noticed,
constexpr int noticed = 8;               // and how many of them.
constexpr double repulsion = 4;          // The acceleration away from something just touched,
constexpr double repulsion_range = 0.2;  // and the gap over which it fades by a factor of e.
constexpr double weight_behind = 0.3;    // What is behind matters less than what is ahead.

int rows_for(int people) { return int(std::ceil(std::sqrt(people))); }

Vec3 repelled(Vec3 away, double gap) {
  return repulsion * std::exp(-gap / repulsion_range) * unit(away);
}

}  // namespace

Crowd::Crowd(int people) : hall_((rows_for(people) + 1) * spacing) {
  world_.add_all(hall_.walls());
  door_ = world_.add_gate(hall_.door());

  const std::size_t slots = world_.slot_count() + people;
  positions_.resize(slots);
  velocities_.resize(slots);
  moves_.resize(slots);
  paces_.resize(slots);

  std::mt19937 random(1);
  std::uniform_real_distribution<double> jitter(0.8, 1.2), pace(1.1, 1.6);
  const int rows = rows_for(people);
  for (int i = 0; i < people; ++i) {
    const auto [row, column] = std::div(i, rows);
    const double u = (row + jitter(random)) / (rows + 1);
    const double v = (column + jitter(random)) / (rows + 1);
    const jostle::BodyId id = world_.add({jostle::Shape::sphere(radius), hall_.place(u, v)});
    inside_.push_back(id);
    positions_[id.index] = world_.position(id);
    paces_[id.index] = pace(random);
  }
  world_.step(0);  // Lets the queries see them.
}

void Crowd::walk(double dt) {
  world_.nearest(noticed, sight, neighbors_);
  world_.obstacles(sight, walls_);

  for (const auto [person, generation] : inside_) {
    moves_[person] = dt * (velocities_[person] + dt * acceleration(person));
  }
  push_apart();
  for (const auto [person, generation] : inside_) {
    const Vec3 move = stopped_by_walls(person, at_most(top_speed * dt, moves_[person]));
    positions_[person] += move;
    velocities_[person] = 1 / dt * move;
  }

  world_.move_all(positions_);
  world_.step(dt);
}

void Crowd::let_out() {
  for (const jostle::Crossing& crossing : world_.crossings()) {
    exit_times_.push_back(crossing.time);
    world_.remove(crossing.body);
  }
  std::erase_if(inside_, [&](jostle::BodyId id) { return !world_.contains(id); });
}

/// Toward the door, and away from other people and from walls.
Vec3 Crowd::acceleration(std::uint32_t person) const {
  const Vec3 here = positions_[person];
  const Vec3 heading = hall_.way_out(here);
  Vec3 sum = 1 / reaction_time * (paces_[person] * heading - velocities_[person]);
  for (const std::uint32_t other : neighbors_[person]) {
    const Vec3 away = here - positions_[other];
    const double weight = dot(away, heading) < 0 ? 1 : weight_behind;
    sum += weight * repelled(away, length(away) - 2 * radius);
  }
  for (const jostle::Obstacle& wall : walls_[person]) {
    sum += repelled(here - wall.point, wall.distance - radius);
  }
  return sum;
}

/// Both bodies of a contact give way by a part of its depth. A part, because each has several.
void Crowd::push_apart() {
  const std::vector<jostle::ContactDetail> details = world_.contact_details();
  for (std::size_t i = 0; i < details.size(); ++i) {
    const auto [a, b] = world_.contacts()[i];
    const Vec3 push = details[i].depth / 4 * details[i].normal;
    moves_[a] -= push;
    moves_[b] += push;
  }
}

/// However hard the crowd pushes, nobody is squeezed against a wall by more than half a radius.
Vec3 Crowd::stopped_by_walls(std::uint32_t person, Vec3 move) const {
  for (const jostle::Obstacle& wall : walls_[person]) {
    const Vec3 toward = unit(wall.point - positions_[person]);
    const double excess = dot(move, toward) - (wall.distance - radius / 2);
    if (excess > 0) move -= excess * toward;
  }
  return move;
}
