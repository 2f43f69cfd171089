// Each function throws a Mismatch at the first difference between a world and its model.
#pragma once

#include <jostle/world.hpp>

#include "oracle/model.hpp"
#include "support/digest.hpp"

namespace support {

/// The clock and every slot.
void compare_state(const jostle::World& world, const oracle::Model& model);

/// All that the last step reported. `before` is the model just before that step.
void compare_step(const jostle::World& world, const oracle::Model& before,
                  const oracle::Model& after, double dt);

/// Every kind of query. Returns how many of the probe's rays hit something.
std::size_t compare_queries(const jostle::World& world, const oracle::Model& model,
                            const Probe& probe);

}  // namespace support
