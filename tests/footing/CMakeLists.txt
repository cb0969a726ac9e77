farside_test(footing farside_scene)
