if(NOT TARGET pgint_checks)
  add_subdirectory(../test/proof/check check)
endif()

# Only the library's coverage guides the search. The sanitizers come from the preset.
foreach(target IN ITEMS pgint_static pgint_test_kernels)
  target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
  target_link_options(${target} INTERFACE -fsanitize=fuzzer-no-link)
endforeach()

add_custom_target(fuzzers)
function(fuzzer name generator)
  add_executable(fuzz-${name} fuzzer.c)
  target_compile_definitions(fuzz-${name} PRIVATE FUZZ_CHECK=check_${name} FUZZ_GENERATE=${generator})
  target_link_libraries(fuzz-${name} PRIVATE pgint_checks)
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz-${name})
endfunction()

fuzzer(value generate_value)
fuzzer(column generate_column)
fuzzer(reader generate_reader_case)
