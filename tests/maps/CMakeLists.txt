# The tests start the command through a POSIX shell.
if(UNIX)
  find_program(GDAL_PROGRAM gdal REQUIRED)

  farside_test(maps farside_ground farside_mocks)
  add_dependencies(test_maps farside)
  target_compile_definitions(test_maps PRIVATE FARSIDE_PROGRAM="$<TARGET_FILE:farside>" FARSIDE_GDAL="${GDAL_PROGRAM}")
endif()
