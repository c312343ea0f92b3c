# A folder for each version of the server, with what the tests load into it.
function(add_watcher version headers)
  add_library(watcher_${version} MODULE watcher.c)
  target_link_libraries(watcher_${version} PRIVATE ${headers})
  set_target_properties(watcher_${version} PROPERTIES OUTPUT_NAME watcher PREFIX "" C_EXTENSIONS ON
                        LIBRARY_OUTPUT_DIRECTORY ${version})
endfunction()

add_watcher(18 pgint_server_headers)
foreach(version 16 17)
  set(PGINT_PG_CONFIG_${version} "" CACHE FILEPATH "pg_config of PostgreSQL ${version}, for tests")
  if(PGINT_PG_CONFIG_${version})
    add_server_headers(headers_${version} ${PGINT_PG_CONFIG_${version}})
    add_watcher(${version} headers_${version})
    add_pgint_module(pgint_postgres_${version} headers_${version} ${PGINT_PG_CONFIG_${version}})
    set_target_properties(pgint_postgres_${version} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${version})
  endif()
endforeach()
