# The checks are host code, compiled once. The kernels are compiled for each build, which is a set of nvcc flags.
# Those of a case come from roles/gpu.cuh. A family has FAMILY_kernels.cu, FAMILY_pins.cpp and its checks, FAMILY.cpp.
include(../cases.cmake)
list(TRANSFORM gammut_cases REPLACE ".*/|\\.cpp$" "" OUTPUT_VARIABLE cases)
list(TRANSFORM gammut_families REPLACE ".*/" "" OUTPUT_VARIABLE families)

# Every case is in the plain build. In a brief run, these stand for the others under -G and --use_fast_math, and in the
# host half of a .cu file.
set(core_cases beta_binomial digamma digamma_difference dirichlet_kl exp lbeta lchoose lgamma log log_rising_factorial
               trigamma)
set(other_cases ${cases})
list(REMOVE_ITEM other_cases ${core_cases})

add_library(gammut_cuda_harness STATIC harness.cpp runtime_spy.cpp)
target_include_directories(gammut_cuda_harness PUBLIC ..)
target_link_libraries(gammut_cuda_harness PUBLIC gammut_cuda)
# The checks of the PTX read it from the objects, which are all that a compiler cache restores.
target_compile_options(gammut_cuda_harness PUBLIC $<$<COMPILE_LANGUAGE:CUDA>:--no-compress>)
foreach(function LaunchKernel Malloc MallocAsync MemsetAsync Free FreeAsync StreamIsCapturing StreamSynchronize
                 DeviceSynchronize DeviceGetAttribute)
  target_link_options(gammut_cuda_harness INTERFACE LINKER:--wrap=cuda${function})
endforeach()

# gammut_cuda_objects(NAME [KERNELS] SOURCES ... [FLAGS ...]). The PTX of KERNELS is audited.
function(gammut_cuda_objects name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "KERNELS" "" "SOURCES;FLAGS")
  add_library(gammut_cuda_${name} OBJECT ${arg_SOURCES})
  target_compile_options(gammut_cuda_${name} PRIVATE ${arg_FLAGS})
  target_link_libraries(gammut_cuda_${name} PUBLIC gammut_cuda_harness)
  if(arg_KERNELS)
    set(audited ${audited} $<TARGET_OBJECTS:gammut_cuda_${name}> PARENT_SCOPE)
  endif()
endfunction()

# gammut_cuda_cases(BUILD PER_FILE n [DEFINE macro] CASES ...) writes files that compile the cases, and appends them to
# BUILD_sources. Parsing the shared headers takes longer than most cases' kernels do, so a file holds several.
function(gammut_cuda_cases build)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "PER_FILE;DEFINE" "CASES")
  while(arg_CASES)
    list(SUBLIST arg_CASES 0 ${arg_PER_FILE} batch)
    list(REMOVE_ITEM arg_CASES ${batch})
    set(text "#define GAMMUT_TEST_ROLE \"roles/gpu.cuh\"\n")
    if(arg_DEFINE)
      string(APPEND text "#define ${arg_DEFINE}\n")
    endif()
    foreach(case IN LISTS batch)
      if(NOT arg_DEFINE STREQUAL "GAMMUT_TEST_USER_KERNELS_ONLY")
        string(APPEND text "#include <gammut/gpu/${case}.cuh>\n")
      endif()
      string(APPEND text "#include \"functions/${case}.cpp\"\n")
    endforeach()
    list(GET batch 0 first)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${build}/from_${first}.cu)
    file(CONFIGURE OUTPUT ${source} CONTENT "${text}")
    list(APPEND ${build}_sources ${source})
  endwhile()
  set(${build}_sources ${${build}_sources} PARENT_SCOPE)
endfunction()

# gammut_cuda_program(NAME [HARDWARE] [SOURCES ...] OBJECTS ... GROUPS ...): a program, and a test for each group.
# HARDWARE marks those that a simulator cannot run. They get no launcher.
function(gammut_cuda_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "HARDWARE" "" "SOURCES;OBJECTS;GROUPS")
  set(program gammut_cuda_${name}_tests)
  list(TRANSFORM arg_OBJECTS PREPEND gammut_cuda_)
  add_executable(${program} ${arg_SOURCES})
  target_link_libraries(${program} PRIVATE ${arg_OBJECTS})
  if(NOT arg_HARDWARE)
    set(launcher ${GAMMUT_CUDA_LAUNCHER})
  endif()
  foreach(group IN LISTS arg_GROUPS)
    gammut_add_gpu_test(cuda.${name}.${group} "${launcher}" ${program} ${group})
  endforeach()
