farside_test(tiles farside_tiles)
