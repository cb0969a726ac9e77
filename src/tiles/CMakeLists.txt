farside_library(tiles PUBLIC farside_formats farside_io farside_space)

add_subdirectory(gdal)
add_dependencies(farside_tiles farside_gdal)
