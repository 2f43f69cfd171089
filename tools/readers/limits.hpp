// Input past these limits is refused. docs/trajectory_files.md lists them.
#pragma once

#include <cstddef>
#include <cstdint>

namespace jostle::readers {

inline constexpr std::size_t max_line_bytes = 1 << 20;
inline constexpr std::size_t max_json_depth = 16;

inline constexpr std::uint64_t max_unpacked_bytes = std::uint64_t{16} << 30;
/// Trajectories pack 3 to 30 times, and a bomb about 1,000 times.
inline constexpr std::uint64_t max_unpack_ratio = 200;
/// Up to this size any ratio is harmless.
inline constexpr std::uint64_t harmless_unpacked_bytes = 32 << 20;

/// A database that is packed or piped has to be held in memory.
inline constexpr std::size_t max_streamed_database_bytes = std::size_t{1} << 30;

}  // namespace jostle::readers
