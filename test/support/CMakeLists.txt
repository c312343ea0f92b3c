# Every kernel that this machine can run, natively or not, for tests that loop over them.
add_library(pgint_test_kernels STATIC kernels.c)
target_include_directories(pgint_test_kernels PUBLIC .. ../../src)
target_link_libraries(pgint_test_kernels PUBLIC pgint::static PRIVATE pgint_simde)

# Build dispatch.c again with the emulated kernels. The linker prefers this copy to the library's.
if(PGINT_TARGET_X86_64)
  set(kernel ../../src/kernel)
  target_sources(pgint_test_kernels PRIVATE ${kernel}/dispatch.c ${kernel}/arm/neon.c avx512.c)
  target_compile_options(pgint_test_kernels PRIVATE -include ${CMAKE_CURRENT_SOURCE_DIR}/emulated.h)
  target_compile_definitions(pgint_test_kernels PRIVATE PGINT_FEW_COPIES)
  set_source_files_properties(${kernel}/arm/neon.c PROPERTIES COMPILE_OPTIONS -msse4.1)
  # Unoptimised, gcc would keep all of SIMDe's unused functions, and those need libm.
  set_source_files_properties(avx512.c PROPERTIES COMPILE_OPTIONS "-mavx2;$<$<CONFIG:Debug>:-O1>")
endif()
