# gammut::compiled: the host kernels in a static library. It is built only where it is linked or installed.
include(${PROJECT_SOURCE_DIR}/cmake/any_cpu.cmake)

set(GAMMUT_COMPILED_HEADERS "" CACHE STRING "The headers that gammut::compiled serves, as in lgamma;softmax. Empty means all.")

add_library(gammut_compiled STATIC bad_call.cpp isa.cpp)
add_library(gammut::compiled ALIAS gammut_compiled)
gammut_build_for_any_cpu(gammut_compiled)
target_link_libraries(gammut_compiled PUBLIC gammut)
target_compile_definitions(gammut_compiled PUBLIC GAMMUT_COMPILED PRIVATE GAMMUT_DETAIL_LIBRARY)
target_include_directories(gammut_compiled PRIVATE .)
set_target_properties(gammut_compiled PROPERTIES
  EXPORT_NAME compiled
  EXPORT_COMPILE_COMMANDS ${PROJECT_IS_TOP_LEVEL}
  POSITION_INDEPENDENT_CODE ON
  CXX_VISIBILITY_PRESET hidden # so that two shared libraries can hold different releases
  UNITY_BUILD OFF) # a linker takes whole objects
# Each of these undefines a macro that the other files need.
set_source_files_properties(bad_call.cpp isa.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(NOT GAMMUT_INSTALL_COMPILED)
  set_target_properties(gammut_compiled PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
  # First, so that it yields to any level that the build names.
  string(PREPEND CMAKE_CXX_FLAGS "-O2 ")
  # Link-time optimisation would compile the kernels again for each program.
  target_compile_options(gammut_compiled PRIVATE -fno-lto -ffunction-sections -fdata-sections)
endif()

# Adds an object per type for a public header. A call of detail::FRONT_END<TAGS>(...) in the header becomes the line
# GAMMUT_ENTRY_FRONT_END(TAGS), if entries.hpp has such a macro. A header with a front end of its own has its entries in
# listed/ instead.
function(gammut_compile_header header front_ends)
  cmake_path(GET header STEM name)
  file(READ ${header} text)
  string(REGEX MATCHALL "detail::(${front_ends})<[^(]*>\\(" entries "${text}")
  list(TRANSFORM entries REPLACE "detail::|[ \r\n]" "")
  list(TRANSFORM entries REPLACE "^([a-z_]+)<(.*)>\\($" "GAMMUT_ENTRY_\\1(\\2)")
  list(REMOVE_DUPLICATES entries)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/listed/${name}.inl)
    list(APPEND entries "#include \"listed/${name}.inl\"")
  elseif(NOT entries)
    return()
  endif()
  list(JOIN entries "\n" entries)

  # Its includes of other public headers are there for users alone.
  string(REGEX MATCHALL "#include <gammut/detail/[^>]*>" includes "${text}")
  list(JOIN includes "\n" includes)

  foreach(type IN ITEMS float double)
    configure_file(object.cpp.in ${name}_${type}.cpp @ONLY)
    target_sources(gammut_compiled PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}_${type}.cpp)
  endforeach()
endfunction()

file(READ entries.hpp macros)
string(REGEX MATCHALL "#define GAMMUT_ENTRY_[a-z_]+" front_ends "${macros}")
list(TRANSFORM front_ends REPLACE "#define GAMMUT_ENTRY_" "")
list(JOIN front_ends | front_ends)

if(GAMMUT_COMPILED_HEADERS)
  list(TRANSFORM GAMMUT_COMPILED_HEADERS REPLACE ".+" "${PROJECT_SOURCE_DIR}/include/gammut/\\0.hpp" OUTPUT_VARIABLE headers)
else()
  file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/gammut/*.hpp)
endif()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS entries.hpp ${headers})
foreach(header IN LISTS headers)
  gammut_compile_header(${header} ${front_ends})
endforeach()
