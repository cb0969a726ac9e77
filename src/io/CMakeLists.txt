find_package(libdeflate REQUIRED)

farside_library(io PUBLIC farside_core PRIVATE libdeflate::libdeflate_shared)
