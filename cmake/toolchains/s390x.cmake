set(triple s390x-linux-gnu)
set(qemu s390x)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
include(${CMAKE_CURRENT_LIST_DIR}/foreign.cmake)
