project('consumer', 'c')
pgint = import('cmake').subproject('pgint').dependency('pgint_static')
executable('in_c', 'main.c', dependencies: pgint)
