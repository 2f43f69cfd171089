find_package(benchmark REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)

add_subdirectory(peers)

add_executable(jostle_bench
  main.cpp options.cpp
  cases/hard.cpp cases/layout.cpp cases/query.cpp cases/scaling.cpp cases/steady.cpp cases/step.cpp
  harness/contest.cpp harness/heap_meter.cpp harness/load_meter.cpp harness/race.cpp
  harness/results.cpp
  reference/census.cpp reference/shape_tests.cpp
  report/chart.cpp report/json.cpp report/report.cpp report/tables.cpp
  trials/jostle_trials.cpp trials/neighbor_trials.cpp trials/peer_trials.cpp trials/ray_trials.cpp
  workloads/hard_scenes.cpp workloads/workload.cpp)
jostle_target_defaults(jostle_bench)
target_include_directories(jostle_bench PRIVATE ${PROJECT_SOURCE_DIR}/bench)
target_link_libraries(jostle_bench PRIVATE jostle::jostle jostle_scenes jostle_bench_peers
                      benchmark::benchmark CLI11::CLI11 nlohmann_json::nlohmann_json TBB::tbb)
