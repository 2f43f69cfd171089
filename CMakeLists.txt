cmake_minimum_required(VERSION 3.21)
project(jostle VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Exact, time-ordered collision detection for very large crowds")

option(JOSTLE_BUILD_TOOLS "Build the jostle command" ${PROJECT_IS_TOP_LEVEL})
option(JOSTLE_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(JOSTLE_BUILD_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(JOSTLE_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(JOSTLE_INSTALL "Generate install rules" ${PROJECT_IS_TOP_LEVEL})
option(JOSTLE_WERROR "Treat compiler warnings as errors" OFF)
option(JOSTLE_STD_THREADS "Run parallel loops on std::thread, for ThreadSanitizer" OFF)
mark_as_advanced(JOSTLE_STD_THREADS)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_CXX_EXTENSIONS OFF)
endif()

include(GNUInstallDirs)
include(cmake/target_defaults.cmake)
if(JOSTLE_BUILD_TESTS)
  enable_testing()
endif()

add_subdirectory(lib)

# The standard scenes, shared by the demo, the tests and the benchmarks.
add_library(jostle_scenes INTERFACE)
target_include_directories(jostle_scenes INTERFACE scenes)

if(JOSTLE_BUILD_TOOLS)
  add_subdirectory(tools)
endif()
if(JOSTLE_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
if(JOSTLE_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
