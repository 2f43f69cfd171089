add_executable(jostle_native_step EXCLUDE_FROM_ALL native_step.cpp)
jostle_target_defaults(jostle_native_step)
set_target_properties(jostle_native_step PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(jostle_native_step PRIVATE jostle::jostle jostle_scenes)
