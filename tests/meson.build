# Sanitizers are for the product: the libraries of its clients leak by design.
unsanitized = ['b_sanitize=none']

subdir('clients')
subdir('host')
subdir('fuzz')
subdir('hands')
subdir('unit')
subdir('players')
subdir('fit')
