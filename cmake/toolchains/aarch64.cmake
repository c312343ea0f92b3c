set(triple aarch64-linux-gnu)
set(qemu aarch64)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
include(${CMAKE_CURRENT_LIST_DIR}/foreign.cmake)
