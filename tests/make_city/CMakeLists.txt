# The test starts the program through a POSIX shell.
if(UNIX)
  farside_test(make_city farside_tiles)
  add_dependencies(test_make_city make_city)
  target_compile_definitions(test_make_city PRIVATE MAKE_CITY_PROGRAM="$<TARGET_FILE:make_city>")
endif()
