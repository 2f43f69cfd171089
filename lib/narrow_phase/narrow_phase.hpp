#pragma once

#include "narrow_phase/contact_writer.hpp"
#include "simd/kernels.hpp"

namespace jostle::detail {

/// A pair that the narrow phase could not settle alone. a < b, except that a gate comes second.
struct Suspect {
  std::uint32_t a, b;
  std::uint16_t piece_a, piece_b;
  std::uint8_t tags;     // Of either.
  bool surely_touching;  // Throughout the step, if their filters allow it.
  bool spheres;          // Both are, so their half extents need not be read.
};

/// One worker's narrow phase: turns batches of candidates into contacts and suspects.
class NarrowPhase {
 public:
  /// The records of the two grids that a batch comes from.
  struct Sides {
    Records first, second;
    const BitSet* ignored_second;  // Bodies whose second-side records are out of date. May be null.
  };

  PairBatch& batch() { return batch_; }

  /// Empties the batch. Returns the number of contacts.
  std::size_t run(const Sides& sides, const Kernels& kernels, Writer& writer,
                  Chain<Contact>& contacts, Buffer<Suspect>& suspects);

 private:
  PairBatch batch_{};
  Verdicts verdicts_{};
};

}  // namespace jostle::detail
