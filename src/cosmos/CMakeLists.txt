find_package(hwy REQUIRED)

farside_library(cosmos PUBLIC farside_formats farside_io PRIVATE hwy::hwy)
