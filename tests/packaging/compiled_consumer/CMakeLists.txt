# A user's project that links gammut::compiled, which it takes in the way that WAY names.
cmake_minimum_required(VERSION 3.21)
project(compiled_consumer LANGUAGES CXX)

# Every way to give flags to a whole project.
if(FOR_HASWELL)
  string(APPEND CMAKE_CXX_FLAGS " -march=haswell")
  string(APPEND CMAKE_CXX_FLAGS_RELEASE " -mavx2 -mfma")
  add_compile_options(-march=haswell $<$<COMPILE_LANGUAGE:CXX>:-mavx2>)
  add_definitions(-mf16c)
  add_library(flags INTERFACE)
  target_compile_options(flags INTERFACE -mavx)
  link_libraries(flags)
endif()

if(WAY STREQUAL "find_package")
  find_package(gammut REQUIRED COMPONENTS compiled)
elseif(WAY STREQUAL "FetchContent")
  include(FetchContent)
  FetchContent_Declare(gammut SOURCE_DIR ${GAMMUT_SOURCE})
  FetchContent_MakeAvailable(gammut)
else()
  add_subdirectory(${GAMMUT_SOURCE} gammut)
endif()

add_library(shared SHARED other_file.cpp)
target_compile_definitions(shared PRIVATE FUNCTION=in_shared_library)
target_link_libraries(shared PRIVATE gammut::compiled)

add_library(header_only STATIC other_file.cpp)
target_compile_definitions(header_only PRIVATE FUNCTION=from_headers)
target_link_libraries(header_only PRIVATE gammut::gammut)

find_package(OpenMP QUIET)
add_executable(program main.cpp)
target_link_libraries(program PRIVATE gammut::compiled shared header_only $<TARGET_NAME_IF_EXISTS:OpenMP::OpenMP_CXX>)

find_package(Eigen3 CONFIG QUIET)
if(TARGET Eigen3::Eigen)
  target_compile_definitions(program PRIVATE WITH_EIGEN)
  target_link_libraries(program PRIVATE Eigen3::Eigen)
endif()
