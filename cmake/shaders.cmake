# WGSL at build time. The two functions add build steps, which run this same file as a script.

cmake_minimum_required(VERSION 4.4)

# farside_wgsl_layout(TARGET FILE): the structs and constants of FILE as C++, in <folder>/<name>.wgsl.h.
function(farside_wgsl_layout target file)
  file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_SOURCE_DIR}/${file})
  set(header ${PROJECT_BINARY_DIR}/generated/${name}.h)
  add_custom_command(
    OUTPUT ${header}
    COMMAND ${CMAKE_COMMAND} -DLAYOUT=${CMAKE_CURRENT_SOURCE_DIR}/${file} -DOUTPUT=${header} -P
            ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${file} ${CMAKE_CURRENT_FUNCTION_LIST_FILE})
  target_sources(${target} PRIVATE ${header})
endfunction()

# farside_shaders(TARGET): each .wgsl of the calling folder that has an entry point, with its includes expanded, is
# written to build/shaders and embedded as `shaders::name` in <folder>/shaders.h.
function(farside_shaders target)
  file(GLOB_RECURSE all CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*.wgsl ${CMAKE_CURRENT_SOURCE_DIR}/*.wgsl)
  get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  set(stem ${PROJECT_BINARY_DIR}/generated/${folder}/shaders)
  add_custom_command(
    OUTPUT ${stem}.cpp
    BYPRODUCTS ${stem}.h
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR} -DROOT=${PROJECT_SOURCE_DIR}/src -DOUTPUT=${stem}
            -DEXPANDED=${PROJECT_BINARY_DIR}/shaders -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${all} ${CMAKE_CURRENT_FUNCTION_LIST_FILE})
  target_sources(${target} PRIVATE ${stem}.cpp)
endfunction()

# Appends `path`, after whatever it includes, to `files`. No file is listed twice.
function(collect_includes path)
  file(STRINGS ${path} lines REGEX "^#include ")
  foreach(line IN LISTS lines)
    string(REGEX REPLACE "^#include \"(.*)\"$" "${ROOT}/\\1" included "${line}")
    if(NOT included IN_LIST files)
      collect_includes(${included})
    endif()
  endforeach()
  set(files ${files} ${path} PARENT_SCOPE)
endfunction()

if(DEFINED LAYOUT)
  file(READ ${LAYOUT} text)
  string(REGEX REPLACE "const ([A-Z_0-9]+): ([a-z0-9]+) =" "inline constexpr \\2 \\1 =" text "${text}")
  string(REGEX REPLACE "([A-Za-z0-9]+): array<([a-z0-9]+), ([0-9]+)>," "\\2 \\1[\\3]{};" text "${text}")
  string(REGEX REPLACE "([A-Za-z0-9]+): (vec[34][fiu]|mat[0-9x]+f)," "alignas(16) \\2 \\1{};" text "${text}")
  string(REGEX REPLACE "([A-Za-z0-9]+): (vec2[fiu])," "alignas(8) \\2 \\1{};" text "${text}")
  string(REGEX REPLACE "([A-Za-z0-9]+): ([fiu]32|[A-Z][A-Za-z]*)," "\\2 \\1{};" text "${text}")
  string(REGEX REPLACE "\n}" "\n};" text "${text}")
  string(REGEX MATCH "#include [^\n]*\n" included "${text}")
  string(REGEX REPLACE "#include [^\n]*\n" "" text "${text}")
  string(REPLACE ".wgsl" ".wgsl.h" included "${included}")
  file(WRITE ${OUTPUT} "#pragma once\n#include \"formats/wgsl_types.h\"\n${included}namespace farside::wgsl {\n${text}}\n")
elseif(DEFINED FOLDER)
  file(GLOB candidates ${FOLDER}/*.wgsl)
  foreach(path IN LISTS candidates)
    file(STRINGS ${path} entries REGEX "^@(compute|vertex)")
    if(NOT entries)
      continue()
    endif()
    get_filename_component(name ${path} NAME_WE)
    set(files "")
    collect_includes(${path})
    set(whole "")
    string(APPEND declarations "extern const gpu::Shader ${name};\n")
    string(APPEND definitions "const gpu::Shader ${name}{\"${name}\",\n")
    foreach(part IN LISTS files)
      file(READ ${part} text)
      string(REGEX REPLACE "#include [^\n]*\n" "" text "${text}")
      string(APPEND whole "${text}")
      string(APPEND definitions "R\"wgsl(${text})wgsl\"\n")
    endforeach()
    string(APPEND definitions "};\n")
    file(WRITE ${EXPANDED}/${name}.wgsl "${whole}")
  endforeach()
  # Rewritten only when it changes, so that editing a shader recompiles one file.
  file(CONFIGURE OUTPUT ${OUTPUT}.h CONTENT
       "#pragma once\n#include \"gpu/shader.h\"\nnamespace farside::shaders {\n${declarations}}\n")
  file(WRITE ${OUTPUT}.cpp "#include \"shaders.h\"\nnamespace farside::shaders {\n${definitions}}\n")
endif()
