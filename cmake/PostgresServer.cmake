# From PGINT_PG_CONFIG: PG_BINDIR, PG_PKGLIBDIR, and the target pgint_server_headers.
function(ask_pg_config option variable)
  execute_process(COMMAND ${PGINT_PG_CONFIG} ${option} OUTPUT_VARIABLE answer
                  OUTPUT_STRIP_TRAILING_WHITESPACE RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR "PGINT_PG_CONFIG: could not run ${PGINT_PG_CONFIG}: ${failed}")
  endif()
  set(${variable} "${answer}" PARENT_SCOPE)
endfunction()

ask_pg_config(--version PG_VERSION)
ask_pg_config(--bindir PG_BINDIR)
ask_pg_config(--pkglibdir PG_PKGLIBDIR)
ask_pg_config(--includedir-server PG_INCLUDEDIR_SERVER)

if(NOT PG_VERSION MATCHES "^PostgreSQL 18([^0-9]|$)")
  message(FATAL_ERROR "pgint supports PostgreSQL 18 only, but ${PGINT_PG_CONFIG} belongs to "
                      "${PG_VERSION}. Set PGINT_PG_CONFIG to the pg_config of version 18, or leave "
                      "it empty to build the library alone.")
endif()
if(NOT EXISTS ${PG_INCLUDEDIR_SERVER}/postgres.h)
  message(FATAL_ERROR "The server's headers are not in ${PG_INCLUDEDIR_SERVER}. Install "
                      "postgresql-server-dev-18 (Debian, Ubuntu) or postgresql18-devel (Fedora).")
endif()

# conda-forge's build expects <xlocale.h>, which glibc has dropped.
include(CheckIncludeFile)
check_include_file(xlocale.h PGINT_HAVE_XLOCALE_H)
set(missing_headers ${PROJECT_BINARY_DIR}/missing-headers)
file(MAKE_DIRECTORY ${missing_headers})
if(NOT PGINT_HAVE_XLOCALE_H)
  file(CONFIGURE OUTPUT ${missing_headers}/xlocale.h CONTENT "#include <locale.h>\n")
endif()

add_library(pgint_server_headers INTERFACE)
target_include_directories(pgint_server_headers SYSTEM INTERFACE
                           ${PG_INCLUDEDIR_SERVER} ${missing_headers})
target_compile_definitions(pgint_server_headers INTERFACE _GNU_SOURCE)

# Lets tests and benchmarks call the server's own functions in process.
if(PGINT_TESTS OR PGINT_BENCHMARKS)
  add_library(pgint-host MODULE ${PROJECT_SOURCE_DIR}/test/postgres/host.c)
  target_link_libraries(pgint-host PRIVATE ${CMAKE_DL_LIBS})
  set_target_properties(pgint-host PROPERTIES PREFIX "")
endif()
