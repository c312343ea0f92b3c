cmake_minimum_required(VERSION 3.21)

file(STRINGS include/pgint/base.h version_line REGEX "^#define PGINT_VERSION ")
string(REGEX MATCH "[0-9]+" version_number "${version_line}")
math(EXPR major "${version_number} / 10000")
math(EXPR minor "${version_number} / 100 % 100")
math(EXPR patch "${version_number} % 100")

project(pgint VERSION ${major}.${minor}.${patch} LANGUAGES C
        DESCRIPTION "PostgreSQL's integer syntax and COPY formats, parsed fast")

option(PGINT_INSTALL "Generate the install rules" ${PROJECT_IS_TOP_LEVEL})
option(PGINT_EXAMPLES "Build the examples" OFF)
option(PGINT_TESTS "Build the tests (needs Criterion)" OFF)
option(PGINT_BENCHMARKS "Build the benchmarks (needs Google Benchmark)" OFF)
option(PGINT_WERROR "Treat warnings as errors" OFF)
set(PGINT_PG_CONFIG "" CACHE FILEPATH "pg_config of PostgreSQL 18, for what runs inside the server")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow
                    $<$<BOOL:${PGINT_WERROR}>:-Werror>)

include(GNUInstallDirs)
if(PGINT_PG_CONFIG)
  include(cmake/PostgresServer.cmake)
endif()

add_subdirectory(src)
if(PGINT_INSTALL)
  include(cmake/Install.cmake)
endif()
if(PGINT_EXAMPLES)
  add_subdirectory(examples)
endif()
if(PGINT_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
if(PGINT_BENCHMARKS)
  add_subdirectory(bench)
endif()
