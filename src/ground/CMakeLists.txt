farside_library(ground PUBLIC farside_cosmos farside_io)
