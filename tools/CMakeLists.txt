add_subdirectory(tracks)
add_subdirectory(replay)
