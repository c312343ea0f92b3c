add_subdirectory(check)

add_library(proof_main OBJECT main.c sweeps.c typed_sweeps.c)
target_link_libraries(proof_main PRIVATE pgint_checks)
set(sources $<TARGET_OBJECTS:proof_main>)
add_executable(proof constants.c ${sources})
target_link_libraries(proof PRIVATE pgint_checks)

# Without the emulated kernels, for valgrind, which loses track of the defined bits in emulated
# NEON.
add_executable(proof-native EXCLUDE_FROM_ALL ${sources} ../support/kernels.c)
target_link_libraries(proof-native PRIVATE pgint_checks)

# Static, so that Bochs runs it too.
add_executable(proof-two-files EXCLUDE_FROM_ALL ${sources} ../support/kernels.c)
target_link_libraries(proof-two-files PRIVATE pgint_two_files pgint_checks -static)

add_executable(proof-static EXCLUDE_FROM_ALL ${sources})
target_link_libraries(proof-static PRIVATE pgint_checks -static)

find_package(Threads REQUIRED)
add_executable(threads threads.c)
target_compile_definitions(threads PRIVATE _DEFAULT_SOURCE)
target_link_libraries(threads PRIVATE pgint_checks Threads::Threads)

add_executable(copy-cases postgres/cases.c)
target_link_libraries(copy-cases PRIVATE pgint_checks)

# proof_test(NAME LENGTH COMMAND...). Emulated and instrumented builds run only the `short` ones,
# test/run the `medium` ones too, and `ctest -C long` all.
function(proof_test name length)
  if(length STREQUAL long)
    add_test(NAME ${name} CONFIGURATIONS long COMMAND ${ARGN})
  else()
    add_test(NAME ${name} COMMAND ${ARGN})
  endif()
  set_tests_properties(${name} PROPERTIES LABELS ${length})
endfunction()

# Adds a check's tests: its fuzz seeds, and three runs on generated input. The short run starts from
# random seed 1, and the longer ones from later seeds, so that they cover new inputs.
function(proof_check check count)
  file(GLOB seeds CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/fuzz/seeds/${check}/*)
  proof_test(${check}_seeds short proof replay ${check} ${seeds})
  proof_test(${check}_short short proof generate ${check} ${count})
  proof_test(${check}_medium medium proof generate ${check} ${count}0 ${count})
  math(EXPR long_count "50 * ${count}")
  proof_test(${check}_long long proof generate ${check} ${long_count} ${count}0)
endfunction()

proof_check(value 20000)
proof_check(column 1000)
proof_check(list 100)
proof_check(typed 1000)
proof_check(reader 2000)
# Runs the check of single values on pgint_values.h instead of the library.
function(prove_values_header name)
  add_executable(proof-${name} ${sources} check/value.c)
  target_link_libraries(proof-${name} PRIVATE pgint_checks)
  target_compile_options(proof-${name} PRIVATE -include ${pgint_values_header} ${ARGN})
  add_dependencies(proof-${name} pgint_values)
  add_dependencies(proof proof-${name})
  proof_test(${name} short proof-${name} generate value 20000)
endfunction()

prove_values_header(header)
if(PGINT_TARGET_X86_64 AND NOT CMAKE_CROSSCOMPILING)
  prove_values_header(header-sse41 -msse4.1)
  prove_values_header(header-native -march=native)
endif()

proof_test(threads short threads)
proof_test(edges short proof edges)
proof_test(int16 medium proof int16)
proof_test(short_strings long proof short-strings)
proof_test(calendar long proof calendar)
proof_test(floats long proof floats)
proof_test(powers medium sh -c "python3 -B scripts/make_powers.py | diff - src/general/powers.c")
set_tests_properties(powers PROPERTIES WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

if(PGINT_PG_CONFIG)
  add_library(server_strings MODULE postgres/strings.c)
  target_link_libraries(server_strings PRIVATE pgint_checks pgint_server_headers)
  set(in_server ${CMAKE_COMMAND} -E env LD_PRELOAD=$<TARGET_FILE:pgint-host>
                ${PG_BINDIR}/postgres $<TARGET_FILE:server_strings>)
  proof_test(server_strings_medium medium ${in_server} 500000)
  proof_test(server_strings_long long ${in_server} 10000000)

  # The input functions differ between versions, so run these in every server that was found.
  foreach(suffix "" _16 _17)
    if(NOT PGINT_PG_CONFIG${suffix})
      continue()
    endif()
    set(name server_typed${suffix})
    add_server_headers(${name}_headers ${PGINT_PG_CONFIG${suffix}})
    add_library(${name} MODULE postgres/typed.c)
    target_link_libraries(${name} PRIVATE pgint_checks ${name}_headers)
    ask_pg_config(${PGINT_PG_CONFIG${suffix}} --bindir bindir)
    set(in_server ${CMAKE_COMMAND} -E env LD_PRELOAD=$<TARGET_FILE:pgint-host> ${bindir}/postgres
                  $<TARGET_FILE:${name}>)
    proof_test(${name}_medium medium ${in_server} 3000)
    proof_test(${name}_long long ${in_server} 15000)

    set(arrays server_arrays${suffix})
    add_library(${arrays} MODULE postgres/arrays.c)
    target_link_libraries(${arrays} PRIVATE pgint_checks ${name}_headers)
    target_compile_options(${arrays} PRIVATE -Wno-sign-conversion) # For the server's ARR_ macros.
    ask_pg_config(${PGINT_PG_CONFIG${suffix}} --pkglibdir modules)
    if(EXISTS ${modules}/vector.so)
      set(in_server ${CMAKE_COMMAND} -E env LD_PRELOAD=$<TARGET_FILE:pgint-host> ${bindir}/postgres
                    $<TARGET_FILE:${arrays}>)
      proof_test(${arrays}_medium medium ${in_server} 5000 ${modules}/vector.so)
      proof_test(${arrays}_long long ${in_server} 100000 ${modules}/vector.so)
    else()
      message(WARNING "${modules} has no pgvector, so arrays are not compared with that server.")
    endif()
  endforeach()
endif()
