set(triple i686-linux-gnu)
set(qemu i386)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
include(${CMAKE_CURRENT_LIST_DIR}/foreign.cmake)
