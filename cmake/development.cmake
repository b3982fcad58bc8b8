# Examples, tests, tools and benchmarks. A project that only uses gammut never reads this file.
set(CMAKE_CXX_STANDARD 17 CACHE STRING "The C++ standard of the examples, tests and benchmarks")
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_library(gammut_warnings INTERFACE)
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  target_compile_options(gammut_warnings INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Werror>")
  # With no build type CMake would not optimise at all.
  add_compile_options($<$<AND:$<CONFIG:>,$<COMPILE_LANGUAGE:CXX>>:-O2>)
endif()

# g++ spends a tenth of its time on collecting garbage, unless it may use this many KiB first.
set(gammut_larger_heap $<$<COMPILE_LANG_AND_ID:CXX,GNU>:--param=ggc-min-heapsize=524288>)
add_compile_options(${gammut_larger_heap})
target_compile_options(gammut_compiled PRIVATE ${gammut_larger_heap})

gammut_find_boost()
set(gammut_has_boost OFF)
if(TARGET Boost::headers)
  set(gammut_has_boost ON)
endif()

option(GAMMUT_BUILD_EXAMPLES "Build the examples" ON)
option(GAMMUT_BUILD_TESTS "Build the tests, which need Boost's headers" ${gammut_has_boost})
option(GAMMUT_BUILD_BENCH "Build the benchmark, which needs Boost's headers and Google Benchmark" OFF)
option(GAMMUT_BUILD_CUDA "Build the CUDA tests, example and benchmark, which need nvcc" OFF)

if((GAMMUT_BUILD_TESTS OR GAMMUT_BUILD_BENCH) AND NOT gammut_has_boost)
  message(FATAL_ERROR "gammut's tests and benchmark need the headers of Boost 1.74 or later.")
endif()

enable_testing()

# Stands in for a test that cannot be built or run here, so that ctest lists it as skipped.
function(gammut_skip_test name needs)
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "SKIPPED: this needs ${needs}")
  set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED: ")
endfunction()

if(GAMMUT_BUILD_TESTS)
  gammut_provide_doctest()
  find_package(Eigen3 CONFIG QUIET)
  find_package(Threads REQUIRED)
  add_subdirectory(tests)
  if(NOT GAMMUT_TEST_ONLY)
    add_subdirectory(tests/packaging)
  endif()

  include(tests/cases.cmake)
  add_executable(gammut_sweep_floats EXCLUDE_FROM_ALL ${gammut_cases} tests/support/catalogue.cpp tools/sweep_floats.cpp)
  target_compile_definitions(gammut_sweep_floats PRIVATE "GAMMUT_TEST_ROLE=\"sweep_floats.hpp\"")
  target_include_directories(gammut_sweep_floats PRIVATE tools)
  target_link_libraries(gammut_sweep_floats PRIVATE gammut_test_base Threads::Threads)
  set_target_properties(gammut_sweep_floats PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

  foreach(tool IN ITEMS error_curves long_draws tail_errors)
    add_executable(gammut_${tool} EXCLUDE_FROM_ALL tools/${tool}.cpp)
    target_include_directories(gammut_${tool} PRIVATE bench)
    target_link_libraries(gammut_${tool} PRIVATE gammut::compiled gammut_warnings Boost::headers)
  endforeach()
elseif(NOT gammut_has_boost)
  message(STATUS "gammut: the tests are off; install Boost's headers and pass -DGAMMUT_BUILD_TESTS=ON for them")
endif()

if(GAMMUT_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()

if(GAMMUT_BUILD_BENCH)
  if(NOT GAMMUT_BUILD_TESTS)
    find_package(Eigen3 CONFIG QUIET)
    add_subdirectory(tests)
  endif()
  add_subdirectory(bench)
endif()

if(GAMMUT_BUILD_CUDA)
  include(${CMAKE_CURRENT_LIST_DIR}/cuda.cmake)
endif()
