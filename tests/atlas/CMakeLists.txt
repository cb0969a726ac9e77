farside_test(atlas farside_cosmos)
