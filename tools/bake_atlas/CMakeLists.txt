file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(bake_atlas ${sources})
target_link_libraries(bake_atlas PRIVATE farside_ground nlohmann_json::nlohmann_json farside_warnings)
