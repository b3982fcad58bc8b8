# A user's project: it takes gammut from GAMMUT_SOURCE_DIR if that is set, and otherwise from an installation.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)

if(GAMMUT_SOURCE_DIR)
  add_subdirectory(${GAMMUT_SOURCE_DIR} gammut)
else()
  find_package(gammut 0.1 REQUIRED)
endif()

if(TARGET gammut_warnings)
  message(FATAL_ERROR "gammut's development targets have leaked into a user's build")
endif()

add_executable(consumer main.cpp second_file.cpp)
target_link_libraries(consumer PRIVATE gammut::gammut)
