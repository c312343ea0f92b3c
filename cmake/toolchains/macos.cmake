# Apple silicon, through zig's clang, linker and system headers. Set ZIG if it is not on the PATH.
find_program(ZIG zig REQUIRED)
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES ZIG)

set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_C_COMPILER ${ZIG} cc -target aarch64-macos)
set(CMAKE_C_ARCHIVE_CREATE "${ZIG} ar qc <TARGET> <OBJECTS>")
set(CMAKE_C_ARCHIVE_FINISH "")
# CMake insists on one, but needs it only to install.
set(CMAKE_INSTALL_NAME_TOOL install_name_tool)
