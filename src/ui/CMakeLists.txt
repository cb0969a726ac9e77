farside_library(ui PUBLIC farside_core PRIVATE farside_scene)
