# gammut's calls and the true results are the tests' objects. Here the cases are compiled once more, beside their peers.
find_package(benchmark CONFIG REQUIRED)
include(${PROJECT_SOURCE_DIR}/tests/cases.cmake)

set(GAMMUT_BENCH_MARCH native CACHE STRING "The peers' -march. With GAMMUT_ISA=avx2, x86-64-v3 compares like with like")

# gammut gets a user's plain flags, and its peers get their best.
add_compile_options(-O2)
include_directories(.)

add_library(gammut_bench_support OBJECT inputs.cpp markdown.cpp)
target_link_libraries(gammut_bench_support PRIVATE gammut_test_base)

add_library(gammut_bench_other_calls OBJECT other_calls.cpp)
target_include_directories(gammut_bench_other_calls PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(gammut_bench_other_calls PRIVATE gammut::gammut gammut_warnings)

list(TRANSFORM gammut_families REPLACE "^.*/([^/]+)$" "families/\\1.cpp" OUTPUT_VARIABLE families)
list(TRANSFORM families REPLACE "\\.cpp$" _peers.cpp OUTPUT_VARIABLE family_peers)

add_library(gammut_bench_peers OBJECT ${gammut_cases} ${family_peers})
target_link_libraries(gammut_bench_peers PRIVATE gammut_test_base)
target_compile_definitions(gammut_bench_peers PRIVATE "GAMMUT_TEST_ROLE=\"peers.hpp\"")
target_compile_options(gammut_bench_peers PRIVATE -O3 -march=${GAMMUT_BENCH_MARCH} -DNDEBUG
  # g++ 12 warns about its own AVX-512 intrinsics where the peers inline them.
  "$<$<CXX_COMPILER_ID:GNU>:-Wno-uninitialized;-Wno-maybe-uninitialized>")
# Most of the time goes on Boost and Eigen, which the files of a group share.
set_target_properties(gammut_bench_peers PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
set_source_files_properties(${family_peers} PROPERTIES UNITY_GROUP families)
set_source_files_properties(${gammut_cases} families/evidential_peers.cpp PROPERTIES UNITY_GROUP cases)

find_path(GAMMUT_SLEEF_INCLUDE_DIR sleef.h)
find_library(GAMMUT_SLEEF_LIBRARY sleef)
if(GAMMUT_SLEEF_INCLUDE_DIR AND GAMMUT_SLEEF_LIBRARY)
  target_include_directories(gammut_bench_peers SYSTEM PRIVATE ${GAMMUT_SLEEF_INCLUDE_DIR})
  target_link_libraries(gammut_bench_peers PUBLIC ${GAMMUT_SLEEF_LIBRARY})
  target_compile_definitions(gammut_bench_peers PRIVATE GAMMUT_BENCH_SLEEF)
else()
  message(STATUS "gammut: SLEEF is not installed, so the benchmark leaves it out")
endif()
if(TARGET Eigen3::Eigen)
  target_compile_definitions(gammut_bench_peers PRIVATE GAMMUT_BENCH_EIGEN)
else()
  message(STATUS "gammut: Eigen is not installed, so the benchmark leaves it out")
endif()

# An inline function comes from the first object that has it, so the peers go after gammut's calls.
add_executable(gammut_bench main.cpp cases.cpp ${families})
target_link_libraries(gammut_bench PRIVATE gammut_test_calls gammut_bench_other_calls gammut_bench_support gammut_test_truth
  gammut_bench_peers gammut_test_base benchmark::benchmark)

if(GAMMUT_TEST_ONLY)
  return()
endif()

# A call borrows the OpenMP of the file that makes it, so this program makes its own.
add_executable(gammut_bench_scaling scaling.cpp)
find_package(OpenMP QUIET COMPONENTS CXX)
target_link_libraries(gammut_bench_scaling PRIVATE
  gammut_bench_support gammut_test_base $<TARGET_NAME_IF_EXISTS:OpenMP::OpenMP_CXX>)

# One trial of each kind. The expression wants their lines in order, with a time and an error in both types.
add_test(NAME bench COMMAND gammut_bench --benchmark_repetitions=1
  "--benchmark_filter=^(evidential_loss|exp|dirichlet_entropy_grad/K=16|cumsum/n=64|softmax/K=64)/")
set(cell "[^|]*\\|")
set(figures "( +[0-9][^|]*\\|${cell} +[0-9][^|]*\\|)")
set(lines "")
foreach(label IN ITEMS evidential_loss exp dirichlet_entropy_grad cumsum softmax)
  string(APPEND lines ".*\\| ${label} +\\|${cell} gammut +\\|${figures}+\n\\| +\\| +\\| [A-Za-z]")
endforeach()
set_tests_properties(bench PROPERTIES LABELS quick
  PASS_REGULAR_EXPRESSION "${lines}" FAIL_REGULAR_EXPRESSION "not the same function")
