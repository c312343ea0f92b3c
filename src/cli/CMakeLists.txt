find_package(Threads REQUIRED)
find_package(Iconv REQUIRED) # Part of libc nearly everywhere.

add_executable(pgint_command
               check.c clean.c console.c detect.c encoding.c evidence.c finding.c harvest.c hint.c infer.c layout.c
               line.c main.c number.c output.c pass.c piece.c preamble.c repair.c rows.c sample.c settings.c
               source.c sql.c summary.c text.c writer.c)
set_target_properties(pgint_command PROPERTIES OUTPUT_NAME pgint C_EXTENSIONS ON)
target_compile_definitions(pgint_command PRIVATE _GNU_SOURCE _FILE_OFFSET_BITS=64)
# The loops over batches rely on vectorisation.
target_compile_options(pgint_command PRIVATE $<$<NOT:$<CONFIG:Debug,MinSizeRel>>:-O3>)
target_link_libraries(pgint_command PRIVATE pgint::static Threads::Threads Iconv::Iconv)

if(PGINT_INSTALL)
  install(TARGETS pgint_command)
  install(FILES pgint.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()
