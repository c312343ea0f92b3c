# pgint_two_files: what scripts/amalgamate writes, compiled as its users do, for tests, benchmarks
# and the Python wheel.
# A program that links it as well as pgint::static takes nothing from the latter.
find_program(PYTHON NAMES ${Python_EXECUTABLE} python3 REQUIRED)
file(GLOB_RECURSE amalgamated CONFIGURE_DEPENDS include/*.h src/*.[ch])
file(GLOB scripts CONFIGURE_DEPENDS scripts/amalgamate scripts/*.py)
add_custom_command(OUTPUT two-files/pgint.c two-files/pgint.h
                   DEPENDS ${amalgamated} ${scripts} src/CMakeLists.txt
                   COMMAND ${PYTHON} ${PROJECT_SOURCE_DIR}/scripts/amalgamate two-files)

add_library(pgint_two_files OBJECT EXCLUDE_FROM_ALL two-files/pgint.c)
set_target_properties(pgint_two_files PROPERTIES C_EXTENSIONS ON)
target_compile_options(pgint_two_files PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O2>)

# pgint_values_header: the path of pgint_values.h, for targets that depend on pgint_values.
set(pgint_values_header ${PROJECT_BINARY_DIR}/values/pgint_values.h)
add_custom_command(OUTPUT ${pgint_values_header} DEPENDS ${amalgamated} ${scripts}
                   COMMAND ${PYTHON} ${PROJECT_SOURCE_DIR}/scripts/amalgamate --values values)
add_custom_target(pgint_values DEPENDS ${pgint_values_header})
