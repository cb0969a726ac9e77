find_package(glfw3 REQUIRED)

farside_library(viewer PUBLIC farside_engine PRIVATE farside_ui glfw)
target_include_directories(farside_viewer PUBLIC ${PROJECT_SOURCE_DIR}/apps)
