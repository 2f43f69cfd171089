#pragma once

#include <span>

#include "impact/moment.hpp"
#include "narrow_phase/narrow_phase.hpp"
#include "storage/bodies.hpp"

namespace jostle::detail {

/// One worker's time-of-impact pass: scalar, in double, on the stored positions.
///
/// It needs no table of pairs. Touching at the start of a step is the same test on the same values
/// as touching at the end of the last, so only a pair with an edited body has a past to look at.
class ImpactPass {
 public:
  struct Scene {
    const Bodies& bodies;
    const Gates& gates;
    double grain;  // With which bodies were cut into pieces.
  };

  void reserve();

  /// Returns the number of pairs that touch at some instant.
  std::size_t resolve(const Scene& scene, std::span<const Suspect> suspects, Writer& writer,
                      Findings& out);

  /// Goes over some of the last step's contacts, and ends those that an edit broke. If `awake` is
  /// given, the contacts without an awake body are kept as they are.
  void review(const Bodies& bodies, std::span<const Contact> contacts, const BitSet* awake,
              Writer& writer, Findings& out);

 private:
  template <bool Spheres>
  bool sweep_pair(const Scene& scene, const Suspect& suspect);
  /// For a pair with an edited body that touches when the step starts.
  void begin_if_new(const Bodies& bodies, std::uint32_t a, std::uint32_t b);
  /// For the round's events. They go to the pages, which last until the next step.
  void find_places(const Bodies& bodies, PageWriter& pages);
  void sweep_gate(const Scene& scene, const Suspect& suspect);

  // One round's output.
  Buffer<Contact> contacts_;
  Buffer<Moment> events_, crossings_;
  Buffer<Straddler> straddlers_;
};

/// Whether a straddler of the last step is still on its line at the end of this one.
bool stays_on_line(const Bodies& bodies, const Gates& gates, const Straddler& straddler);

}  // namespace jostle::detail
