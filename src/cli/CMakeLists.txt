find_package(Threads REQUIRED)
find_package(Iconv REQUIRED) # Part of libc nearly everywhere.

# Apart from the executable, for the tests to link with other sizes.
add_library(pgint_command_parts OBJECT
    base/sizes.c base/text.c base/type.c
    io/console.c io/encoding.c io/guard.c io/output.c io/source.c
    detect/evidence.c detect/form.c detect/format.c detect/line.c detect/names.c detect/noise.c
    detect/number.c detect/plan.c detect/preamble.c detect/quotes.c detect/sample.c detect/shape.c
    detect/signs.c detect/splitter.c detect/types.c detect/words.c
    run/batch.c run/finding.c run/harvest.c run/mend.c run/pass.c run/piece.c run/rows.c
    run/settle.c run/size.c run/summary.c run/weigh.c run/worker.c run/writer.c
    report/flags.c report/hint.c report/json.c report/sql.c report/warnings.c report/words.c
    check.c clean.c main.c options.c)
set_target_properties(pgint_command_parts PROPERTIES C_EXTENSIONS ON)
target_compile_definitions(pgint_command_parts PRIVATE _GNU_SOURCE _FILE_OFFSET_BITS=64)
# The loops over batches rely on vectorisation.
target_compile_options(pgint_command_parts PRIVATE $<$<NOT:$<CONFIG:Debug,MinSizeRel>>:-O3>)
target_link_libraries(pgint_command_parts PUBLIC pgint::static Threads::Threads Iconv::Iconv)

add_executable(pgint_command)
set_target_properties(pgint_command PROPERTIES OUTPUT_NAME pgint)
target_link_libraries(pgint_command PRIVATE pgint_command_parts)

if(PGINT_INSTALL)
  install(TARGETS pgint_command)
  install(FILES pgint.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()
