find_package(pugixml REQUIRED)

farside_library(ground PUBLIC farside_cosmos farside_formats farside_io PRIVATE pugixml::pugixml)
farside_wgsl_layout(farside_ground geology_layout.wgsl)
add_dependencies(farside_ground farside_gdal)
