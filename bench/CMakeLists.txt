find_package(benchmark CONFIG REQUIRED)

add_executable(gammut_bench main.cpp cases.cpp table.cpp gammut_kernels.cpp peer_kernels.cpp)
target_link_libraries(gammut_bench PRIVATE gammut::gammut gammut_warnings Boost::headers benchmark::benchmark)

# Whatever the build type, gammut gets a user's plain flags and its peers get their best.
target_compile_options(gammut_bench PRIVATE -O2)
set_source_files_properties(peer_kernels.cpp PROPERTIES COMPILE_OPTIONS "-O3;-march=native;-DNDEBUG")
