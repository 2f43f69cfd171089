# A project in C alone that uses the installed package. .ci/jobs/snippets gives it its source.
cmake_minimum_required(VERSION 3.21)
project(c_consumer LANGUAGES C)

find_package(jostle REQUIRED)
add_executable(c_consumer example.c)
target_link_libraries(c_consumer PRIVATE jostle::c)
