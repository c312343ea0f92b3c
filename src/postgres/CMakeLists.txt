# A function, since the tests also build the module for the other versions of the server.
function(add_pgint_module target headers pg_config)
  set(sources block.c client.c datetime.c errors.c feed.c insert.c module.c numeric.c own_loop.c
              route.c server_loop.c source.c statement.c text.c tuples.c types.c zone.c)
  list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/)
  add_library(${target} MODULE ${sources})
  target_link_libraries(${target} PRIVATE pgint::static ${headers})
  target_compile_definitions(${target} PRIVATE PGINT_MODULE_VERSION="${PROJECT_VERSION}")
  # The server's headers count on these, and on GNU C.
  target_compile_options(${target} PRIVATE -fno-strict-aliasing -fwrapv -Wno-pedantic)
  # They include OpenSSL's and Kerberos's, which a server from conda-forge has in its own prefix.
  ask_pg_config(${pg_config} --includedir others)
  target_compile_options(${target} PRIVATE "SHELL:-idirafter \"${others}\"")
  set_target_properties(${target} PROPERTIES
                        OUTPUT_NAME pgint PREFIX "" C_EXTENSIONS ON C_VISIBILITY_PRESET hidden)
endfunction()

add_pgint_module(pgint_postgres pgint_server_headers ${PGINT_PG_CONFIG})

# It goes into the server, outside any prefix, so only on request: --component postgres.
install(TARGETS pgint_postgres LIBRARY DESTINATION ${PG_PKGLIBDIR}
        COMPONENT postgres EXCLUDE_FROM_ALL)
