add_library(watcher MODULE watcher.c)
target_link_libraries(watcher PRIVATE pgint_server_headers)
set_target_properties(watcher PROPERTIES PREFIX "" C_EXTENSIONS ON)
