farside_library(scene PUBLIC farside_tiles)
