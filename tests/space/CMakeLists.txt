farside_test(space farside_space)
