find_package(GDAL CONFIG REQUIRED)

add_executable(make_raster main.cpp)
target_link_libraries(make_raster PRIVATE farside_io GDAL::GDAL farside_warnings)
