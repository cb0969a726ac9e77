# The tests start the command through a POSIX shell.
if(UNIX)
  farside_test(streaming farside_formats farside_io farside_mocks)
  add_dependencies(test_streaming farside)
  target_compile_definitions(test_streaming PRIVATE FARSIDE_PROGRAM="$<TARGET_FILE:farside>")
endif()
