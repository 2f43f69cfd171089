#include "query/near_worker.hpp"

#include "broad_phase/bulk.hpp"
#include "broad_phase/proxy.hpp"

namespace jostle::detail {
namespace {

// Askers whose reaches are within this factor search together.
constexpr double reach_ratio = 3;
// A group is halved if it would gather more points than this for each asker, plus a few blocks.
constexpr std::size_t points_per_asker = 48, spare_blocks = 16;
// The search for the k nearest aims at 1.6 k + 5 points, so that it seldom has to be repeated. It
// starts again closer by if a window has more than few_keys, and would still have enough.
constexpr double aimed_at(double k) { return 1.6 * k + 5; }
constexpr double first_growth = 1.5, fastest_growth = 4, shrinkage = 2.5;
constexpr std::size_t blocks_per_task = 32;

Vec3 just_before(Vec3 v) {
  return {std::nextafter(v.x, -infinity), std::nextafter(v.y, -infinity),
          std::nextafter(v.z, -infinity)};
}

/// The radius that holds `wanted` of `count` points that fill the bounds evenly.
double radius_holding(double wanted, double count, const Bounds& bounds) {
  const Vec3 size = bounds.max - bounds.min;
  const double width =
      cube_width({narrow(size.x), narrow(size.y), narrow(size.z)}, narrow(count / wanted));
  return 0.58 * width * std::sqrt(std::max(wanted / count, 1.0));
}

}  // namespace

void NearWorker::gather(Cloud& cloud, const PointSet& set, const Bounds& box) {
  cloud.gather(set, blocks_, box, layout_, origin_, job_->kernels);
  if (&cloud == &listed_ && !layout_.all_floats && layout_.space.leaves_cell(box))
    cloud.add_images(set, box, origin_, blocks_);
  cloud.sort();
}

Bounds NearWorker::around(const Bounds& bounds, double reach) const {
  return layout_.space.padded(grown(bounds, reach));
}

void NearWorker::search_tile(const NearJob& job, const CloudLayout& layout, std::uint32_t tile,
                             int worker) {
  job_ = &job;
  layout_ = layout;
  worker_ = worker;
  origin_ = job.asking.tiles().origin(tile);
  Bounds box = to_bounds(job.asking.tiles().box(tile));
  const Bounds& cell = job.store.space.cell();
  box = {max(box.min, cell.min), just_before(min(box.max, cell.max))};
  // An image of a float need not be one.
  if (layout_.space.repeats() &&
      (job.radius.varies() || layout_.space.leaves_cell(around(box, job.radius_of(0)))))
    layout_.all_floats = false;
  if (&job.asking != &job.listed || job.radius.varies() || job.k.given()) {
    job.asking.find_blocks(to_box(box), blocks_);
    gather(asking_, job.asking, box);
    if (asking_.order().empty()) return;
    begin_region(box, asking_, asking_.order());
    return search_by_reach(asking_.order());
  }

  // A tile that was made for earlier positions may lie beside a level crowd.
  if (!intersects(box, job.asking.hull())) return;
  // The askers are among the points around them, so one cloud serves as both.
  Round round{job.radius_of(0), NearJob::nobody};
  job.listed.find_blocks(to_box(around(box, round.reach)), blocks_);
  gather(listed_, job.listed, around(box, round.reach));
  listed_.fetch(job.columns);
  listed_.find_within(box, askers_);
  if (askers_.empty()) return;
  begin_region(box, listed_, askers_);
  sweep(listed_, askers_, round);
}

void NearWorker::begin_region(const Bounds& box, const Cloud& cloud,
                              std::span<const std::uint32_t> askers) {
  const NearJob& job = *job_;
  if (!ObstacleSearch::is_needed(job)) return;
  double distance = 0;
  for (const std::uint32_t slot : askers.first(job.obstacle_distance.varies() ? askers.size() : 1))
    distance = std::max(distance, job.obstacle_distance_of(cloud.point(slot).id));
  obstacles_.begin_region(job, {max(box.min, cloud.hull().min), min(box.max, cloud.hull().max)},
                          askers.size(), distance);
}

void NearWorker::search_by_reach(std::span<const std::uint32_t> askers) {
  const NearJob& job = *job_;
  constexpr double usual_k = 10;
  const double usual_reach = job.k.given() ? reach_for(aimed_at(usual_k), hull_of(askers)) : 0;
  const auto reach_of = [&](std::uint32_t slot) {
    const std::uint32_t id = asking_.point(slot).id, k = job.k_of(id);
    if (k >= job.listed.size()) return job.radius_of(id);
    return std::min(job.radius_of(id), usual_reach * std::sqrt(aimed_at(k) / aimed_at(usual_k)));
  };
  if (!job.radius.varies() && !job.k.varies())
    return search_group(askers, {reach_of(askers[0]), first_growth, true});

  std::vector<std::uint32_t> rest(askers.begin(), askers.end()), group;
  while (!rest.empty()) {
    double reach = 0;
    for (const std::uint32_t slot : rest) reach = std::max(reach, reach_of(slot));
    group.clear();
    std::erase_if(rest, [&](std::uint32_t slot) {
      return reach_of(slot) * reach_ratio >= reach && (group.push_back(slot), true);
    });
    search_group(group, {reach, first_growth, true});
  }
}

void NearWorker::search_group(std::span<const std::uint32_t> askers, Plan plan) {
  const NearJob& job = *job_;
  const Bounds hull = hull_of(askers);
  const Bounds in_reach = around(hull, plan.reach);
  job.listed.find_blocks(to_box(in_reach), blocks_);
  const Vec3 size = hull.max - hull.min;
  if (blocks_.size() > askers.size() * points_per_asker / word_bits + spare_blocks &&
      largest(size) > 2 * plan.reach) {
    const int axis = largest_axis(size);
    const double middle =
        std::min(at(hull.min, axis) + at(size, axis) / 2, at(just_before(hull.max), axis));
    std::array<std::vector<std::uint32_t>, 2> halves;
    for (const std::uint32_t slot : askers)
      halves[at(asking_.position(slot), axis) > middle ? 1 : 0].push_back(slot);
    for (const std::vector<std::uint32_t>& half : halves) search_group(half, plan);
    return;
  }

  std::uint32_t k = 0;
  double radius = 0;
  for (const std::uint32_t slot : askers) {
    k = std::max(k, job.k_of(asking_.point(slot).id));
    radius = std::max(radius, job.radius_of(asking_.point(slot).id));
  }
  // Once it holds every point, or floats could not tell a shorter reach, the plan has run its
  // course.
  const Bounds all = merged(hull, job.listed.hull());
  if (plan.reach > 2 * length(all.max - all.min) || job.listed.size() == 0)
    plan = {radius, 1, false};
  const double precision =
      (layout_.all_floats ? 0 : largest(max(abs(hull.min - origin_), abs(hull.max - origin_)))) *
          length_error +
      least_error;
  const bool may_shrink = plan.may_shrink && k < job.listed.size() && plan.reach > 64 * precision;
  const double crowded_share = shrinkage * shrinkage * (layout_.axes.count == 3 ? shrinkage : 1);
  const auto longest_window = static_cast<std::uint32_t>(
      std::clamp<double>(crowded_share * aimed_at(k), few_keys, NearJob::nobody));
  Round round{std::min(plan.reach, radius), may_shrink ? longest_window : NearJob::nobody};

  gather(listed_, job.listed, in_reach);
  listed_.fetch(job.columns);
  // The asker may be one of them.
  if (job.k.given()) listed_.thin_out(std::size_t{k} + 1);
  sweep(asking_, askers, round);

  const auto go_on = [&](Buffer<std::uint32_t>& some, Plan next) {
    std::ranges::sort(some, {}, [&](std::uint32_t slot) {
      return asking_.point(slot).position[layout_.axes.axis[0]];
    });
    if (!some.empty()) search_group(some, next);
  };
  go_on(round.dense, {round.reach / shrinkage, first_growth, true});
  go_on(round.sparse, {std::min(std::max(round.reach, precision) * plan.growth, radius),
                       std::min(plan.growth * first_growth, fastest_growth), false});
}

void NearWorker::sweep(const Cloud& asking, std::span<const std::uint32_t> askers, Round& round) {
  cutter_.run(asking, askers, listed_, round.reach + layout_.space.rounding(), job_->kernels,
              [&](const StripCutter::Cut& cut) {
                neighbors_.run(*job_, worker_, asking, listed_, cut, round, obstacles_);
              });
}

Bounds NearWorker::hull_of(std::span<const std::uint32_t> askers) const {
  Bounds hull{splat(infinity), splat(-infinity)};
  for (const std::uint32_t slot : askers)
    hull = merged(hull, {asking_.position(slot), asking_.position(slot)});
  return hull;
}

// A stray inflates the blocks' hull, and bodies in no order inflate each block. Take the lesser.
double NearWorker::reach_for(double count, const Bounds& bounds) {
  const PointSet& set = job_->listed;
  if (set.size() == 0) return 0;
  set.find_blocks(to_box(bounds), blocks_);
  const auto size_of = [&](std::uint32_t block) {
    return largest(to_bounds(set.bounds(block)).max - to_bounds(set.bounds(block)).min);
  };
  const auto members_of = [&](std::uint32_t block) {
    return static_cast<double>(count_bits(set.block(block).members));
  };
  const double anywhere = radius_holding(count, static_cast<double>(set.size()), set.hull());
  // A block of one point, or of a pile, says nothing of the others.
  blocks_.resize(std::remove_if(blocks_.begin(), blocks_.end(),
                                [&](std::uint32_t block) { return size_of(block) == 0; }) -
                 blocks_.begin());
  if (blocks_.empty()) return anywhere;
  Bounds hull{splat(infinity), splat(-infinity)};
  double members = 0;
  for (const std::uint32_t block : blocks_) {
    hull = merged(hull, to_bounds(set.bounds(block)));
    members += members_of(block);
  }
  std::uint32_t* const median = blocks_.begin() + blocks_.size() / 2;
  std::ranges::nth_element(blocks_, median, {}, size_of);
  return std::min(radius_holding(count, members, hull),
                  radius_holding(count, members_of(*median), to_bounds(set.bounds(*median))));
}

void NearWorker::search_blocks(const NearJob& job, std::size_t begin, std::size_t end, int worker) {
  const auto for_each_point = [&](const auto& visit) {
    for (std::size_t block = begin; block < end; ++block) {
      const PointBlock points = job.asking.block(block);
      for_each_bit(0, points.members, [&](std::uint32_t bit) {
        visit(points.ids != nullptr ? points.ids[bit] : points.first_id + bit,
              points.positions + std::size_t{3} * bit);
      });
    }
  };
  if (ObstacleSearch::is_needed(job)) {
    Bounds hull{splat(infinity), splat(-infinity)};
    for (std::size_t block = begin; block < end; ++block)
      hull = merged(hull, to_bounds(job.asking.bounds(block)));
    if (hull.min.x > hull.max.x) return;
    double distance = job.obstacle_distance.varies() ? 0 : job.obstacle_distance_of(0);
    if (job.obstacle_distance.varies()) {
      for_each_point([&](std::uint32_t id, const double* /*position*/) {
        distance = std::max(distance, job.obstacle_distance_of(id));
      });
    }
    obstacles_.begin_region(job, hull, (end - begin) * word_bits, distance);
  }

  static constexpr std::array<std::uint32_t, Centers::most + 1> no_lists{};
  std::array<std::uint32_t, Centers::most> ids;
  FoundBatch batch{{0, ids.data(), {}, {}, worker}, nullptr};
  batch.neighbors.starts = no_lists.data();
  std::size_t count = 0;
  const auto deliver = [&] {
    batch.size = std::exchange(count, 0);
    obstacles_.deliver(job, batch);
  };
  for_each_point([&](std::uint32_t id, const double* position) {
    for (int k = 0; k < 3; ++k) obstacles_.coordinates(k)[count] = position[k];
    ids[count++] = id;
    if (count == ids.size()) deliver();
  });
  if (count > 0) deliver();
}

void search_near(const NearJob& job, std::vector<NearWorker>& workers, Team& team) {
  if (job.asking.size() == 0) return;
  const std::size_t blocks = job.asking.block_count();
  const std::size_t tasks =
      job.radius.given() ? job.asking.tiles().tile_count() : ceil_div(blocks, blocks_per_task);
  workers.resize(std::max(workers.size(), std::min<std::size_t>(tasks, team.size())));
  const CloudLayout layout(job.asking, job.listed, job.store);
  team.for_each(tasks, [&](std::size_t task, int worker) {
    if (job.radius.given())
      return workers[worker].search_tile(job, layout, static_cast<std::uint32_t>(task), worker);
    workers[worker].search_blocks(job, task * blocks_per_task,
                                  std::min(blocks, (task + 1) * blocks_per_task), worker);
  });
}

}  // namespace jostle::detail
