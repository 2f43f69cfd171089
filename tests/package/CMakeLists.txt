# A user's project. CI copies it out of the checkout and gets jostle in each of three ways.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)

if(JOSTLE_URL)
  include(FetchContent)
  FetchContent_Declare(jostle GIT_REPOSITORY ${JOSTLE_URL} GIT_TAG ${JOSTLE_COMMIT})
  FetchContent_MakeAvailable(jostle)
elseif(JOSTLE_CHECKOUT)
  add_subdirectory(${JOSTLE_CHECKOUT} jostle)
else()
  find_package(jostle REQUIRED)
endif()

add_executable(consumer consumer.cpp)
target_link_libraries(consumer PRIVATE jostle::jostle)

# A plug-in, to show that the static library is position independent.
add_library(plugin MODULE consumer.cpp)
target_link_libraries(plugin PRIVATE jostle::jostle)
