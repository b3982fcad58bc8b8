# The CUDA tests, example and benchmark. They need nvcc and xsimd's headers, and nothing else.
enable_language(CUDA)
set(CMAKE_CUDA_STANDARD 17)
set(CMAKE_CUDA_EXTENSIONS OFF)

# The tests read the PTX in their objects, and `native` or `-real` would put only machine code there.
if(CMAKE_CUDA_ARCHITECTURES STREQUAL "native" AND CMAKE_CUDA_ARCHITECTURES_NATIVE MATCHES "^[0-9]")
  set(CMAKE_CUDA_ARCHITECTURES ${CMAKE_CUDA_ARCHITECTURES_NATIVE})
endif()
list(TRANSFORM CMAKE_CUDA_ARCHITECTURES REPLACE "-real$" "")

set(GAMMUT_CUDA_LAUNCHER "" CACHE STRING "A command, as a list, that runs each GPU test: a simulator or a sanitizer")
# Apart, because its peers use CUDA's approximate instructions, which a launcher for the tests may forbid.
set(GAMMUT_CUDA_BENCH_LAUNCHER "" CACHE STRING "The same for the benchmark's smoke test")

option(GAMMUT_CUDA_EVERY_BUILD "Also the builds and checks that CI has no time for" ON)

# Beyond making warnings errors, nvcc gets no flag that changes the code.
add_library(gammut_cuda INTERFACE)
target_link_libraries(gammut_cuda INTERFACE gammut::gammut gammut_warnings)
target_include_directories(gammut_cuda SYSTEM INTERFACE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
target_compile_options(gammut_cuda INTERFACE
  "$<$<COMPILE_LANGUAGE:CUDA>:--Werror=all-warnings;-Xcompiler=-Wall,-Wextra,-Werror>"
  # Host code only drives the kernels here, and optimising it would take longer than running it.
  $<$<COMPILE_LANGUAGE:CXX>:-O0>)

# A program that finds no device exits with 77.
function(gammut_add_gpu_test name launcher program)
  add_test(NAME ${name} COMMAND ${launcher} $<TARGET_FILE:${program}> ${ARGN})
  # A launcher that cannot provide a device is a failure, not a reason to skip.
  if(NOT launcher)
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
  endif()
endfunction()

add_subdirectory(tests/cuda)
if(GAMMUT_TEST_ONLY)
  return()
endif()

add_executable(fused_loss examples/fused_loss.cu)
target_link_libraries(fused_loss PRIVATE gammut_cuda)
gammut_add_gpu_test(cuda.example_fused_loss "${GAMMUT_CUDA_LAUNCHER}" fused_loss)

if(GAMMUT_CUDA_EVERY_BUILD)
  add_subdirectory(bench/cuda)
endif()
