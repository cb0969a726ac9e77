# The tests start GDAL's programs through a POSIX shell.
if(UNIX)
  find_program(GDAL_TRANSLATE gdal_translate REQUIRED)

  farside_test(rasters farside_ground farside_mocks)
  target_compile_definitions(test_rasters PRIVATE FARSIDE_GDAL_TRANSLATE="${GDAL_TRANSLATE}"
                                                  FARSIDE_CMAKE="${CMAKE_COMMAND}")
endif()
