# Every kernel that this machine can run, natively or not, for tests that loop over them.
add_library(pgint_test_kernels STATIC kernels.c)
target_include_directories(pgint_test_kernels PUBLIC .. ../../src)
target_link_libraries(pgint_test_kernels PUBLIC pgint::static PRIVATE pgint_simde)
if(PGINT_TARGET_X86_64)
  target_sources(pgint_test_kernels PRIVATE ../../src/kernel/neon.c)
  set_source_files_properties(../../src/kernel/neon.c PROPERTIES COMPILE_OPTIONS -msse4.1)
  target_compile_definitions(pgint_test_kernels PRIVATE EMULATED_NEON)
endif()
