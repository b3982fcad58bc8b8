find_package(benchmark CONFIG REQUIRED)

set(GAMMUT_BENCH_MARCH native CACHE STRING "The peers' -march. With GAMMUT_ISA=avx2, x86-64-v3 compares like with like")

# Whatever the build type, gammut gets a user's plain flags and its peers get their best.
add_compile_options(-O2)
set(peer_flags -O3 -march=${GAMMUT_BENCH_MARCH} -DNDEBUG)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # g++ 12 warns about its own AVX-512 intrinsics where the peers inline them.
  list(APPEND peer_flags -Wno-uninitialized -Wno-maybe-uninitialized)
endif()
set_source_files_properties(
  scalar_peers.cpp xsimd_peer.cpp sleef_peer.cpp eigen_peer.cpp rows/std_peer.cpp rows/eigen_peer.cpp
  PROPERTIES COMPILE_OPTIONS "${peer_flags}")

add_library(gammut_bench_support OBJECT cases.cpp markdown.cpp)
target_link_libraries(gammut_bench_support PUBLIC gammut::gammut gammut_warnings)

add_executable(gammut_bench
  ${PROJECT_SOURCE_DIR}/tests/support/oracle.cpp
  errors.cpp gammut_kernels.cpp main.cpp scalar_peers.cpp table.cpp xsimd_peer.cpp
  rows/comparison.cpp rows/std_peer.cpp
  rows/gammut_reductions.cpp rows/reduction_cases.cpp rows/gammut_simplex.cpp rows/simplex_cases.cpp)
target_include_directories(gammut_bench PRIVATE . ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(gammut_bench PRIVATE gammut_bench_support Boost::headers benchmark::benchmark)

find_path(GAMMUT_SLEEF_INCLUDE_DIR sleef.h)
find_library(GAMMUT_SLEEF_LIBRARY sleef)
if(GAMMUT_SLEEF_INCLUDE_DIR AND GAMMUT_SLEEF_LIBRARY)
  target_sources(gammut_bench PRIVATE sleef_peer.cpp)
  target_include_directories(gammut_bench SYSTEM PRIVATE ${GAMMUT_SLEEF_INCLUDE_DIR})
  target_link_libraries(gammut_bench PRIVATE ${GAMMUT_SLEEF_LIBRARY})
  set_property(SOURCE main.cpp APPEND PROPERTY COMPILE_DEFINITIONS GAMMUT_BENCH_SLEEF)
else()
  message(STATUS "gammut: SLEEF is not installed, so the benchmark leaves it out")
endif()

find_package(Eigen3 CONFIG QUIET)
if(TARGET Eigen3::Eigen)
  target_sources(gammut_bench PRIVATE eigen_peer.cpp rows/eigen_peer.cpp)
  target_link_libraries(gammut_bench PRIVATE Eigen3::Eigen)
  set_property(SOURCE main.cpp rows/comparison.cpp APPEND PROPERTY COMPILE_DEFINITIONS GAMMUT_BENCH_EIGEN)
else()
  message(STATUS "gammut: Eigen is not installed, so the benchmark leaves it out")
endif()

add_executable(gammut_bench_scaling scaling.cpp)
target_link_libraries(gammut_bench_scaling PRIVATE gammut_bench_support)
find_package(OpenMP QUIET COMPONENTS CXX)
if(TARGET OpenMP::OpenMP_CXX)
  target_link_libraries(gammut_bench_scaling PRIVATE OpenMP::OpenMP_CXX)
endif()
