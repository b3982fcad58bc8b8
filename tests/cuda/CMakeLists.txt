# The checks are host code, compiled once. The kernels are compiled again for each set of nvcc flags.

add_library(gammut_cuda_harness STATIC harness.cpp)
target_include_directories(gammut_cuda_harness PUBLIC ..)
target_link_libraries(gammut_cuda_harness PUBLIC gammut_cuda)

add_library(gammut_cuda_spy STATIC runtime_spy.cpp)
target_link_libraries(gammut_cuda_spy PUBLIC gammut_cuda_harness)
foreach(function LaunchKernel MallocAsync MemsetAsync FreeAsync StreamSynchronize DeviceSynchronize)
  target_link_options(gammut_cuda_spy INTERFACE LINKER:--wrap=cuda${function})
endforeach()

add_library(gammut_cuda_host STATIC host_calls.cu)
add_library(gammut_cuda_pinned OBJECT pinned.cpp)
add_library(gammut_cuda_checks OBJECT elementwise.cpp dirichlet_kl.cpp evidential_loss.cpp queueing.cpp)
target_link_libraries(gammut_cuda_host PUBLIC gammut_cuda_harness)
target_link_libraries(gammut_cuda_pinned PUBLIC gammut_cuda_host)
target_link_libraries(gammut_cuda_checks PUBLIC gammut_cuda_host gammut_cuda_spy)

