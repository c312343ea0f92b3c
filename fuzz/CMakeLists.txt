if(NOT TARGET pgint_checks)
  add_subdirectory(../test/proof/check check)
endif()

# Only the library's coverage guides the search. The sanitizers come from the preset.
get_property(library GLOBAL PROPERTY PGINT_LIBRARY_TARGETS)
foreach(target IN ITEMS ${library} pgint_test_kernels)
  target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
  target_link_options(${target} INTERFACE -fsanitize=fuzzer-no-link)
endforeach()

add_executable(fuzzer fuzzer.c)
target_link_libraries(fuzzer PRIVATE pgint_checks)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
