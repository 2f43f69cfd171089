find_package(xsimd REQUIRED)

add_library(jostle STATIC
  support/buffer.cpp support/chain.cpp support/checks.cpp support/team.cpp support/version.cpp
  geometry/box_pair.cpp geometry/contact.cpp geometry/free_functions.cpp geometry/gate_line.cpp
  geometry/rounded_box.cpp geometry/shape.cpp geometry/timing.cpp
  simd/dispatch.cpp
  storage/bodies.cpp storage/edits.cpp storage/gates.cpp storage/motion.cpp storage/rows.cpp
  broad_phase/broad_phase.cpp broad_phase/grid_layout.cpp broad_phase/partition.cpp
  broad_phase/proxy.cpp broad_phase/tile_bins.cpp broad_phase/tile_index.cpp
  broad_phase/tile_sorter.cpp
  narrow_phase/narrow_phase.cpp
  impact/impact_pass.cpp
  report/moment_sort.cpp report/report.cpp
  query/bytes.cpp query/indexes.cpp query/list_builder.cpp query/neighbor_search.cpp
  query/neighborhood.cpp query/path_walk.cpp query/point_index.cpp query/shape_search.cpp
  world/handlers.cpp world/list_queries.cpp world/shape_queries.cpp world/step.cpp
  world/tile_worker.cpp world/world.cpp)
add_library(jostle::jostle ALIAS jostle)
jostle_target_defaults(jostle)
target_compile_features(jostle PUBLIC cxx_std_20)
target_include_directories(jostle
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE .)
# Only the headers: Debian's xsimd target also names a library, xtl, that does not exist.
get_target_property(xsimd_headers xsimd INTERFACE_INCLUDE_DIRECTORIES)
target_include_directories(jostle SYSTEM PRIVATE ${xsimd_headers})
set_source_files_properties(support/version.cpp PROPERTIES
  COMPILE_DEFINITIONS JOSTLE_VERSION="${PROJECT_VERSION}")

# Results must not depend on the flags of a project that includes this one. Link-time optimization
# could fuse multiply-adds again, or move AVX code out of its kernel.
target_compile_options(jostle PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno -fno-lto
                                      -fno-semantic-interposition)
set_target_properties(jostle PROPERTIES POSITION_INDEPENDENT_CODE ON VISIBILITY_INLINES_HIDDEN ON
                                        INTERPROCEDURAL_OPTIMIZATION OFF)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  target_compile_options(jostle PRIVATE -O3)
endif()

if(JOSTLE_STD_THREADS)
  find_package(Threads REQUIRED)
  target_sources(jostle PRIVATE support/executor_std.cpp)
  target_link_libraries(jostle PRIVATE Threads::Threads)
else()
  find_package(TBB REQUIRED)
  target_sources(jostle PRIVATE support/executor_tbb.cpp)
  target_link_libraries(jostle PRIVATE TBB::tbb)
endif()

# Kernels are optimized in every build type. Unoptimized, they would leave copies of shared inline
# functions, compiled for their instruction set, for the linker to choose from.
function(jostle_kernels isa)
  target_sources(jostle PRIVATE simd/kernels_${isa}.cpp)
  set_source_files_properties(simd/kernels_${isa}.cpp PROPERTIES COMPILE_OPTIONS "-O3;${ARGN}")
endfunction()

jostle_kernels(scalar)
include(CheckCXXSymbolExists)
check_cxx_symbol_exists(__x86_64__ "" JOSTLE_IS_X86)
check_cxx_symbol_exists(__aarch64__ "" JOSTLE_IS_AARCH64)
if(JOSTLE_IS_X86)
  set(avx2_flags -mavx2 -mbmi -mbmi2 -mpopcnt)
  jostle_kernels(sse2)
  jostle_kernels(avx2 ${avx2_flags})
  jostle_kernels(avx512 ${avx2_flags} -mavx512f -mavx512cd -mavx512dq -mavx512bw -mavx512vl)
  set_source_files_properties(simd/dispatch.cpp PROPERTIES COMPILE_DEFINITIONS JOSTLE_X86_KERNELS)
elseif(JOSTLE_IS_AARCH64)
  jostle_kernels(neon)
  set_source_files_properties(simd/dispatch.cpp PROPERTIES COMPILE_DEFINITIONS JOSTLE_NEON_KERNELS)
endif()

if(JOSTLE_INSTALL)
  include(${PROJECT_SOURCE_DIR}/cmake/install.cmake)
endif()
