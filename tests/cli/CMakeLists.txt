# The tests start the command through a POSIX shell.
if(UNIX)
  farside_test(cli farside_formats farside_io)
  add_dependencies(test_cli farside)
  target_compile_definitions(test_cli PRIVATE FARSIDE_PROGRAM="$<TARGET_FILE:farside>")
endif()
