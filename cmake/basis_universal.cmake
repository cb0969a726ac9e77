# The Basis Universal transcoder, for KTX2 images. conda-forge lacks it, so its source is fetched into the build
# folder. Defines the target basis_transcoder, unless the source cannot be had.

option(FARSIDE_KTX2 "Fetch the Basis Universal transcoder, to read KTX2 images" ON)

set(basis_release 2_0_2)
set(basis_sha256 416efbe765c59ce6930eed51cfa0f1c67abefc1f12264cc65a27480f4a73186b)
set(basis_folder ${PROJECT_BINARY_DIR}/basis_universal-${basis_release})

# From Debian unstable on this machine's own mirror. The lists are private, so the system's are left alone.
function(basis_download_with_apt folder)
  execute_process(COMMAND apt-get indextargets --format "$(REPO_URI)" "Origin: Debian" "Label: Debian"
                  OUTPUT_VARIABLE mirrors ERROR_QUIET)
  string(REGEX MATCH "[^\n]+" mirror "${mirrors}")
  if(NOT mirror)
    return()
  endif()
  file(MAKE_DIRECTORY ${folder}/lists/partial)
  file(WRITE ${folder}/sources.list
       "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] ${mirror} sid main\n")
  set(apt apt-get -qq -o Dir::Etc::SourceList=${folder}/sources.list -o Dir::Etc::SourceParts=-
          -o Dir::State::Lists=${folder}/lists -o Dir::Cache=${folder})
  execute_process(COMMAND ${apt} update OUTPUT_QUIET ERROR_QUIET)
  execute_process(COMMAND ${apt} source --download-only basis-universal
                  WORKING_DIRECTORY ${folder} OUTPUT_QUIET ERROR_QUIET)
endfunction()

# Unpacks whichever archive in `folder` is the pinned release.
function(basis_unpack folder)
  file(GLOB archives ${folder}/*.tar.gz)
  foreach(archive IN LISTS archives)
    file(SHA256 ${archive} sha256)
    if(sha256 STREQUAL basis_sha256)
      set(top basis_universal-${basis_release})
      file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${folder}
           PATTERNS ${top}/transcoder ${top}/zstd/zstd.h ${top}/LICENSE)
      file(RENAME ${folder}/${top} ${basis_folder})
      return()
    endif()
  endforeach()
endfunction()

if(NOT FARSIDE_KTX2)
  return()
endif()

if(NOT EXISTS ${basis_folder})
  message(STATUS "Fetching the Basis Universal transcoder")
  set(downloads ${PROJECT_BINARY_DIR}/basis_downloads)
  basis_download_with_apt(${downloads})
  basis_unpack(${downloads})
  if(NOT EXISTS ${basis_folder})
    file(DOWNLOAD https://github.com/BinomialLLC/basis_universal/archive/refs/tags/v${basis_release}.tar.gz
         ${downloads}/release.tar.gz INACTIVITY_TIMEOUT 20 STATUS status)
    basis_unpack(${downloads})
  endif()
  file(REMOVE_RECURSE ${downloads})
endif()

if(NOT EXISTS ${basis_folder})
  message(WARNING "The Basis Universal transcoder could not be fetched, so this build cannot read KTX2 images.")
  return()
endif()

find_package(zstd REQUIRED)
add_library(basis_transcoder STATIC ${basis_folder}/transcoder/basisu_transcoder.cpp)
target_include_directories(basis_transcoder SYSTEM PUBLIC ${basis_folder}/transcoder)
target_link_libraries(basis_transcoder PRIVATE zstd::libzstd_shared)
set_target_properties(basis_transcoder PROPERTIES COMPILE_WARNING_AS_ERROR OFF EXPORT_COMPILE_COMMANDS OFF)
# It asserts on corrupt files unless told not to. Only RGBA output is used.
target_compile_definitions(basis_transcoder PRIVATE NDEBUG INTERFACE FARSIDE_HAS_BASIS)
foreach(format IN ITEMS ATC BC7_MODE5 ETC2_EAC_RG11 FXT1 PVRTC1 PVRTC2)
  target_compile_definitions(basis_transcoder PUBLIC BASISD_SUPPORT_${format}=0)
endforeach()
if(NOT MSVC)
  target_compile_options(basis_transcoder PRIVATE -w -fno-strict-aliasing)
endif()
