add_library(pgint_postgres MODULE
            decide.c fault.c input.c insert.c load.c marker.c memo.c module.c rows.c volatility.c)
target_link_libraries(pgint_postgres PRIVATE pgint::static pgint_server_headers)
target_compile_definitions(pgint_postgres PRIVATE PGINT_MODULE_VERSION="${PROJECT_VERSION}")
# The server's headers count on these, and on GNU C.
target_compile_options(pgint_postgres PRIVATE -fno-strict-aliasing -fwrapv -Wno-pedantic)
# They include OpenSSL's and Kerberos's, which a server from conda-forge has in its own prefix.
ask_pg_config(--includedir PG_INCLUDEDIR)
target_compile_options(pgint_postgres PRIVATE "SHELL:-idirafter \"${PG_INCLUDEDIR}\"")
set_target_properties(pgint_postgres PROPERTIES
                      OUTPUT_NAME pgint PREFIX "" C_EXTENSIONS ON C_VISIBILITY_PRESET hidden)

# It goes into the server, outside any prefix, so only on request: --component postgres.
install(TARGETS pgint_postgres LIBRARY DESTINATION ${PG_PKGLIBDIR}
        COMPONENT postgres EXCLUDE_FROM_ALL)
