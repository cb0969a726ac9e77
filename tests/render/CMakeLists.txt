farside_test(render farside_render)
