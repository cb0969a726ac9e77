farside_library(core PUBLIC fmt::fmt Threads::Threads PRIVATE ${CMAKE_DL_LIBS})
target_include_directories(farside_core PUBLIC ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include
                                               ${PROJECT_BINARY_DIR}/generated)
target_compile_definitions(farside_core PUBLIC FARSIDE_VERSION="${PROJECT_VERSION}")
