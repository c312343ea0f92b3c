# From PGINT_PG_CONFIG: PG_VERSION, PG_BINDIR, PG_PKGLIBDIR, and the target pgint_server_headers.
function(ask_pg_config pg_config option variable)
  execute_process(COMMAND ${pg_config} ${option} OUTPUT_VARIABLE answer
                  OUTPUT_STRIP_TRAILING_WHITESPACE RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR "PGINT_PG_CONFIG: could not run ${pg_config}: ${failed}")
  endif()
  set(${variable} "${answer}" PARENT_SCOPE)
endfunction()

# conda-forge's build expects <xlocale.h>, which glibc has dropped.
include(CheckIncludeFile)
check_include_file(xlocale.h PGINT_HAVE_XLOCALE_H)
set(missing_headers ${PROJECT_BINARY_DIR}/missing-headers)
file(MAKE_DIRECTORY ${missing_headers})
if(NOT PGINT_HAVE_XLOCALE_H)
  file(CONFIGURE OUTPUT ${missing_headers}/xlocale.h CONTENT "#include <locale.h>\n")
endif()

function(add_server_headers target pg_config)
  ask_pg_config(${pg_config} --version version)
  if(NOT version MATCHES "^PostgreSQL (16|17|18)([^0-9]|$)")
    message(FATAL_ERROR "pgint supports PostgreSQL 16, 17 and 18, but ${pg_config} belongs to "
                        "${version}. Set PGINT_PG_CONFIG to the pg_config of one of those, or "
                        "leave it empty to build the library alone.")
  endif()
  set(major ${CMAKE_MATCH_1})
  ask_pg_config(${pg_config} --includedir-server headers)
  if(NOT EXISTS ${headers}/postgres.h)
    message(FATAL_ERROR "The server's headers are not in ${headers}. Install "
                        "postgresql-server-dev-${major} (Debian, Ubuntu) or "
                        "postgresql${major}-devel (Fedora).")
  endif()
  add_library(${target} INTERFACE)
  target_include_directories(${target} SYSTEM INTERFACE ${headers} ${missing_headers})
  target_compile_definitions(${target} INTERFACE _GNU_SOURCE)
endfunction()

add_server_headers(pgint_server_headers ${PGINT_PG_CONFIG})
ask_pg_config(${PGINT_PG_CONFIG} --version PG_VERSION)
ask_pg_config(${PGINT_PG_CONFIG} --bindir PG_BINDIR)
ask_pg_config(${PGINT_PG_CONFIG} --pkglibdir PG_PKGLIBDIR)

# Lets tests and benchmarks call the server's own functions in process.
if(PGINT_TESTS OR PGINT_BENCHMARKS)
  add_library(pgint-host MODULE ${PROJECT_SOURCE_DIR}/test/postgres/host.c)
  target_link_libraries(pgint-host PRIVATE ${CMAKE_DL_LIBS})
  set_target_properties(pgint-host PROPERTIES PREFIX "")
endif()