endfunction()

list(LENGTH core_cases all_core)
if(GAMMUT_TEST_ONLY)
  gammut_cuda_cases(plain PER_FILE 1 CASES ${cases})
elseif(GAMMUT_CUDA_EVERY_BUILD)
  gammut_cuda_cases(plain PER_FILE 1 DEFINE GAMMUT_TEST_HOST_HALF CASES ${cases})
  gammut_cuda_cases(fast_math PER_FILE ${all_core} CASES ${core_cases} ${other_cases})
else()
  gammut_cuda_cases(plain PER_FILE 4 DEFINE GAMMUT_TEST_HOST_HALF CASES ${core_cases})
  gammut_cuda_cases(plain PER_FILE 4 CASES ${other_cases})
  # The tails convert a float to a loop count, which none of the core cases does.
  gammut_cuda_cases(fast_math PER_FILE ${all_core} CASES ${core_cases} gammainc)
endif()
if(cases)
  set(pin_sources pins.cpp)
  set(pin_groups pins)
endif()
foreach(family IN LISTS families)
  list(APPEND plain_sources ${family}_kernels.cu)
  list(APPEND fast_math_sources ${family}_kernels.cu)
  list(APPEND pin_sources ${family}_pins.cpp)
  list(APPEND pin_groups ${family}_pins)
endforeach()
gammut_cuda_objects(plain KERNELS SOURCES ${plain_sources})
set(assembled $<TARGET_OBJECTS:gammut_cuda_plain>)

if(GAMMUT_TEST_ONLY)
  gammut_cuda_program(plain SOURCES ${pin_sources} OBJECTS plain GROUPS ${pin_groups})
else()
  list(TRANSFORM families APPEND .cpp OUTPUT_VARIABLE family_checks)
  gammut_cuda_objects(pins SOURCES ${pin_sources})
  gammut_cuda_objects(host SOURCES evidential_host.cu)
  gammut_cuda_objects(types KERNELS
    SOURCES argument_types.cu containers.cu half_types.cu integer_counts.cu two_files_first.cu two_files_second.cu)
  list(APPEND assembled $<TARGET_OBJECTS:gammut_cuda_types>)
  gammut_cuda_objects(autodiff KERNELS SOURCES autodiff.cu)
  gammut_cuda_objects(workspace SOURCES workspace.cu)
  gammut_cuda_program(plain SOURCES elementwise.cpp rows.cpp queueing.cpp simplex_host.cpp ${family_checks}
    OBJECTS plain pins host types autodiff workspace
    GROUPS ${pin_groups} host_calls elementwise rows ${families} queueing argument_types containers half_types lost_context
           two_files workspace)

  gammut_cuda_objects(fast_math KERNELS SOURCES ${fast_math_sources} argument_types.cu FLAGS --use_fast_math)
  gammut_cuda_program(fast_math OBJECTS fast_math pins host GROUPS ${pin_groups} argument_types)

  if(GAMMUT_CUDA_EVERY_BUILD)
    gammut_cuda_cases(debug PER_FILE ${all_core} CASES ${core_cases} ${other_cases})
    # nvcc warns that the Dirichlet kernels are too large for accurate debug information.
    gammut_cuda_objects(debug KERNELS SOURCES ${debug_sources} evidential_kernels.cu FLAGS -G -w)
    gammut_cuda_program(debug SOURCES pins.cpp evidential_pins.cpp OBJECTS debug GROUPS pins evidential_pins)
  else()
    gammut_cuda_cases(debug PER_FILE ${all_core} DEFINE GAMMUT_TEST_USER_KERNELS_ONLY CASES ${core_cases})
    # These are audited, but too slow to simulate.
    gammut_cuda_objects(debug KERNELS SOURCES ${debug_sources} evidential_kernels.cu
      FLAGS -G -DGAMMUT_TEST_USER_KERNELS_ONLY=)
  endif()

  gammut_cuda_program(hardware HARDWARE SOURCES hardware.cpp OBJECTS plain host workspace GROUPS graphs huge_batch)
  gammut_cuda_program(rdc HARDWARE SOURCES two_files_first.cu two_files_second.cu OBJECTS host GROUPS two_files)
  # Only machine code is linked when the program is built; PTX alone would leave the device link to the driver.
  list(TRANSFORM CMAKE_CUDA_ARCHITECTURES REPLACE "-virtual$" "" OUTPUT_VARIABLE real_architectures)
  set_target_properties(gammut_cuda_rdc_tests PROPERTIES
    CUDA_SEPARABLE_COMPILATION ON CUDA_ARCHITECTURES "${real_architectures}")
