farside_library(space PUBLIC farside_core glm::glm-header-only)