# Kernels whose intermediate files, and so their PTX, are kept in ptx/NAME.
function(gammut_add_kernels name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;FLAGS")
  set(kept ${CMAKE_CURRENT_BINARY_DIR}/ptx/${name})
  file(MAKE_DIRECTORY ${kept})
  add_library(gammut_cuda_${name} OBJECT ${arg_SOURCES})
  target_compile_options(gammut_cuda_${name} PRIVATE ${arg_FLAGS} --keep --keep-dir=${kept})
  target_link_libraries(gammut_cuda_${name} PUBLIC gammut_cuda_harness)
  set(kept_folders ${kept_folders} ${kept} PARENT_SCOPE)
endfunction()

gammut_add_kernels(forms SOURCES gpu_calls.cu user_kernels.cu)
gammut_add_kernels(types SOURCES argument_types.cu half_types.cu two_files_first.cu two_files_second.cu)
gammut_add_kernels(fast_math SOURCES gpu_calls.cu user_kernels.cu argument_types.cu FLAGS --use_fast_math)
if(GAMMUT_CUDA_EVERY_BUILD)
  # nvcc warns that the Dirichlet kernels are too large for accurate debug information. The other builds keep warnings.
  gammut_add_kernels(debug SOURCES gpu_calls.cu user_kernels.cu FLAGS -G -w)
else()
  gammut_add_kernels(debug SOURCES user_kernels.cu FLAGS -G)  # Audited, but too slow to simulate.
endif()

# gammut_add_gpu_tests(NAME [HARDWARE] [SOURCES ...] LINKS ... GROUPS ...): a program, and a test for each group.
# HARDWARE marks those that a simulator cannot run. They get no launcher.
function(gammut_add_gpu_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "HARDWARE" "" "SOURCES;LINKS;GROUPS")
  set(program gammut_cuda_${name}_tests)
  list(TRANSFORM arg_LINKS PREPEND gammut_cuda_)
  add_executable(${program} ${arg_SOURCES})
  target_link_libraries(${program} PRIVATE ${arg_LINKS})
  if(NOT arg_HARDWARE)
    set(launcher ${GAMMUT_CUDA_LAUNCHER})
  endif()
  foreach(group IN LISTS arg_GROUPS)
    gammut_add_gpu_test(cuda.${name}.${group} "${launcher}" ${program} ${group})
  endforeach()
endfunction()

gammut_add_gpu_tests(plain LINKS pinned checks forms types
  GROUPS pinned_hashes host_calls elementwise dirichlet_kl evidential_loss queueing argument_types half_types
         lost_context two_files)
gammut_add_gpu_tests(fast_math LINKS pinned fast_math GROUPS pinned_hashes argument_types)
if(GAMMUT_CUDA_EVERY_BUILD)
  gammut_add_gpu_tests(debug LINKS pinned debug GROUPS pinned_hashes)
endif()
gammut_add_gpu_tests(hardware HARDWARE SOURCES hardware.cpp LINKS forms host GROUPS graphs huge_batch)
gammut_add_gpu_tests(rdc HARDWARE SOURCES two_files_first.cu two_files_second.cu LINKS host GROUPS two_files)

# A further family is FAMILY_kernels.cu and FAMILY.cpp, with any FAMILY_*.cu and FAMILY_*.cpp.
file(GLOB families CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_kernels.cu)
list(TRANSFORM families REPLACE "_kernels\\.cu$" "")
list(REMOVE_ITEM families user)
foreach(family IN LISTS families)
  file(GLOB kernels CONFIGURE_DEPENDS ${family}_*.cu)
  file(GLOB checks CONFIGURE_DEPENDS ${family}.cpp ${family}_*.cpp)
  gammut_add_kernels(${family}_plain_kernels SOURCES ${kernels})
  add_library(gammut_cuda_${family}_checks OBJECT ${checks})
  target_link_libraries(gammut_cuda_${family}_checks PUBLIC gammut_cuda_spy)
  gammut_add_gpu_tests(${family} LINKS ${family}_checks ${family}_plain_kernels GROUPS ${family} ${family}_pinned)
  # The distributions use no instruction that the fast_math program does not.
  if(GAMMUT_CUDA_EVERY_BUILD OR NOT family STREQUAL "distributions")
    gammut_add_kernels(${family}_fast_math_kernels SOURCES ${kernels} FLAGS --use_fast_math)
    gammut_add_gpu_tests(${family}_fast_math LINKS ${family}_checks ${family}_fast_math_kernels GROUPS ${family}_pinned)
  endif()
  if(${CMAKE_CURRENT_SOURCE_DIR}/${family}_hardware.cpp IN_LIST checks)
    gammut_add_gpu_test(cuda.hardware.${family} "" gammut_cuda_${family}_tests ${family}_hardware)
  endif()
endforeach()

# Only machine code is linked when the program is built; PTX alone would leave the device link to the driver.
list(TRANSFORM CMAKE_CUDA_ARCHITECTURES REPLACE "-virtual$" "" OUTPUT_VARIABLE real_architectures)
set_target_properties(gammut_cuda_rdc_tests PROPERTIES
  CUDA_SEPARABLE_COMPILATION ON CUDA_ARCHITECTURES "${real_architectures}")

find_package(Python3 3.9 COMPONENTS Interpreter)
if(Python3_FOUND)
  set(GAMMUT_CUDA_PTXAS_ARCHITECTURES 75 90 CACHE STRING "Where the elementwise kernels must not use local memory")
  set(python ${Python3_EXECUTABLE} -B)
  set(ptx ${CMAKE_CURRENT_BINARY_DIR}/ptx)
  get_filename_component(toolkit_bin ${CMAKE_CUDA_COMPILER} DIRECTORY)
  find_program(GAMMUT_PTXAS ptxas HINTS ${toolkit_bin} REQUIRED)

  add_test(NAME cuda.audit_ptx COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/audit_ptx.py ${kept_folders})
  set(architectures ${GAMMUT_CUDA_PTXAS_ARCHITECTURES})
  if(NOT GAMMUT_CUDA_EVERY_BUILD)
    list(SUBLIST architectures 0 1 architectures)
  endif()
  foreach(architecture IN LISTS architectures)
    add_test(NAME cuda.local_memory.sm_${architecture}
      COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/check_local_memory.py ${GAMMUT_PTXAS} ${architecture}
              ${ptx}/forms ${ptx}/types)
    set_tests_properties(cuda.local_memory.sm_${architecture} PROPERTIES COST 100)
  endforeach()
else()
  message(WARNING "gammut: without Python 3.9, the PTX audit and the check for local memory are left out")
endif()
