farside_test(air farside_render)
farside_shaders(test_air)
