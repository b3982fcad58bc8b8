# The checks are host code, compiled once. The kernels are compiled again for each set of nvcc flags.

add_library(gammut_cuda_harness STATIC harness.cpp host_calls.cu)
target_include_directories(gammut_cuda_harness PUBLIC ..)
target_link_libraries(gammut_cuda_harness PUBLIC gammut_cuda)

add_library(gammut_cuda_pinned OBJECT pinned.cpp)
add_library(gammut_cuda_checks OBJECT elementwise.cpp dirichlet_kl.cpp evidential_loss.cpp queueing.cpp runtime_spy.cpp)
target_link_libraries(gammut_cuda_pinned PUBLIC gammut_cuda_harness)
target_link_libraries(gammut_cuda_checks PUBLIC gammut_cuda_harness)
foreach(function LaunchKernel MallocAsync MemsetAsync FreeAsync StreamSynchronize DeviceSynchronize)
  target_link_options(gammut_cuda_checks INTERFACE LINKER:--wrap=cuda${function})
endforeach()

# Kernels whose intermediate files, and so their PTX, are kept in ptx/NAME.
function(gammut_add_kernels name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;FLAGS")
  set(kept ${CMAKE_CURRENT_BINARY_DIR}/ptx/${name})
  file(MAKE_DIRECTORY ${kept})
  add_library(gammut_cuda_${name} OBJECT ${arg_SOURCES})
  target_compile_options(gammut_cuda_${name} PRIVATE ${arg_FLAGS} --keep --keep-dir=${kept})
  target_link_libraries(gammut_cuda_${name} PUBLIC gammut_cuda_harness)
endfunction()

gammut_add_kernels(forms SOURCES gpu_calls.cu user_kernels.cu)
gammut_add_kernels(types SOURCES argument_types.cu half_types.cu two_files_first.cu two_files_second.cu)
gammut_add_kernels(fast_math SOURCES gpu_calls.cu user_kernels.cu argument_types.cu FLAGS --use_fast_math)
gammut_add_kernels(debug SOURCES gpu_calls.cu user_kernels.cu FLAGS -G)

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
gammut_add_gpu_tests(debug LINKS pinned debug GROUPS pinned_hashes)
gammut_add_gpu_tests(hardware HARDWARE SOURCES hardware.cpp LINKS forms GROUPS graphs huge_batch)
gammut_add_gpu_tests(rdc HARDWARE SOURCES two_files_first.cu two_files_second.cu LINKS harness GROUPS two_files)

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

  add_test(NAME cuda.audit_ptx
    COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/audit_ptx.py ${ptx}/forms ${ptx}/types ${ptx}/fast_math ${ptx}/debug)
  foreach(architecture IN LISTS GAMMUT_CUDA_PTXAS_ARCHITECTURES)
    add_test(NAME cuda.local_memory.sm_${architecture}
      COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/check_local_memory.py ${GAMMUT_PTXAS} ${architecture}
              ${ptx}/forms ${ptx}/types)
    set_tests_properties(cuda.local_memory.sm_${architecture} PROPERTIES COST 100)
  endforeach()
else()
  message(WARNING "gammut: without Python 3.9, the PTX audit and the check for local memory are left out")
endif()
