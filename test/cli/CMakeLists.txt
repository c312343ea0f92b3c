add_executable(pgint-tiny tiny.c)
target_include_directories(pgint-tiny PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(pgint-tiny PRIVATE pgint_command_parts)
