farside_test(bodies farside_cosmos)
