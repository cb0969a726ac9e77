# The tests start the command through a POSIX shell.
if(UNIX)
  farside_test(maps farside_ground farside_mocks)
  add_dependencies(test_maps farside)
  target_compile_definitions(test_maps PRIVATE FARSIDE_PROGRAM="$<TARGET_FILE:farside>")
endif()
