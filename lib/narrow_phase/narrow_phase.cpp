#include "narrow_phase/narrow_phase.hpp"

namespace jostle::detail {
namespace {

static_assert(batch_size + max_lanes <= Chain<Contact>::max_run);

void add_suspects(const NarrowPhase::Sides& sides, const Verdicts& verdicts,
                  Buffer<Suspect>& suspects) {
  const PairBatch& pairs = verdicts.doubtful;
  const auto piece = [](Records pool, std::uint32_t id) {
    return static_cast<std::uint16_t>(pool.extents != nullptr ? pool.extents[id].piece : 0);
  };
  for (std::uint32_t n = 0; n < pairs.count; ++n) {
    const Record& first = sides.first.records[pairs.first[n]];
    const Record& second = sides.second.records[pairs.second[n]];
    if (sides.ignored_second != nullptr && sides.ignored_second->test(second.index)) continue;
    Suspect suspect{std::min(first.index, second.index),
                    std::max(first.index, second.index),
                    0,
                    0,
                    static_cast<std::uint8_t>(first.radius_and_tags | second.radius_and_tags),
                    verdicts.sure[n] != 0};
    if ((suspect.tags & tag::turned) != 0) {
      suspect = {first.index,
                 second.index,
                 piece(sides.first, pairs.first[n]),
                 piece(sides.second, pairs.second[n]),
                 suspect.tags,
                 false};
      const bool gate = (suspect.tags & tag::gate) != 0;
      if (gate ? (first.radius_and_tags & tag::gate) != 0 : suspect.a > suspect.b) {
        std::swap(suspect.a, suspect.b);
        std::swap(suspect.piece_a, suspect.piece_b);
      }
    }
    suspects.push_back(suspect);
  }
}

}  // namespace

std::size_t NarrowPhase::run(const Sides& sides, const Kernels& kernels, Writer& writer,
                             Chain<Contact>& contacts, Buffer<Suspect>& suspects) {
  kernels.classify(sides.first, sides.second, batch_, verdicts_);
  batch_.count = 0;
  add_suspects(sides, verdicts_, suspects);

  const PairBatch& touching = verdicts_.touching;
  const BitSet* ignored = sides.ignored_second;
  return writer.add_contacts(contacts, touching.count, [&](std::size_t n, Contact& contact) {
    const std::uint32_t first = touching.first[n];
    const std::uint32_t second = touching.second[n];
    contact = {std::min(first, second), std::max(first, second)};
    return ignored == nullptr || !ignored->test(second);
  });
}

}  // namespace jostle::detail
