add_subdirectory(check)

add_executable(proof main.c sweeps.c)
target_link_libraries(proof PRIVATE pgint_checks)
