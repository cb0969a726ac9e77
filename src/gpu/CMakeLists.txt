find_library(WGPU_NATIVE wgpu_native REQUIRED)
find_path(WEBGPU_HEADERS webgpu.h REQUIRED)
farside_library(gpu PUBLIC farside_core PRIVATE ${WGPU_NATIVE})
target_include_directories(farside_gpu SYSTEM PRIVATE ${WEBGPU_HEADERS})
