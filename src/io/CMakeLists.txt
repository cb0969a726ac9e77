find_package(CURL REQUIRED)
find_package(libdeflate REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(zstd REQUIRED)
pkg_check_modules(storage REQUIRED IMPORTED_TARGET libzip sqlite3)

farside_library(io PUBLIC farside_core PRIVATE CURL::libcurl libdeflate::libdeflate_shared nlohmann_json::nlohmann_json
                OpenSSL::Crypto PkgConfig::storage zstd::libzstd_shared)
