# Rows of a trajectory table to contacts and crossings. Needs only the library.
find_package(Threads REQUIRED)
add_library(jostle_tracks STATIC
  candidates.cpp column_names.cpp contacts.cpp crossings.cpp ids.cpp normalize.cpp options.cpp
  pair_sweep.cpp plausibility.cpp presence.cpp sort_rows.cpp table.cpp text.cpp tracks.cpp
  window_search.cpp)
jostle_target_defaults(jostle_tracks)
target_link_libraries(jostle_tracks PUBLIC jostle::jostle PRIVATE Threads::Threads)
target_include_directories(jostle_tracks PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
set_target_properties(jostle_tracks PROPERTIES POSITION_INDEPENDENT_CODE ON)
