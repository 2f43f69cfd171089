#include "report/report.hpp"

#include "geometry/contact.hpp"
#include "impact/impact_pass.hpp"

namespace jostle::detail {
namespace {

// Each event misses the cache at least once. This many ahead keeps the memory busy.
constexpr std::size_t lookahead = 16;
// Few results waver by more than their share of headroom, so there is always room for this many.
constexpr std::size_t least_room = 128;

[[gnu::noinline]] Place find_place(const Moment& moment, const Bodies& bodies) {
  const std::uint32_t a = moment.first();
  const std::uint32_t b = moment.second();
  if (moment.change() != Change::ended_by_edit)
    return place_of(bodies.solid(a), bodies.path(a), bodies.solid(b), bodies.path(b),
                    moment.fraction);
  const Settled first = bodies.settled(a);
  const Settled second = bodies.settled(b);
  const Manifold where = manifold(first.solid, second.solid, second.position - first.position);
  return {first.position + where.point, where.normal};
}

Event event_of(const Moment& moment, const Bodies& bodies, TimeSpan time) {
  const std::uint32_t a = moment.first();
  const std::uint32_t b = moment.second();
  const Change change = moment.change();
  const Place place = moment.place != nullptr ? *moment.place : find_place(moment, bodies);
  const bool begins = change == Change::begun || change == Change::begun_by_edit;
  return {time.at(moment.fraction),
          moment.fraction,
          bodies.id(a),
          bodies.id(b),
          place.point,
          place.normal,
          begins ? EventKind::begin : EventKind::end,
          change >= Change::begun ? Cause::motion : Cause::edit,
          bodies.is_trigger(a) || bodies.is_trigger(b)};
}

[[gnu::flatten]] void build_events(std::span<const Moment> moments, const Bodies& bodies,
                                   TimeSpan time, Event* out) {
  for (std::size_t n = 0; n < moments.size() + lookahead; ++n) {
    if (n < moments.size()) {
      if (moments[n].place != nullptr) prefetch(*moments[n].place);
      for (const std::uint32_t i : {moments[n].first(), moments[n].second()}) {
        if (moments[n].place == nullptr) bodies.prefetch(i);
        bodies.prefetch_id(i);
      }
    }
    if (n >= lookahead) *out++ = event_of(moments[n - lookahead], bodies, time);
  }
}

Crossing crossing_of(const Moment& moment, const Bodies& bodies, const Gates& gates,
                     TimeSpan time) {
  const std::uint32_t i = moment.second();
  return {time.at(moment.fraction),
          moment.fraction,
          gates.id(moment.first()),
          bodies.id(i),
          lerp(bodies.start(i), bodies.target(i), moment.fraction),
          moment.direction()};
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
void Report::Replacement<T>::prepare(std::size_t size, const Buffer<T>& old) {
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

void Report::prepare(std::span<const Findings> findings, std::size_t kept, const Bodies& bodies,
                     const Gates& gates, const Results& old, int workers) {
  kept_ = kept;
  offsets_.overwrite(findings.size());
  Offsets total{kept, 0, 0};
  for (std::size_t task = 0; task < findings.size(); ++task) {
    offsets_[task] = total;
    total.contacts += findings[task].sure_contacts.size() + findings[task].resolved_contacts.size();
    total.events += findings[task].events.size();
    total.crossings += findings[task].crossings.size();
  }
  contacts_.prepare(total.contacts, old.contacts);
  touching_.prepare(bodies.slots(), old.touching);
  events_.prepare(total.events, old.events);
  crossings_.prepare(total.crossings, old.crossings);
  event_sort_.prepare(total.events, workers);
  crossing_sort_.prepare(total.crossings, workers);
  prepare_straddlers(findings, bodies, gates);
}

void Report::prepare_straddlers(std::span<const Findings> findings, const Bodies& bodies,
                                const Gates& gates) {
  straddlers_.clear();
  for (const Straddler& straddler : gates.straddlers) {
    if (stays_on_line(bodies, gates, straddler)) straddlers_.push_back(straddler);
  }
  for (const Findings& found : findings) {
    straddlers_.resize(straddlers_.size() + found.straddlers.size());
    found.straddlers.copy_to(straddlers_.end() - found.straddlers.size());
  }
  std::sort(straddlers_.begin(), straddlers_.end());
}

void Report::publish(std::span<const Findings> findings, const Bodies& bodies, Gates& gates,
                     TimeSpan time, const BitSet& touching, Team& team, Results& results) noexcept {
  contacts_.install(results.contacts, kept_);
  touching_.install(results.touching);
  events_.install(results.events);
  crossings_.install(results.crossings);
  gates.straddlers.swap(straddlers_);

  team.for_ranges(findings.size(), 4, [&](std::size_t begin, std::size_t end) {
    for (std::size_t task = begin; task < end; ++task) {
      const Findings& found = findings[task];
      found.resolved_contacts.copy_to(
          found.sure_contacts.copy_to(results.contacts.data() + offsets_[task].contacts));
      found.events.copy_to(event_sort_.input() + offsets_[task].events);
      found.crossings.copy_to(crossing_sort_.input() + offsets_[task].crossings);
    }
  });
  spread_bits(touching, results.touching, team);
  event_sort_.sort(bodies.slots(), team, [&](std::span<const Moment> moments, std::size_t rank) {
    build_events(moments, bodies, time, &results.events[rank]);
  });
  crossing_sort_.sort(gates.slots(), team, [&](std::span<const Moment> moments, std::size_t rank) {
    for (const Moment& moment : moments)
      results.crossings[rank++] = crossing_of(moment, bodies, gates, time);
  });
}

}  // namespace jostle::detail
