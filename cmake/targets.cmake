# How a folder becomes a library or a test program.

find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

add_library(farside_warnings INTERFACE)
if(MSVC)
  target_compile_options(farside_warnings INTERFACE /W4)
else()
  target_compile_options(farside_warnings INTERFACE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
endif()

# farside_library(NAME [PUBLIC lib...] [PRIVATE lib...]): farside_NAME, from every .cpp in the calling folder.
function(farside_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PUBLIC;PRIVATE")
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(farside_${name} STATIC ${sources})
  target_link_libraries(farside_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE} farside_warnings)
endfunction()

# farside_test(NAME lib...): test_NAME, from every .cpp in the calling folder.
function(farside_test name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(test_${name} ${sources})
  target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(test_${name} PRIVATE ${ARGN} farside_test_support GTest::gmock_main farside_warnings)
  if(NOT MSVC)
    # Assertion macros are slow to optimise, and the code under test is optimised anyway.
    target_compile_options(test_${name} PRIVATE -O0)
  endif()
  add_test(NAME ${name} COMMAND test_${name} --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT FARSIDE_CACHE=${PROJECT_BINARY_DIR}/test-cache)
endfunction()
