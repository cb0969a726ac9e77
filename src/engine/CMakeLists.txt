find_package(Freetype REQUIRED)
find_package(reproc++ REQUIRED)

farside_library(engine PUBLIC farside_core PRIVATE farside_render Freetype::Freetype nlohmann_json::nlohmann_json reproc++)
