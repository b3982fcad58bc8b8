# xsimd and doctest are an installed copy where there is one, otherwise a pinned download. Boost is never downloaded.
include(FetchContent)
option(GAMMUT_DOWNLOAD "Download a dependency that is not installed" ON)

# Defines `target` from the headers in `include_dir` of an archive. The archive's own CMake files are
# not run, so its options, tests and install rules stay out of the build.
function(gammut_fetch_headers name target include_dir url sha256)
  if(NOT GAMMUT_DOWNLOAD)
    message(FATAL_ERROR "gammut: ${name} was not found, and GAMMUT_DOWNLOAD is off. "
                        "For xsimd, -DGAMMUT_XSIMD_INCLUDE_DIR=FOLDER names its headers.")
  endif()
  message(STATUS "gammut: ${name} is not installed; fetching it")
  FetchContent_Declare(${name} URL ${url} URL_HASH SHA256=${sha256} SOURCE_SUBDIR no-cmake-files-here)
  FetchContent_MakeAvailable(${name})
  add_library(${target} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${target} INTERFACE ${${name}_SOURCE_DIR}/${include_dir})
endfunction()

function(gammut_provide_xsimd)
  set(GAMMUT_XSIMD_INCLUDE_DIR "" CACHE PATH "A folder that holds xsimd/xsimd.hpp, used in place of xsimd's package")
  if(GAMMUT_XSIMD_INCLUDE_DIR AND NOT TARGET xsimd)
    if(NOT EXISTS ${GAMMUT_XSIMD_INCLUDE_DIR}/xsimd/xsimd.hpp)
      message(FATAL_ERROR "gammut: there is no xsimd/xsimd.hpp in ${GAMMUT_XSIMD_INCLUDE_DIR}")
    endif()
    add_library(xsimd INTERFACE IMPORTED GLOBAL)
    target_include_directories(xsimd INTERFACE ${GAMMUT_XSIMD_INCLUDE_DIR})
  endif()
  include(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/find_xsimd.cmake)
  if(NOT TARGET xsimd)
    gammut_fetch_headers(xsimd xsimd include
      https://github.com/xtensor-stack/xsimd/archive/14.2.0.tar.gz
      21e841ab684b05331e81e7f782431753a029ef7b7d9d6d3ddab837e7782a40ee)
  endif()
endfunction()

function(gammut_provide_doctest)
  find_package(doctest 2.4.9 CONFIG QUIET)
  if(NOT TARGET doctest::doctest)
    gammut_fetch_headers(doctest doctest::doctest .
      https://github.com/doctest/doctest/archive/refs/tags/v2.4.11.tar.gz
      632ed2c05a7f53fa961381497bf8069093f0d6628c5f26286161fbd32a560186)
  endif()
endfunction()

# Defines Boost::headers if they are installed. conda-forge's headers come without Boost's CMake package.
function(gammut_find_boost)
  find_package(Boost 1.74 CONFIG QUIET)
  if(NOT TARGET Boost::headers)
    find_path(GAMMUT_BOOST_INCLUDE_DIR boost/math/special_functions/trigamma.hpp)
    if(GAMMUT_BOOST_INCLUDE_DIR)
      add_library(Boost::headers INTERFACE IMPORTED)
      target_include_directories(Boost::headers INTERFACE ${GAMMUT_BOOST_INCLUDE_DIR})
    endif()
  endif()
endfunction()
