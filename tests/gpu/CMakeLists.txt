farside_test(gpu farside_gpu)
