find_package(CLI11 REQUIRED)
if(NOT TARGET jostle_replay)
  add_subdirectory(${PROJECT_SOURCE_DIR}/tools/replay replay)
endif()

add_executable(evacuation evacuation/main.cpp evacuation/crowd.cpp)
jostle_target_defaults(evacuation)
target_link_libraries(evacuation PRIVATE jostle::jostle jostle_replay CLI11::CLI11)

if(JOSTLE_BUILD_TESTS)
  # It fails if anybody passes through a wall, or is still inside when the time is up.
  add_test(NAME example.evacuation
           COMMAND evacuation --people 300 --time-limit 300 --replay evacuation.html)
endif()
