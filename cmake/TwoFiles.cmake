# pgint_two_files: what scripts/amalgamate writes, compiled as its users do, for tests and benchmarks.
# A program that links it as well as pgint::static takes nothing from the latter.
find_program(PYTHON python3 REQUIRED)
file(GLOB_RECURSE amalgamated CONFIGURE_DEPENDS include/*.h src/*.[ch])
add_custom_command(OUTPUT two-files/pgint.c two-files/pgint.h
                   DEPENDS ${amalgamated} src/CMakeLists.txt scripts/amalgamate scripts/c_source.py
                   COMMAND ${PYTHON} ${PROJECT_SOURCE_DIR}/scripts/amalgamate two-files)

add_library(pgint_two_files OBJECT EXCLUDE_FROM_ALL two-files/pgint.c)
set_target_properties(pgint_two_files PROPERTIES C_EXTENSIONS ON)
target_compile_options(pgint_two_files PRIVATE -O2)
