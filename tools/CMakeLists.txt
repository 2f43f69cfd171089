add_subdirectory(tracks)
add_subdirectory(replay)
add_subdirectory(readers)
add_subdirectory(cli)
