farside_test(render farside_render)
if(NOT MSVC)
  set_source_files_properties(path_tracer.cpp PROPERTIES COMPILE_OPTIONS -O2)
endif()
