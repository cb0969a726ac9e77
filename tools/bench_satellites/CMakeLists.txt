# It reads POSIX's clock of a thread's processor time.
if(UNIX)
  add_executable(bench_satellites main.cpp)
  target_link_libraries(bench_satellites PRIVATE farside_cosmos farside_warnings)
endif()
