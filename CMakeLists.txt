cmake_minimum_required(VERSION 4.4)
project(farside VERSION 0.1.0 LANGUAGES C CXX)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "Farside needs GCC 16 or later, which ./farside and ./check install into .env")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

include(cmake/shaders.cmake)
include(cmake/targets.cmake)
enable_testing()

# The program finds its assets at ../share/farside, in a build as in an installation.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/assets ${PROJECT_BINARY_DIR}/share/farside SYMBOLIC)

# Lowest first: a folder may include only those before it. tests/project holds that.
set(FARSIDE_LAYERS core space io formats cosmos tiles ground scene gpu render engine ui)
list(TRANSFORM FARSIDE_LAYERS PREPEND src/ OUTPUT_VARIABLE folders)
file(GLOB programs RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS apps/* tools/* tests/*)
foreach(folder IN LISTS folders programs)
  if(EXISTS ${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()
