find_program(OGR2OGR ogr2ogr REQUIRED)

farside_test(footprints farside_tiles)
target_compile_definitions(test_footprints PRIVATE FARSIDE_CMAKE="${CMAKE_COMMAND}" FARSIDE_OGR2OGR="${OGR2OGR}")
