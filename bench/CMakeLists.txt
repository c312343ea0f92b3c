enable_language(CXX)
set(CMAKE_CXX_STANDARD 17)

find_package(benchmark QUIET)
if(NOT benchmark_FOUND)
  message(FATAL_ERROR "The benchmarks need Google Benchmark: libbenchmark-dev (Debian, Ubuntu) or "
                      "benchmark (conda-forge). bench/run installs it.")
endif()

add_library(pgint_bench_cases OBJECT
            contenders.c designs.c embeddings.c inlined.c main.c rivals.cc rows.c shim.cc suite.c
            table.c typed_set.c typed_workload.c types.c value_set.c values.c workload.c)
target_include_directories(pgint_bench_cases PUBLIC ../src ../test)
target_link_libraries(pgint_bench_cases PUBLIC pgint::static benchmark::benchmark)
# Every contender is built with the library's optimisation and alignment flags, and no -march.
target_compile_options(pgint_bench_cases PUBLIC -O3 -falign-functions=64 -fno-semantic-interposition)

find_package(FastFloat 8 QUIET)
if(FastFloat_FOUND)
  target_link_libraries(pgint_bench_cases PUBLIC FastFloat::fast_float)
  target_compile_definitions(pgint_bench_cases PRIVATE HAVE_FAST_FLOAT)
endif()
find_package(absl QUIET)
if(absl_FOUND)
  target_link_libraries(pgint_bench_cases PUBLIC absl::strings)
  target_compile_definitions(pgint_bench_cases PRIVATE HAVE_ABSEIL)
endif()

find_package(simdjson QUIET)
if(simdjson_FOUND)
  target_link_libraries(pgint_bench_cases PUBLIC simdjson::simdjson)
  target_compile_definitions(pgint_bench_cases PRIVATE HAVE_SIMDJSON)
endif()
find_path(BOOST_DIR boost/charconv/from_chars.hpp)
if(BOOST_DIR)
  file(STRINGS ${BOOST_DIR}/boost/version.hpp boost_version REGEX "define BOOST_LIB_VERSION")
  string(REGEX REPLACE ".*\"([0-9]+)_([0-9]+).*" "\\1.\\2" boost_version "${boost_version}")
  target_include_directories(pgint_bench_cases SYSTEM PRIVATE ${BOOST_DIR})
  target_compile_definitions(pgint_bench_cases PRIVATE HAVE_BOOST)
endif()

# pgint_values.h picks its kernel from the compiler's flags, so inlined.c alone gets -march=native.
set_property(SOURCE inlined.c PROPERTY COMPILE_OPTIONS -march=native -include ${pgint_values_header})
set_property(SOURCE inlined.c PROPERTY OBJECT_DEPENDS ${pgint_values_header})
add_dependencies(pgint_bench_cases pgint_values)

add_library(pgint-read-table MODULE read_table.c)
target_include_directories(pgint-read-table PRIVATE ../src)
target_link_libraries(pgint-read-table PRIVATE pgint::static)

add_executable(pgint-bench)
target_link_libraries(pgint-bench PRIVATE pgint_bench_cases)

add_executable(pgint-bench-two-files EXCLUDE_FROM_ALL)
target_link_libraries(pgint-bench-two-files PRIVATE pgint_two_files pgint_bench_cases)

# The same suite plus PostgreSQL's functions, for pgint-host to run inside the postgres executable.
if(PGINT_PG_CONFIG)
  add_library(pgint-bench-hosted MODULE server.c server_types.c)
  set_target_properties(pgint-bench-hosted PROPERTIES PREFIX "" OUTPUT_NAME pgint-bench)
  target_link_libraries(pgint-bench-hosted PRIVATE pgint_bench_cases pgint_server_headers)
endif()

# Versions for the report. A rival that was not found has an empty version.
string(REPLACE "GNU" "gcc" compiler "${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}")
string(TOLOWER ${compiler} compiler)
set_property(SOURCE main.c PROPERTY COMPILE_DEFINITIONS
             BENCH_COMPILER="${compiler}" BENCH_POSTGRES="${PG_VERSION}"
             BENCH_FAST_FLOAT="${FastFloat_VERSION}" BENCH_ABSEIL="${absl_VERSION}"
             BENCH_SIMDJSON="${simdjson_VERSION}" BENCH_BOOST="${boost_version}")
