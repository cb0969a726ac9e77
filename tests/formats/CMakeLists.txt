find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(WebP REQUIRED)
find_package(zstd REQUIRED)

# The encoders make the compressed files that the tests decode.
farside_test(formats farside_formats farside_io draco::draco meshoptimizer::meshoptimizer WebP::webp zstd::libzstd_shared)
