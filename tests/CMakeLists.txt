# functions/ has a case per public header, which case.hpp describes, and runners/ loops over what the cases add.
# families/ has a folder for each group of functions that needs calls of its own. The files there are named for their
# job: calls, pins, oracle, behaviour, accuracy and allocations.
include(cases.cmake)

# With every case, the kernels are compiled once, into the library. One case alone is quicker without it.
add_library(gammut_test_base INTERFACE)
target_include_directories(gammut_test_base INTERFACE .)
target_compile_definitions(gammut_test_base INTERFACE DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
target_link_libraries(gammut_test_base INTERFACE
  $<IF:$<BOOL:${GAMMUT_TEST_ONLY}>,gammut::gammut,gammut::compiled> Boost::headers gammut_warnings
  $<TARGET_NAME_IF_EXISTS:doctest::doctest> $<TARGET_NAME_IF_EXISTS:Eigen3::Eigen>)

# Ceres's Jet is in its headers alone, so this spares its package's search for the solver's many libraries.
find_path(GAMMUT_CERES_INCLUDE_DIR ceres/jet.h)

# Under a sanitizer the lanes' functions are not inlined, so each of the library's objects would compile most of them
# again. The default build keeps them apart, as they are shipped.
if(GAMMUT_TEST_JOIN_KERNELS)
  set_target_properties(gammut_compiled PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 24)
endif()

# gammut_test_objects(NAME [ROLE header] [UNOPTIMISED] [CASES] [FAMILIES pattern...] [FILES pattern...])
function(gammut_test_objects name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "UNOPTIMISED;CASES" "ROLE" "FAMILIES;FILES")
  set(patterns ${arg_FILES})
  foreach(pattern IN LISTS arg_FAMILIES)
    list(TRANSFORM gammut_families APPEND /${pattern} OUTPUT_VARIABLE in_families)
    list(APPEND patterns ${in_families})
  endforeach()
  set(sources "")
  if(patterns)
    file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  endif()
  if(arg_CASES)
    list(APPEND sources ${gammut_cases})
  endif()
  if(NOT TARGET Eigen3::Eigen)
    list(FILTER sources EXCLUDE REGEX "_eigen\\.cpp$")
  endif()
  if(NOT TARGET Eigen3::Eigen OR NOT GAMMUT_CERES_INCLUDE_DIR)
    list(FILTER sources EXCLUDE REGEX "_ceres\\.cpp$")
  endif()
  if(NOT sources)
    add_library(${name} INTERFACE)
    return()
  endif()
  add_library(${name} OBJECT ${sources})
  target_link_libraries(${name} PUBLIC gammut_test_base)
  if(arg_ROLE)
    target_compile_definitions(${name} PRIVATE "GAMMUT_TEST_ROLE=\"roles/${arg_ROLE}\"")
  endif()
  # Tests only drive the kernels and the reference, which are compiled elsewhere.
  if(arg_UNOPTIMISED AND CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(${name} PRIVATE -O0)
  endif()
endfunction()

if(NOT GAMMUT_TEST_ONLY)
  set(drivers drivers/*.cpp)
  set(oracle oracle/*.cpp)
endif()

gammut_test_objects(gammut_test_calls ROLE every_call.hpp CASES)
gammut_test_objects(gammut_test_truth ROLE truth.hpp CASES FAMILIES oracle.cpp)
# Most of the time goes on the front ends and on the reference's arithmetic, which the files of a batch share.
set_target_properties(gammut_test_calls gammut_test_truth PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 16)

# The benchmark needs only those two.
if(NOT GAMMUT_BUILD_TESTS)
  return()
endif()

gammut_test_objects(gammut_test_family_calls FAMILIES calls.cpp)
gammut_test_objects(gammut_test_family_pins FAMILIES pins.cpp)
gammut_test_objects(gammut_test_support FILES support/*.cpp)
gammut_test_objects(gammut_test_doctest UNOPTIMISED FILES runners/doctest.cpp)
gammut_test_objects(gammut_test_checks UNOPTIMISED CASES FILES runners/every_case.cpp)
gammut_test_objects(gammut_test_behaviour UNOPTIMISED FAMILIES behaviour*.cpp FILES ${drivers})
gammut_test_objects(gammut_test_accuracy UNOPTIMISED FAMILIES accuracy*.cpp FILES ${oracle})
# Most of the time goes on the test framework, which the files of a batch share.
set_target_properties(gammut_test_checks PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 8)
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  target_compile_options(gammut_test_doctest PRIVATE -fno-sanitize=all)
endif()

# gammut_test_program(NAME [OBJECTS name...] [SOURCES file...]). An inline function comes from the first that has it.
function(gammut_test_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "OBJECTS;SOURCES")
  list(TRANSFORM arg_OBJECTS PREPEND gammut_test_)
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_OBJECTS} gammut_test_base)
endfunction()

set(with_doctest SOURCES ${CMAKE_CURRENT_SOURCE_DIR}/runners/main.cpp OBJECTS calls family_calls support doctest)
gammut_test_program(gammut_pinned_hashes SOURCES runners/pins.cpp OBJECTS calls family_pins)
gammut_test_program(gammut_behaviour_tests ${with_doctest} checks behaviour)
gammut_test_program(gammut_accuracy_tests OBJECTS truth ${with_doctest} checks accuracy)
target_compile_definitions(gammut_accuracy_tests PRIVATE GAMMUT_TEST_ACCURACY)

# The suite `arrays` runs below, on each instruction set.
add_test(NAME behaviour COMMAND gammut_behaviour_tests --test-suite-exclude=arrays)
set_tests_properties(behaviour PROPERTIES LABELS quick)
add_test(NAME accuracy COMMAND gammut_accuracy_tests)
set_tests_properties(accuracy PROPERTIES COST 100)

# GAMMUT_ISA is only a cap, so a program skips itself where that leaves it another instruction set.
foreach(isa IN ITEMS scalar sse2 avx2 avx512 neon)
  add_test(NAME pinned_hashes.${isa} COMMAND gammut_pinned_hashes ${isa})
  add_test(NAME arrays.${isa} COMMAND gammut_behaviour_tests ${isa} --test-suite=arrays)
  set_tests_properties(pinned_hashes.${isa} arrays.${isa} PROPERTIES
    LABELS quick ENVIRONMENT GAMMUT_ISA=${isa} SKIP_RETURN_CODE 77)
endforeach()

if(NOT TARGET Eigen3::Eigen)
  gammut_skip_test(eigen_views Eigen)
  gammut_skip_test(eigen_autodiff Eigen)
endif()
if(NOT TARGET Eigen3::Eigen OR NOT GAMMUT_CERES_INCLUDE_DIR)
  gammut_skip_test(ceres_autodiff "Ceres and Eigen")
elseif(NOT GAMMUT_TEST_ONLY)
  target_include_directories(gammut_test_behaviour SYSTEM PRIVATE ${GAMMUT_CERES_INCLUDE_DIR})
endif()

add_subdirectory(resources)

if(GAMMUT_TEST_ONLY)
  return()
endif()

gammut_test_program(gammut_manual_examples SOURCES manual_examples.cpp)
add_test(NAME manual_examples COMMAND gammut_manual_examples)

find_program(GAMMUT_CLANG clang++)
if(GAMMUT_CLANG)
  add_test(NAME dangling_views COMMAND ${GAMMUT_CLANG} -std=c++17 -fsyntax-only -Xclang -verify -DGAMMUT_TEST_DANGLING
    -I${PROJECT_SOURCE_DIR}/include
    "$<$<TARGET_EXISTS:Eigen3::Eigen>:-isystem$<TARGET_PROPERTY:Eigen3::Eigen,INTERFACE_INCLUDE_DIRECTORIES>>"
    ${CMAKE_CURRENT_SOURCE_DIR}/dangling_views.cpp COMMAND_EXPAND_LISTS)
  set_tests_properties(dangling_views PROPERTIES LABELS quick)
else()
  gammut_skip_test(dangling_views clang)
endif()

# gammut_check_messages(NAME COMPILER FLAG...)
function(gammut_check_messages name)
  add_test(NAME wrong_arguments.${name} COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/check_messages.py
    ${CMAKE_CURRENT_SOURCE_DIR}/wrong_arguments.cpp ${ARGN} -std=c++17 -fsyntax-only -DGAMMUT_PORTABLE
    -I${PROJECT_SOURCE_DIR}/include "-isystem$<TARGET_PROPERTY:Eigen3::Eigen,INTERFACE_INCLUDE_DIRECTORIES>")
  set_tests_properties(wrong_arguments.${name} PROPERTIES LABELS quick)
endfunction()

find_package(Python3 3.9 COMPONENTS Interpreter QUIET)
find_program(GAMMUT_GCC g++)
if(Python3_FOUND AND TARGET Eigen3::Eigen AND GAMMUT_GCC AND GAMMUT_CLANG)
  gammut_check_messages(gcc ${GAMMUT_GCC})
  gammut_check_messages(clang ${GAMMUT_CLANG} -ferror-limit=0)
else()
  gammut_skip_test(wrong_arguments "Python 3.9, Eigen, g++ and clang")
endif()
