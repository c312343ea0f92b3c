# These are functions because the tests also build the module for other versions and thresholds.
function(add_module_objects target headers pg_config)
  set(sources array.c block.c client.c datetime.c errors.c feed.c insert.c module.c numeric.c
              own_loop.c route.c server_loop.c source.c statement.c text.c thresholds.c tuples.c
              types.c zone.c)
  list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/)
  add_library(${target} OBJECT ${sources})
  target_link_libraries(${target} PUBLIC pgint::static PRIVATE ${headers})
  target_compile_definitions(${target} PRIVATE PGINT_MODULE_VERSION="${PROJECT_VERSION}")
  # The server's headers count on these, and on GNU C.
  target_compile_options(${target} PRIVATE -fno-strict-aliasing -fwrapv -Wno-pedantic)
  # They include OpenSSL's and Kerberos's, which a server from conda-forge has in its own prefix.
  ask_pg_config(${pg_config} --includedir others)
  target_compile_options(${target} PRIVATE "SHELL:-idirafter \"${others}\"")
  set_target_properties(${target} PROPERTIES C_EXTENSIONS ON C_VISIBILITY_PRESET hidden)
endfunction()

function(add_module target objects name)
  add_library(${target} MODULE ${ARGN})
  target_link_libraries(${target} PRIVATE ${objects})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} PREFIX "")
endfunction()

add_module_objects(pgint_postgres_objects pgint_server_headers ${PGINT_PG_CONFIG})
add_module(pgint_postgres pgint_postgres_objects pgint)

# The module goes into the server, outside the install prefix, so only with --component postgres.
install(TARGETS pgint_postgres LIBRARY DESTINATION ${PG_PKGLIBDIR}
        COMPONENT postgres EXCLUDE_FROM_ALL)
