# scripts/amalgamate reads this list, the checks for targets and the add_kernel calls.
set(sources
    base/status.c
    general/array.c general/boolean.c general/datetime.c general/datetime_syntax.c general/decimal.c
    general/evidence.c general/float.c general/integer.c general/nearest.c general/powers.c
    general/typed.c general/uuid.c general/varchar.c
    kernel/constants.c kernel/dispatch.c kernel/masks.c
    value/column.c value/from_chars.c value/from_chars_128.c value/list.c value/list_windows.c
    value/message.c value/scan.c value/value.c value/views.c
    typed/array.c typed/block.c typed/column.c typed/infer.c typed/list.c typed/message.c
    typed/types.c typed/value.c
    reader/arrow.c reader/arrow_import.c reader/arrow_stream.c
    reader/batch.c reader/error.c reader/field.c reader/format.c reader/loader.c
    reader/reader.c reader/row.c reader/row_end.c reader/split.c reader/stage_arrays.c
    reader/stage_bytes.c reader/stage_integers.c reader/stage_typed.c reader/typed.c
    reader/window.c)

list(LENGTH CMAKE_OSX_ARCHITECTURES architectures)
if(APPLE AND architectures GREATER 1)
  message(FATAL_ERROR "pgint's kernels need flags for one architecture at a time. Build each and "
                      "join them with lipo, or use the two files of scripts/amalgamate.")
endif()

# Ask the compiler, not CMAKE_SYSTEM_PROCESSOR, which misses -m32 and big-endian Arm.
include(CheckSymbolExists)
check_symbol_exists(__x86_64__ "" PGINT_TARGET_X86_64)
check_symbol_exists(__i386__ "" PGINT_TARGET_I386)
check_symbol_exists(__AARCH64EL__ "" PGINT_TARGET_AARCH64)
set(cpu "")
foreach(name IN ITEMS X86_64 I386 AARCH64)
  if(PGINT_TARGET_${name})
    set(cpu ${name})
  endif()
endforeach()

add_library(pgint_simde INTERFACE)
if(cpu)
  find_path(SIMDE_INCLUDE_DIR simde/x86/avx2.h)
  if(NOT SIMDE_INCLUDE_DIR)
    message(FATAL_ERROR "pgint needs the SIMDe headers. Install libsimde-dev (Debian, Ubuntu), "
                        "simde-devel (Fedora) or simde (Homebrew, conda-forge), or set "
                        "SIMDE_INCLUDE_DIR to the folder that holds simde/.")
  endif()
  # Through a folder of its own, so that a cross compiler never sees the rest of /usr/include.
  set(simde_only ${CMAKE_CURRENT_BINARY_DIR}/simde-only)
  if(CMAKE_HOST_WIN32) # Where a link takes a privilege.
    file(COPY ${SIMDE_INCLUDE_DIR}/simde DESTINATION ${simde_only})
  else()
    file(MAKE_DIRECTORY ${simde_only})
    file(CREATE_LINK ${SIMDE_INCLUDE_DIR}/simde ${simde_only}/simde SYMBOLIC)
  endif()
  target_include_directories(pgint_simde SYSTEM INTERFACE ${simde_only})
  target_compile_options(pgint_simde INTERFACE -Wno-psabi $<$<C_COMPILER_ID:Clang>:-Wno-pass-failed>)
endif()

function(set_library_options target)
  set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden UNITY_BUILD OFF)
  # The kernels rely on inlining and vectorisation, also in a project that sets no build type.
  target_compile_options(${target} PRIVATE $<$<NOT:$<CONFIG:Debug,MinSizeRel>>:-O3>
                         -falign-functions=64)
  # With these, --gc-sections leaves a program only the layers that it calls.
  target_compile_options(${target} PRIVATE -ffunction-sections -fdata-sections)
  set_property(GLOBAL APPEND PROPERTY PGINT_LIBRARY_TARGETS ${target})
endfunction()

# add_kernel(FILE [ON TARGET...] [FLAGS FLAG...]). SIMDe picks instructions from compiler flags, so
# each kernel has its own. It is a library of its own too, or Meson would give its flags to all.
function(add_kernel file)
  cmake_parse_arguments(kernel "" "" "ON;FLAGS" ${ARGN})
  if(DEFINED kernel_ON AND NOT cpu IN_LIST kernel_ON)
    return()
  endif()
  cmake_path(GET file STEM name)
  add_library(pgint_${name} OBJECT EXCLUDE_FROM_ALL kernel/${file})
  set_library_options(pgint_${name})
  target_compile_options(pgint_${name} PRIVATE ${kernel_FLAGS})
  target_include_directories(pgint_${name} PRIVATE ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(pgint_${name} PRIVATE pgint_simde)
  set(sources ${sources} $<TARGET_OBJECTS:pgint_${name}> PARENT_SCOPE)
endfunction()

add_kernel(scalar/scalar.c)
add_kernel(x86/sse41.c ON X86_64 I386 FLAGS -msse4.1)
add_kernel(x86/avx2.c ON X86_64 I386 FLAGS -mavx2 -mbmi -mbmi2 -mpopcnt)
add_kernel(x86/avx512.c ON X86_64 FLAGS -mbmi -mbmi2 -mpopcnt -mavx512f -mavx512dq -mavx512bw
                                        -mavx512vl -mavx512vbmi -mavx512vbmi2 -mavx512vnni)
add_kernel(arm/neon.c ON AARCH64)

foreach(kind IN ITEMS STATIC SHARED)
  string(TOLOWER ${kind} name)
  add_library(pgint_${name} ${kind} ${sources})
  add_library(pgint::${name} ALIAS pgint_${name})
  set_library_options(pgint_${name})
  set_target_properties(pgint_${name} PROPERTIES OUTPUT_NAME pgint EXPORT_NAME ${name})
  target_include_directories(pgint_${name} PUBLIC
                             $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                             $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endforeach()

set_target_properties(pgint_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
if(WIN32)
  target_compile_options(pgint_shared PRIVATE "-DPGINT_API=__declspec(dllexport)")
else()
  target_compile_options(pgint_shared PRIVATE "-DPGINT_API=__attribute__((visibility(\"default\")))")
endif()

# pgint::pgint is the static library, whose calls are the cheaper, unless BUILD_SHARED_LIBS is on.
if(BUILD_SHARED_LIBS)
  add_library(pgint::pgint ALIAS pgint_shared)
else()
  add_library(pgint::pgint ALIAS pgint_static)
endif()

# Inside another project, only what that project links is built.
if(NOT PROJECT_IS_TOP_LEVEL AND NOT PGINT_INSTALL)
  set_target_properties(pgint_static pgint_shared PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
