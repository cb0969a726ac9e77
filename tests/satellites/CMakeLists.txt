# Some of the tests start the command through a POSIX shell.
if(UNIX)
  farside_test(satellites farside_cosmos farside_mocks)
  add_dependencies(test_satellites farside)
  target_compile_definitions(test_satellites PRIVATE FARSIDE_PROGRAM="$<TARGET_FILE:farside>")
endif()
