#include "narrow_phase/narrow_phase.hpp"

namespace jostle::detail {
namespace {

static_assert(batch_size + max_lanes <= Chain<Contact>::max_run);

// The most that a box's radius_and_tags can be.
constexpr auto no_radius =
    std::bit_cast<std::uint32_t>(static_cast<float>(least_radius)) | tag::all;

void drop_ignored(const NarrowPhase::Sides& sides, PairBatch& pairs) {
  std::uint32_t kept = 0;
  for (std::uint32_t n = 0; n < pairs.count; ++n) {
    pairs.first[kept] = pairs.first[n];
    pairs.second[kept] = pairs.second[n];
    kept += sides.ignored_second->test(sides.second.records[pairs.second[n]].index) ? 0 : 1;
  }
  pairs.count = kept;
}

void add_suspects(const NarrowPhase::Sides& sides, const PairBatch& pairs, const Verdicts& verdicts,
                  Buffer<Suspect>& suspects) {
  const auto piece = [](Records pool, std::uint32_t id) {
    return static_cast<std::uint16_t>(pool.extents != nullptr ? pool.extents[id].piece : 0);
  };
  suspects.resize(suspects.size() + verdicts.doubtful_count);
  Suspect* out = suspects.end() - verdicts.doubtful_count;
  for (const std::uint32_t doubtful : std::span(verdicts.doubtful, verdicts.doubtful_count)) {
    const std::uint32_t n = doubtful % sure_mark;
    const Record& first = sides.first.records[pairs.first[n]];
    const Record& second = sides.second.records[pairs.second[n]];

    const std::uint32_t lower = std::min(first.index, second.index);
    Suspect& suspect = *out++;
    suspect = {lower,
               first.index ^ second.index ^ lower,
               0,
               0,
               static_cast<std::uint8_t>(first.radius_and_tags | second.radius_and_tags),
               doubtful >= sure_mark,
               std::min(first.radius_and_tags, second.radius_and_tags) > no_radius};
    if ((suspect.tags & tag::turned) != 0) {
      suspect = {first.index,
                 second.index,
                 piece(sides.first, pairs.first[n]),
                 piece(sides.second, pairs.second[n]),
                 suspect.tags,
                 false,
                 false};
      const bool gate = (suspect.tags & tag::gate) != 0;
      if (gate ? (first.radius_and_tags & tag::gate) != 0 : suspect.a > suspect.b) {
        std::swap(suspect.a, suspect.b);
        std::swap(suspect.piece_a, suspect.piece_b);
      }
    }
  }
}

}  // namespace

std::size_t NarrowPhase::run(const Sides& sides, const Kernels& kernels, Writer& writer,
                             Chain<Contact>& contacts, Buffer<Suspect>& suspects) {
  if (sides.ignored_second != nullptr) drop_ignored(sides, batch_);
  if (batch_.count == 0) return 0;
  kernels.classify(sides.first, sides.second, batch_, verdicts_);
  batch_.count = 0;
  add_suspects(sides, batch_, verdicts_, suspects);

  const PairBatch& touching = verdicts_.touching;
  return writer.add_contacts(contacts, touching.count, [&](std::size_t n, Contact& contact) {
    contact = {touching.first[n], touching.second[n]};
    return true;
  });
}

}  // namespace jostle::detail
