farside_library(formats PUBLIC farside_space)
