# behaviour/ and accuracy/ hold a file per public header. Only accuracy/ needs the oracle.

# The headers with error bounds of their own, and the rest.
set(numeric_headers
  log exp lgamma digamma trigamma lbeta lchoose log_rising_factorial digamma_difference
  beta_binomial dirichlet_kl evidential_loss)
set(other_headers gammut isa views)

add_executable(gammut_pinned_hashes pinned_hashes.cpp)
target_include_directories(gammut_pinned_hashes PRIVATE .)
target_link_libraries(gammut_pinned_hashes PRIVATE gammut::gammut gammut_warnings)

add_library(gammut_test_support OBJECT
  support/compiled.cpp
  support/compiled_dirichlet.cpp
  support/compiled_evidential.cpp
  support/elementwise_checks.cpp
  support/environment.cpp
  support/expect.cpp
  support/main.cpp)
target_include_directories(gammut_test_support PUBLIC .)
target_compile_definitions(gammut_test_support PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
target_link_libraries(gammut_test_support PUBLIC gammut::gammut doctest::doctest gammut_warnings)

add_executable(gammut_behaviour_tests)
foreach(header IN LISTS numeric_headers other_headers)
  target_sources(gammut_behaviour_tests PRIVATE behaviour/${header}.cpp)
endforeach()
target_link_libraries(gammut_behaviour_tests PRIVATE gammut_test_support)
if(TARGET Eigen3::Eigen)
  target_sources(gammut_behaviour_tests PRIVATE behaviour/views_eigen.cpp)
  target_link_libraries(gammut_behaviour_tests PRIVATE Eigen3::Eigen)
else()
  message(STATUS "gammut: Eigen is not installed, so its vectors are not tested")
endif()

add_executable(gammut_accuracy_tests support/bound_check.cpp support/oracle.cpp accuracy/oracle.cpp)
foreach(header IN LISTS numeric_headers)
  target_sources(gammut_accuracy_tests PRIVATE accuracy/${header}.cpp)
endforeach()
target_link_libraries(gammut_accuracy_tests PRIVATE gammut_test_support Boost::headers)

add_subdirectory(resources)

add_test(NAME behaviour COMMAND gammut_behaviour_tests)
set_tests_properties(behaviour PROPERTIES LABELS quick)

# GAMMUT_ISA is a cap, so each value runs on any CPU, as the best ISA that it leaves.
foreach(isa IN ITEMS scalar sse2 avx2 avx512 neon)
  add_test(NAME pinned_hashes.${isa} COMMAND gammut_pinned_hashes)
  add_test(NAME arrays.${isa} COMMAND gammut_behaviour_tests --test-suite=arrays)
  set_tests_properties(pinned_hashes.${isa} arrays.${isa} PROPERTIES LABELS quick ENVIRONMENT GAMMUT_ISA=${isa})
endforeach()

# One test for all the files, since Boost takes two seconds to fill its tables each time the program starts.
add_test(NAME accuracy COMMAND gammut_accuracy_tests)
