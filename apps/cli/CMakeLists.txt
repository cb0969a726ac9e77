find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(farside ${sources})
target_link_libraries(farside PRIVATE farside_engine farside_viewer CLI11::CLI11 farside_warnings)
if(NOT MSVC)
  # CLI11 is slow to optimise, and runs once.
  set_source_files_properties(arguments.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()
