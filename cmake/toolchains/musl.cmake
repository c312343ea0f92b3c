set(triple musl)
set(qemu x86_64)
include(${CMAKE_CURRENT_LIST_DIR}/foreign.cmake)
