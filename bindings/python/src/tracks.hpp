#pragma once

#include <nanobind/nanobind.h>

namespace jostle::python {

/// The trajectory analysis behind the jostle command.
void bind_tracks(nanobind::module_& core);

}  // namespace jostle::python
