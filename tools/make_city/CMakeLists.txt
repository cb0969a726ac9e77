find_package(draco REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(make_city ${sources})
target_link_libraries(make_city PRIVATE farside_tiles draco::draco nlohmann_json::nlohmann_json farside_warnings)
