find_package(GDAL CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(farside_gdal MODULE ${sources})
target_link_libraries(farside_gdal PRIVATE farside_space GDAL::GDAL farside_warnings)
set_target_properties(farside_gdal PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET default WINDOWS_EXPORT_ALL_SYMBOLS ON)
