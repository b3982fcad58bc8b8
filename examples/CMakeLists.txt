# Each example exits non-zero if it misses its goal, so it is also a test.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  get_filename_component(example ${source} NAME_WE)
  add_executable(${example} ${source})
  target_link_libraries(${example} PRIVATE gammut::gammut gammut_warnings)
  add_test(NAME example_${example} COMMAND ${example})
endforeach()

# An example with a dependency of its own has a folder, and leaves itself out where that is missing.
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  get_filename_component(folder ${list} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
