# The header alone: httplib's own target would also compile TLS and compression, which no mock uses.
find_path(HTTPLIB_INCLUDE_DIR httplib.h REQUIRED)
find_package(PNG REQUIRED)

farside_library(mocks PUBLIC farside_space PRIVATE nlohmann_json::nlohmann_json PNG::PNG)
target_include_directories(farside_mocks PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_include_directories(farside_mocks SYSTEM PRIVATE ${HTTPLIB_INCLUDE_DIR})
if(NOT MSVC)
  target_compile_options(farside_mocks PRIVATE -O0)
  set_source_files_properties(mock_tiles.cpp PROPERTIES COMPILE_OPTIONS -O2)
endif()
