find_package(draco REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(name buildings geojson polygon style tags)
  list(APPEND sources ${PROJECT_SOURCE_DIR}/src/tiles/footprint_${name}.cpp)
endforeach()
add_executable(make_city ${sources})
target_link_libraries(make_city PRIVATE farside_formats farside_io draco::draco nlohmann_json::nlohmann_json farside_warnings)
