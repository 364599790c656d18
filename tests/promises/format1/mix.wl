[mix]
cycles = 2000
warps = light_alu * 5, dependent_global_load
