# Each peer is built in if it is found, and left out otherwise.
set(JOSTLE_TREENSEARCH_DIR "" CACHE PATH
    "Where a built TreeNSearch is installed, with include/ and lib/ (optional)")

add_library(jostle_bench_peers STATIC peer.cpp float_shapes.cpp)
jostle_target_defaults(jostle_bench_peers)
target_include_directories(jostle_bench_peers PRIVATE ${PROJECT_SOURCE_DIR}/bench)
target_link_libraries(jostle_bench_peers PRIVATE jostle::jostle jostle_scenes TBB::tbb)

# Unlike jostle, which is measured as it ships, the peers are compiled for this very processor.
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-march=native JOSTLE_HAS_MARCH_NATIVE)
target_compile_options(jostle_bench_peers PRIVATE -ffp-contract=fast -fno-math-errno
                       $<$<BOOL:${JOSTLE_HAS_MARCH_NATIVE}>:-march=native>)

# add_peer(<source's name> HEADER <file> [LIBRARIES <name>...] [HINT <prefix>])
function(add_peer name)
  cmake_parse_arguments(PARSE_ARGV 1 peer "" "HEADER;HINT" "LIBRARIES")
  find_path(include_dir ${peer_HEADER} HINTS ${peer_HINT} PATH_SUFFIXES include bullet NO_CACHE)
  set(paths)
  foreach(library IN LISTS peer_LIBRARIES)
    find_library(path_${library} ${library} HINTS ${peer_HINT} PATH_SUFFIXES lib NO_CACHE)
    list(APPEND paths ${path_${library}})
  endforeach()
  if("${include_dir};${paths}" MATCHES "-NOTFOUND")
    if(peer_HINT)
      message(FATAL_ERROR "${peer_HINT} lacks include/${peer_HEADER} or its library in lib/")
    endif()
    message(STATUS "Benchmark peer ${name}: not found, left out")
    return()
  endif()

  message(STATUS "Benchmark peer ${name}: found")
  string(TOUPPER ${name} macro)
  set_property(SOURCE peer.cpp APPEND PROPERTY COMPILE_DEFINITIONS JOSTLE_BENCH_${macro})
  target_sources(jostle_bench_peers PRIVATE ${name}.cpp)
  target_include_directories(jostle_bench_peers SYSTEM PRIVATE ${include_dir})
  target_link_libraries(jostle_bench_peers PRIVATE ${paths})
endfunction()

add_peer(nanoflann HEADER nanoflann.hpp)
add_peer(cgal HEADER CGAL/box_intersection_d.h)
add_peer(bullet HEADER btBulletCollisionCommon.h LIBRARIES BulletCollision LinearMath)

find_package(Eigen3 QUIET NO_MODULE)
if(Eigen3_FOUND)
  add_peer(fcl HEADER fcl/fcl.h LIBRARIES fcl)
  target_link_libraries(jostle_bench_peers PRIVATE Eigen3::Eigen)
endif()

if(JOSTLE_TREENSEARCH_DIR)
  find_package(OpenMP REQUIRED)
  add_peer(tree_n_search HEADER TreeNSearch.h LIBRARIES TreeNSearch HINT ${JOSTLE_TREENSEARCH_DIR})
  target_link_libraries(jostle_bench_peers PRIVATE OpenMP::OpenMP_CXX)
endif()
