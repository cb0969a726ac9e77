farside_library(cosmos PUBLIC farside_formats farside_io)
