farside_library(test_support PUBLIC farside_space nlohmann_json::nlohmann_json)
target_include_directories(farside_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(farside_test_support PUBLIC FARSIDE_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
