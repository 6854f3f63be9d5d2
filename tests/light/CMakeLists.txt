lambent_tests(light lambent_light)
