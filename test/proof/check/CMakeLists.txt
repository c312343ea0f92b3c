# The reference, the checks against it and their generators: for the tests and for the fuzzers.
add_library(pgint_checks STATIC
            ../reference/arena.c ../reference/array.c ../reference/copy.c ../reference/datetime.c
            ../reference/datetime_shapes.c ../reference/faults.c ../reference/fields.c
            ../reference/infer.c ../reference/integer.c ../reference/numeric.c
            ../reference/options.c ../reference/plain.c ../reference/row.c ../reference/typed.c
            array.c batch.c check.c column.c copy_case.c generate_array.c generate_copy.c
            generate_datetime.c generate_number.c generate_typed.c generate_value.c
            layout.c layout_views.c list.c loader.c reader.c stream.c typed.c value.c)
target_include_directories(pgint_checks PUBLIC ..)
target_link_libraries(pgint_checks PUBLIC pgint_test_kernels m)

# SIMDe emulates NEON's wrapping multiplications with signed ones, which UBSan would report.
target_compile_options(pgint_test_kernels PRIVATE -fwrapv)
