// Turns arguments into checked options. Each function throws UsageError.
#pragma once

#include <jostle/gate.hpp>
#include <vector>

#include "cli/commands.hpp"
#include "readers/read_file.hpp"
#include "tracks/contacts.hpp"

namespace jostle::cli {

[[nodiscard]] readers::ReadOptions read_options(const FileArguments& arguments);
[[nodiscard]] tracks::ContactOptions contact_options(const FileArguments& arguments);
[[nodiscard]] std::vector<GateDef> gates_of(const FileArguments& arguments);

}  // namespace jostle::cli
