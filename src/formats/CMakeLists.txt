find_package(draco REQUIRED)
find_package(libdeflate REQUIRED)
find_package(libjpeg-turbo REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(OpenEXR REQUIRED)
find_package(PNG REQUIRED)
find_package(pugixml REQUIRED)
find_package(simdjson REQUIRED)
find_package(WebP REQUIRED)

farside_library(formats
  PUBLIC farside_space
  PRIVATE farside_io draco::draco libdeflate::libdeflate_shared libjpeg-turbo::turbojpeg meshoptimizer::meshoptimizer PNG::PNG
          nlohmann_json::nlohmann_json OpenEXR::OpenEXR pugixml::pugixml simdjson::simdjson WebP::webp)
farside_wgsl_layout(farside_formats packed_layout.wgsl)

include(${PROJECT_SOURCE_DIR}/cmake/basis_universal.cmake)
target_link_libraries(farside_formats PRIVATE $<TARGET_NAME_IF_EXISTS:basis_transcoder>)
