#include "report/report.hpp"

#include "impact/contact_points.hpp"
#include "impact/gate_pass.hpp"
#include "report/contact_order.hpp"
#include "support/assert.hpp"

namespace jostle::detail {
namespace {

// Each event misses the cache at least once. This many ahead keeps the memory busy.
constexpr std::size_t lookahead = 16;
// Few results waver by more than their share of headroom, so there is room for up to this many.
constexpr std::size_t most_spare_room = 128;

JOSTLE_NOINLINE ContactPoint late_contact_point(const Store& store, const BriefEvent& event) {
  return contact_point_of(store, event);
}

// Field by field: g++ would build a whole Event on the stack, and stall in copying it.
void fill_event(const BriefEvent& brief, const Store& store, bool any_triggers, TimeSpan time,
                Event& out) {
  const std::uint32_t a = brief.first();
  const std::uint32_t b = brief.second();
  const Change change = brief.change();
  ContactPoint late;
  const ContactPoint& where =
      brief.where != nullptr ? * brief.where : late = late_contact_point(store, brief);
  const bool begins = change == Change::begun || change == Change::begun_by_edit;
  const BitSet& triggers = store.bodies.triggers();
  out.time = time.at(brief.fraction);
  out.fraction = brief.fraction;
  out.a = store.ids.id(a);
  out.b = store.ids.id(b);
  out.point = where.point;
  if (store.space.repeats()) out.point = store.space.shown(where.point);
  out.normal = where.normal;
  out.kind = begins ? EventKind::begin : EventKind::end;
  out.cause = change >= Change::begun ? Cause::motion : Cause::edit;
  out.trigger = any_triggers && (triggers.test(a) || triggers.test(b));
}

JOSTLE_FLATTEN void build_events(std::span<const BriefEvent> briefs, const Store& store,
                                 bool any_triggers, TimeSpan time, Event* out) {
  JOSTLE_ASSERT(std::is_sorted(briefs.begin(), briefs.end()));
  for (std::size_t n = 0; n < briefs.size() + lookahead; ++n) {
    if (n < briefs.size()) {
      if (briefs[n].where != nullptr) prefetch(*briefs[n].where);
      for (const std::uint32_t i : {briefs[n].first(), briefs[n].second()}) {
        if (briefs[n].where == nullptr) {
          store.prefetch_settled(i);
          prefetch(store.motion.target(i));
        }
        store.ids.prefetch(i);
      }
    }
    if (n >= lookahead) fill_event(briefs[n - lookahead], store, any_triggers, time, *out++);
  }
}

Crossing crossing_of(const BriefEvent& brief, const Scene& scene, TimeSpan time) {
  const Path path = scene.store.space.unrolled(scene.store.motion.path(brief.second()));
  return {time.at(brief.fraction),
          brief.fraction,
          scene.gates.id(brief.first()),
          scene.store.ids.id(brief.second()),
          scene.store.space.shown(lerp(path.from, path.to, brief.fraction)),
          brief.direction()};
}

/// A byte for each bit.
void spread_bits(const BitSet& bits, Buffer<std::uint8_t>& bytes, Team& team) {
  static constexpr auto table = [] {
    std::array<std::array<std::uint8_t, 8>, 256> spread{};
    for (unsigned i = 0; i < 256 * 8; ++i) spread[i / 8][i % 8] = (i / 8 >> i % 8) & 1;
    return spread;
  }();
  // The last group may run into the room that a Buffer has past its end.
  team.for_ranges(ceil_div(bytes.size(), 8), 16384, [&](std::size_t begin, std::size_t end) {
    std::uint8_t* out = bytes.data();
    const std::uint64_t* words = bits.words();
    for (std::size_t group = begin; group < end; ++group) {
      std::memcpy(out + 8 * group, &table[(words[group / 8] >> group % 8 * 8) & 0xff], 8);
    }
  });
}

}  // namespace

template <class T>
void Report::Replacement<T>::prepare(std::size_t size, std::size_t least_room,
                                     const Buffer<T>& old) {
  const std::size_t capacity =
      allowance_.capacity_for(size, old.capacity(), size > 0 ? least_room : 0);
  size_ = size;
  replace_ = capacity != old.capacity();
  if (replace_) fresh_.reserve(capacity);
}

template <class T>
void Report::Replacement<T>::install(Buffer<T>& result, std::size_t kept) {
  if (replace_) {
    std::copy_n(result.data(), kept, fresh_.data());
    result = std::exchange(fresh_, {});
  }
  result.resize(size_);
}

void Report::prepare(std::span<const Findings> findings, std::size_t kept, const Scene& scene,
                     const Results& old, int workers) {
  kept_ = kept;
  offsets_.overwrite(findings.size());
  Offsets total{kept, 0, 0};
  for (std::size_t task = 0; task < findings.size(); ++task) {
    offsets_[task] = total;
    total.contacts += findings[task].sure_contacts.size() + findings[task].resolved_contacts.size();
    total.events += findings[task].events.size();
    total.crossings += findings[task].crossings.size();
  }
  const std::size_t room = std::min(2 * scene.store.slots(), most_spare_room);
  contacts_.prepare(total.contacts, room, old.contacts);
  touching_.prepare(scene.store.slots(), room, old.touching);
  events_.prepare(total.events, room, old.events);
  crossings_.prepare(total.crossings, room, old.crossings);
  event_sort_.prepare(total.events, room, workers);
  crossing_sort_.prepare(total.crossings, room, workers);
  prepare_straddlers(findings, scene);
}

void Report::prepare_straddlers(std::span<const Findings> findings, const Scene& scene) {
  straddlers_.clear();
  for (const Straddler& straddler : scene.straddlers) {
    if (stays_on_line(scene, straddler)) straddlers_.push_back(straddler);
  }
  for (const Findings& found : findings) {
    straddlers_.resize(straddlers_.size() + found.straddlers.size());
    found.straddlers.copy_to(straddlers_.end() - found.straddlers.size());
  }
  std::sort(straddlers_.begin(), straddlers_.end());
}

void Report::publish(std::span<const Findings> findings, const Scene& scene, TimeSpan time,
                     const BitSet& touching, Team& team, Results& results) noexcept {
  contacts_.install(results.contacts, kept_);
  touching_.install(results.touching);
  events_.install(results.events);
  crossings_.install(results.crossings);
  results.straddlers.swap(straddlers_);

  team.for_ranges(findings.size(), 4, [&](std::size_t begin, std::size_t end) {
    for (std::size_t task = begin; task < end; ++task) {
      const Findings& found = findings[task];
      copy_contacts(found, results.contacts.data() + offsets_[task].contacts);
      found.events.copy_to(event_sort_.input() + offsets_[task].events);
      found.crossings.copy_to(crossing_sort_.input() + offsets_[task].crossings);
    }
  });
  spread_bits(touching, results.touching, team);
  const Store& store = scene.store;
  const bool any_triggers = store.bodies.triggers().any();
  event_sort_.sort(store.slots(), team, [&](std::span<const BriefEvent> briefs, std::size_t rank) {
    build_events(briefs, store, any_triggers, time, &results.events[rank]);
  });
  crossing_sort_.sort(scene.gates.slots(), team,
                      [&](std::span<const BriefEvent> briefs, std::size_t rank) {
                        for (const BriefEvent& brief : briefs)
                          results.crossings[rank++] = crossing_of(brief, scene, time);
                      });
}

}  // namespace jostle::detail
