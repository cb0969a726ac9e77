find_package(libdeflate REQUIRED)
find_package(zstd REQUIRED)

farside_test(io farside_io farside_mocks libdeflate::libdeflate_shared zstd::libzstd_shared)
