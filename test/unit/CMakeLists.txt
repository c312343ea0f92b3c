if(NOT TARGET pgint_criterion)
  find_library(CRITERION_LIBRARY criterion)
  if(NOT CRITERION_LIBRARY)
    message(FATAL_ERROR "The tests need Criterion: libcriterion-dev (Debian, Ubuntu). "
                        "test/run installs it.")
  endif()
  add_library(pgint_criterion INTERFACE)
  target_link_libraries(pgint_criterion INTERFACE ${CRITERION_LIBRARY})
endif()

find_program(PYTHON python3 REQUIRED)
file(GLOB data ../data/*)
add_custom_command(OUTPUT recorded.c DEPENDS write_recorded.py ../support/cases.py ${data}
                   COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_SOURCE_DIR}/test
                           ${PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/write_recorded.py recorded.c)

add_executable(unit
    array.c arrow.c arrow_import.c bounds.c column.c compat_default.c compat_raise.c convert.c
    infer.c kernel.c loader.c
    plain.c reader.c reader_cases.c
    reader_index.c reader_memory.c reader_options.c reader_split.c reader_typed.c
    scan.c typed.c typed_kernel.c
    value.c
    guarded.c spies.c transcript.c ${CMAKE_CURRENT_BINARY_DIR}/recorded.c)
target_include_directories(unit PRIVATE .)
target_compile_definitions(unit PRIVATE _DEFAULT_SOURCE)
target_compile_options(unit PRIVATE -Wno-overlength-strings)
target_link_libraries(unit PRIVATE pgint_test_kernels pgint_criterion)
foreach(spied IN ITEMS malloc calloc realloc free
                       pgint_general_parse pgint_general_strtoint pgint_general_scan pgint_general_typed
                       pgint_general_value pgint_general_element pgint_general_array
                       pgint_add_evidence pgint_parse_f32
                       pgint_general_from_chars pgint_from_chars_i32 pgint_from_chars_i64
                       pgint_from_chars_u32 pgint_from_chars_u64 pgint_scan_row pgint_stage_integers)
  target_link_options(unit PRIVATE LINKER:--wrap=${spied})
endforeach()
add_test(NAME unit COMMAND unit)

# The same for Bochs, which runs only static programs.
if(PGINT_TARGET_X86_64 AND NOT CMAKE_CROSSCOMPILING)
  add_executable(unit-static EXCLUDE_FROM_ALL ../proof/standin/criterion.c)
  foreach(property IN ITEMS SOURCES INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS LINK_OPTIONS)
    get_target_property(value unit ${property})
    set_property(TARGET unit-static APPEND PROPERTY ${property} ${value})
  endforeach()
  target_include_directories(unit-static PRIVATE ../proof/standin)
  target_link_libraries(unit-static PRIVATE pgint_test_kernels -static)
endif()

# Tests on gigabytes of input, in their own program so that emulators and valgrind can skip them.
if(CMAKE_SIZEOF_VOID_P EQUAL 8 AND NOT CMAKE_CROSSCOMPILING)
  add_executable(unit_large large.c)
  target_compile_definitions(unit_large PRIVATE _DEFAULT_SOURCE)
  target_link_libraries(unit_large PRIVATE pgint_test_kernels pgint_criterion)
  add_test(NAME unit_large COMMAND unit_large)
endif()

if(CMAKE_SIZEOF_VOID_P EQUAL 8 AND NOT CMAKE_CROSSCOMPILING AND NOT CMAKE_C_FLAGS MATCHES "sanitize")
  enable_language(CXX)
  add_executable(unit_standard standard.cc)
  target_compile_features(unit_standard PRIVATE cxx_std_17)
  target_link_libraries(unit_standard PRIVATE pgint_test_kernels)
  add_test(NAME unit_standard COMMAND unit_standard)
  set_tests_properties(unit_standard PROPERTIES LABELS medium)
endif()

if(PGINT_PG_CONFIG)
  add_library(compat_in_server MODULE compat_in_server.c)
  target_link_libraries(compat_in_server PRIVATE pgint::static pgint_server_headers)
  add_test(NAME compat_in_server
           COMMAND ${CMAKE_COMMAND} -E env LD_PRELOAD=$<TARGET_FILE:pgint-host>
                   ${PG_BINDIR}/postgres $<TARGET_FILE:compat_in_server>)
endif()
