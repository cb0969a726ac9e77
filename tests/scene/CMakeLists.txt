farside_test(scene farside_scene farside_ui)
