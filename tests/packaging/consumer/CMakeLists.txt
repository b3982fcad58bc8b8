# A user's project, which takes gammut in the way that WAY names. The test puts the Saxony fit beside this file.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)
enable_testing()

if(WAY STREQUAL "find_package")
  find_package(gammut 0.1 REQUIRED) # the first release, which every later one must satisfy
elseif(WAY STREQUAL "FetchContent")
  include(FetchContent)
  FetchContent_Declare(gammut GIT_REPOSITORY ${GAMMUT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(gammut)
else()
  add_subdirectory(${GAMMUT_SOURCE} gammut)
endif()

add_executable(saxony_fit saxony_fit.cpp)
target_link_libraries(saxony_fit PRIVATE gammut::gammut)
install(TARGETS saxony_fit)
