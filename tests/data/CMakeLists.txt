# The tests start the command through a POSIX shell.
if(UNIX)
  farside_test(data farside_ground farside_mocks)
  add_dependencies(test_data farside)
  target_compile_definitions(test_data PRIVATE FARSIDE_PROGRAM="$<TARGET_FILE:farside>")
endif()
