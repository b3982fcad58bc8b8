# Each example exits non-zero if it misses its goal, so it is also a test.
# Beside the tests they share the compiled kernels. Alone, each is quicker with the few that it needs.
set(gammut_for_examples $<IF:$<BOOL:${GAMMUT_BUILD_TESTS}>,gammut::compiled,gammut::gammut>)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  get_filename_component(example ${source} NAME_WE)
  add_executable(${example} ${source})
  target_link_libraries(${example} PRIVATE ${gammut_for_examples} gammut_warnings)
  add_test(NAME example_${example} COMMAND ${example})
endforeach()

# The simulation in saxony_fit must give the known result on any number of threads.
find_package(OpenMP QUIET COMPONENTS CXX)
target_link_libraries(saxony_fit PRIVATE $<TARGET_NAME_IF_EXISTS:OpenMP::OpenMP_CXX>)
set_tests_properties(example_saxony_fit PROPERTIES ENVIRONMENT OMP_NUM_THREADS=1)
add_test(NAME example_saxony_fit.threads COMMAND saxony_fit)
set_tests_properties(example_saxony_fit.threads PROPERTIES ENVIRONMENT "OMP_NUM_THREADS=3;OMP_WAIT_POLICY=passive")

# An example with a dependency of its own has a folder, and leaves itself out where that is missing.
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  get_filename_component(folder ${list} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