endif()

find_package(Python3 3.9 COMPONENTS Interpreter)
set(GAMMUT_CUDA_PTXAS_ARCHITECTURES 75 90 CACHE STRING "Where the kernels' registers and stacks are checked")
get_filename_component(toolkit_bin ${CMAKE_CUDA_COMPILER} DIRECTORY)
find_program(GAMMUT_PTXAS ptxas HINTS ${toolkit_bin} REQUIRED)

function(gammut_python_check name script)
  if(Python3_FOUND)
    add_test(NAME cuda.${name} COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${ARGN}
      COMMAND_EXPAND_LISTS)
    set_tests_properties(cuda.${name} PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED: ")
  else()
    gammut_skip_test(cuda.${name} "Python 3.9")
  endif()
endfunction()

gammut_python_check(audit_ptx audit_ptx.py ${audited})
if(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 12.4)
  gammut_skip_test(cuda.wrong_arguments "the mdspan of CUDA 12.4")
elseif(NOT GAMMUT_TEST_ONLY)
  gammut_python_check(wrong_arguments ../check_messages.py ${CMAKE_CURRENT_SOURCE_DIR}/wrong_arguments.cu
    ${CMAKE_CUDA_COMPILER} -std=c++17 -DGAMMUT_PORTABLE -ptx -o wrong_arguments.ptx -I${PROJECT_SOURCE_DIR}/include)
endif()
set(architectures ${GAMMUT_CUDA_PTXAS_ARCHITECTURES})
if(NOT GAMMUT_CUDA_EVERY_BUILD)
  list(SUBLIST architectures 0 1 architectures)
endif()
# One case or family may have no elementwise kernel.
if(GAMMUT_TEST_ONLY)
  set(if_any --if-any)
endif()
foreach(architecture IN LISTS architectures)
  gammut_python_check(local_memory.sm_${architecture} check_local_memory.py ${if_any}
    --reports ${CMAKE_CURRENT_BINARY_DIR}/ptxas ${GAMMUT_PTXAS} ${architecture} ${assembled})
  set_tests_properties(cuda.local_memory.sm_${architecture} PROPERTIES COST 100)
endforeach()

# NVRTC compiles when the tests run, and nvcc then packs its PTX for the runtime.
if(GAMMUT_TEST_ONLY)
  return()
endif()
find_library(GAMMUT_NVRTC nvrtc HINTS ${CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES} NO_DEFAULT_PATH)
if(GAMMUT_NVRTC AND Python3_FOUND)
  gammut_python_check(nvrtc.compile nvrtc.py ${GAMMUT_NVRTC} ${CMAKE_CURRENT_SOURCE_DIR}/nvrtc_kernels.cu nvrtc.ptx
    -std=c++17 -default-device --use_fast_math -arch=compute_75 -I${PROJECT_SOURCE_DIR}/include
    -I${PROJECT_SOURCE_DIR}/tests)
  gammut_python_check(nvrtc.audit_ptx audit_ptx.py nvrtc.ptx)
  add_test(NAME cuda.nvrtc.pack
    COMMAND ${CMAKE_CUDA_COMPILER} -fatbin -arch=compute_75 --no-compress nvrtc.ptx -o nvrtc.fatbin)
  # CMake links the runtime only to a program that has a .cu file, so it gets one.
  gammut_cuda_program(nvrtc SOURCES nvrtc.cpp OBJECTS workspace GROUPS bits)
  target_compile_definitions(gammut_cuda_nvrtc_tests PRIVATE GAMMUT_PORTABLE)
  set_tests_properties(cuda.nvrtc.compile PROPERTIES FIXTURES_SETUP nvrtc_ptx COST 100)
  set_tests_properties(cuda.nvrtc.audit_ptx cuda.nvrtc.pack PROPERTIES FIXTURES_REQUIRED nvrtc_ptx)
  set_tests_properties(cuda.nvrtc.pack PROPERTIES FIXTURES_SETUP nvrtc_fatbin)
  set_tests_properties(cuda.nvrtc.bits PROPERTIES FIXTURES_REQUIRED nvrtc_fatbin)
else()
  gammut_skip_test(cuda.nvrtc "NVRTC and Python 3.9")
endif()
