enable_language(CXX)
set(CMAKE_CXX_STANDARD 17)

find_package(benchmark QUIET)
if(NOT benchmark_FOUND)
  message(FATAL_ERROR "The benchmarks need Google Benchmark: libbenchmark-dev (Debian, Ubuntu) or "
                      "benchmark (conda-forge). bench/run installs it.")
endif()

set(sources designs.c main.c rivals.cc rows.c shim.cc table.c value_set.c values.c workload.c)
if(PGINT_PG_CONFIG)
  # Loaded into the postgres executable by pgint-host.
  add_library(pgint-bench MODULE ${sources} server.c)
  set_target_properties(pgint-bench PROPERTIES PREFIX "")
else()
  add_executable(pgint-bench ${sources})
endif()
target_include_directories(pgint-bench PRIVATE ../src ../test)
target_link_libraries(pgint-bench PRIVATE pgint::static benchmark::benchmark)
# Everyone gets the library's own optimisation and alignment, and no -march.
target_compile_options(pgint-bench PRIVATE -O3 -falign-functions=64 -fno-semantic-interposition)

# rival(NAME MACRO VERSION TARGET): uses the rival if TARGET exists, and names it as missing if not.
function(rival name macro version target)
  if(TARGET ${target})
    target_link_libraries(pgint-bench PRIVATE ${target})
    target_compile_definitions(pgint-bench PRIVATE ${macro})
    set(rivals ${rivals} "${name} ${version}" PARENT_SCOPE)
  else()
    set(missing ${missing} ${name} PARENT_SCOPE)
  endif()
endfunction()

find_package(FastFloat 8 QUIET)
find_package(absl QUIET)
string(REPLACE "PostgreSQL " "" server_version "${PG_VERSION}")
rival(PostgreSQL HAVE_POSTGRES "${server_version}" pgint_server_headers)
rival(fast_float HAVE_FAST_FLOAT "${FastFloat_VERSION}" FastFloat::fast_float)
rival(Abseil HAVE_ABSEIL "${absl_VERSION}" absl::strings)

list(JOIN rivals ", " rivals)
list(JOIN missing ", " missing)
string(REPLACE "GNU" "gcc" compiler "${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}")
string(TOLOWER ${compiler} compiler)
set_source_files_properties(main.c PROPERTIES COMPILE_DEFINITIONS
    "BENCH_COMPILER=\"${compiler}\";BENCH_RIVALS=\"${rivals}\";BENCH_MISSING=\"${missing}\"")
