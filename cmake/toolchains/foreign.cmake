# What the Linux targets share. Each sets `triple` and `qemu` first.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_C_COMPILER ${triple}-gcc)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-${qemu})

# Criterion is not to be had for these targets, and would escape from qemu if it were.
set(CMAKE_PROJECT_pgint_INCLUDE ${CMAKE_CURRENT_LIST_DIR}/../../test/proof/standin/criterion.cmake)
