lambent_tests(sm83 lambent_process)
