# Each example exits non-zero if it misses its goal, so it is also a test.
foreach(example saxony_fit evidential_training)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE gammut::gammut gammut_warnings)
  add_test(NAME example_${example} COMMAND ${example})
endforeach()
