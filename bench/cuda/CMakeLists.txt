# The GPU's benchmark. A peer library that is not found leaves its columns empty.
file(GLOB sources CONFIGURE_DEPENDS *.cu)
add_executable(gammut_cuda_bench ${sources})
set_target_properties(gammut_cuda_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(gammut_cuda_bench PRIVATE gammut_cuda)
target_compile_options(gammut_cuda_bench PRIVATE $<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:--extended-lambda>)

find_package(CUDAToolkit QUIET)
if(TARGET CUDA::cublas)
  target_link_libraries(gammut_cuda_bench PRIVATE CUDA::cublas)
  target_compile_definitions(gammut_cuda_bench PRIVATE GAMMUT_BENCH_CUBLAS)
endif()

find_path(GAMMUT_BOOST_INCLUDE_DIR boost/version.hpp DOC "Boost 1.87 or later, for the peers of the GPU's benchmark")
if(GAMMUT_BOOST_INCLUDE_DIR)
  target_include_directories(gammut_cuda_bench SYSTEM PRIVATE ${GAMMUT_BOOST_INCLUDE_DIR})
endif()

gammut_add_gpu_test(cuda.bench_smoke "${GAMMUT_CUDA_BENCH_LAUNCHER}" gammut_cuda_bench --elements 512 --repetitions 1)
