# Everything Farside builds and runs with. ./farside and ./check install it into .env/.
name: farside
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Toolchain
  - gxx=16
  - cmake=4.4
  - ninja=1.13
  - ccache=4.14
  - pkg-config
  # WebGPU, a software device for machines with no GPU, and the window
  - wgpu-native=27.0.4.0
  - webgpu-headers=0.0.0.2024.11.12.bac5208
  - mesa-lavapipe=26.2
  - libvulkan-loader=1.4
  - glfw=3.5
  - freetype=2.14
  # Formats
  - draco=1.5.7
  - meshoptimizer=1.0
  - simdjson=4.6
  - libjpeg-turbo=3.2
  - libpng=1.6
  - libwebp=1.6
  - libdeflate=1.25 # The newest that GDAL is built with.
  - libzip=1.12
  - zstd=1.5
  - libgdal-core=3.13
  - pugixml=1.15
  - openexr=3.4
  # Network and cache
  - libcurl=8.23
  - libsqlite=3.54
  - openssl=3.6 # The newest that libzip is built with.
  # Plumbing
  - glm=1.0
  - libhwy=1.4
  - cli11=2.7
  - fmt=12.2
  - nlohmann_json=3.12
  - utfcpp=4
  - reproc-cpp=14.2
  # Tests and linters
  - gtest=1.18
  - cpp-httplib=0.43
  - clang-tools=22.1
