#include "trials/ray_trials.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "peers/float_shapes.hpp"
#include "reference/shape_tests.hpp"
#include "trials/jostle_trials.hpp"

namespace bench {
namespace {

class JostleRayTrial final : public Trial {
 public:
  JostleRayTrial(const Workload& workload, double length, const jostle::WorldDef& def,
                 int first_frame)
      : workload_(workload), length_(length), stepper_(workload, def, first_frame) {}

  void prepare() override {
    stepper_.prepare();
    stepper_.run();
    aim_rays(workload_, stepper_.positions(), length_, rays_);
    for (jostle::Ray& ray : rays_) ray.ignore = stepper_.world().id_at(ray.ignore.index);
    hits_.resize(rays_.size());
  }

  void run() override { stepper_.world().raycast_all(rays_, hits_); }

  std::optional<Answer> answer() override {
    Answer all;
    for (std::size_t ray = 0; ray < hits_.size(); ++ray) {
      if (const auto& hit = hits_[ray]) all.add(ray, hit->body.index);
    }
    return all;
  }

 private:
  const Workload& workload_;
  double length_;
  StepTrial stepper_;
  std::vector<jostle::Ray> rays_;
  std::vector<std::optional<jostle::RayHit>> hits_;
};

/// Stays on the checked frame.
class PeerRayTrial final : public Trial {
 public:
  PeerRayTrial(const Peer& peer, const Workload& workload, double length, bool presorted,
               int threads)
      : workload_(workload),
        playback_(workload, checked_frame),
        caster_(peer.rays({workload, playback_.positions(), threads})) {
    std::vector<jostle::Ray> rays;
    aim_rays(workload, playback_.positions(), length, rays);
    numbers_.resize(rays.size());
    std::iota(numbers_.begin(), numbers_.end(), 0);
    if (presorted) {
      std::vector<Vec3> starts(rays.size());
      std::ranges::transform(rays, starts.begin(), &jostle::Ray::from);
      numbers_ = z_order(starts);
    }
    for (const std::uint32_t number : numbers_) rays_.push_back(rays[number]);
  }

  void prepare() override {}
  void run() override { bounds_met_ = caster_->cast(rays_); }
  [[nodiscard]] Counters counters() const override { return {{"bounds_met", double(bounds_met_)}}; }

  std::optional<Answer> answer() override {
    using Hit = std::pair<double, std::uint32_t>;  // The least is the first, ties by index.
    constexpr Hit miss{2, 0};
    std::vector<Hit> first_hits(rays_.size(), miss);
    caster_->for_each_hit(rays_, [&](std::uint32_t i, std::uint32_t body) {
      const jostle::Ray& ray = rays_[i];
      if (body == ray.ignore.index) return;
      const auto entry = ray_entry(ray.from, ray.to, workload_[body], playback_.positions()[body]);
      if (entry) first_hits[i] = std::min(first_hits[i], Hit(*entry, body));
    });

    Answer all;
    for (std::size_t i = 0; i < rays_.size(); ++i) {
      if (first_hits[i] != miss) all.add(numbers_[i], first_hits[i].second);
    }
    return all;
  }

 private:
  const Workload& workload_;
  Playback playback_;
  std::unique_ptr<RayCaster> caster_;
  std::vector<jostle::Ray> rays_;
  std::vector<std::uint32_t> numbers_;  ///< Each ray's place among those of aim_rays.
  std::size_t bounds_met_ = 0;
};

}  // namespace

Entry jostle_rays(const Workload& workload, double length, const Settings& settings) {
  const auto make = [&workload, length, def = world_def(settings)](int frame) {
    return std::make_unique<JostleRayTrial>(workload, length, def, frame);
  };
  return {"jostle", make, {.warm_up = 2}};
}

Entry peer_rays(const Peer& peer, const Workload& workload, double length, bool presorted,
                const Settings& settings) {
  const auto make = [&peer, &workload, length, presorted, threads = settings.threads](int) {
    return std::make_unique<PeerRayTrial>(peer, workload, length, presorted, threads);
  };
  return {presorted ? peer.name + " presorted" : peer.name, make, {.warm_up = 0, .most_turns = 3}};
}

}  // namespace bench
