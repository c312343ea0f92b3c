find_package(Threads REQUIRED)
find_package(Iconv REQUIRED) # Part of libc nearly everywhere.

# Apart from the executable, so that the tests can link it with other tuning.
add_library(pgint_command_parts OBJECT
    base/text.c base/tuning.c base/type.c
    io/console.c io/encoding.c io/guard.c io/output.c io/source.c
    values/kind.c values/number.c values/profile.c values/summary.c values/verdict.c
    rows/clues.c rows/line.c rows/noise.c rows/quotes.c rows/shortcuts.c
    detect/delimiter.c detect/format.c detect/grid.c detect/header.c detect/names.c detect/nulls.c
    detect/plan.c detect/preamble.c detect/sample.c detect/types.c
    run/batches.c run/finding.c run/pass.c run/piece.c run/repair.c run/respell.c run/size.c
    run/tally.c run/typed.c run/worker.c run/writer.c
    report/account.c report/hint.c report/json.c report/sql.c report/readable.c report/warnings.c
    check.c clean.c main.c options.c survey.c)
set_target_properties(pgint_command_parts PROPERTIES C_EXTENSIONS ON)
target_compile_definitions(pgint_command_parts PRIVATE _GNU_SOURCE _FILE_OFFSET_BITS=64)
# The loops over batches rely on vectorisation.
target_compile_options(pgint_command_parts PRIVATE $<$<NOT:$<CONFIG:Debug,MinSizeRel>>:-O3>)
target_link_libraries(pgint_command_parts PUBLIC pgint::static Threads::Threads Iconv::Iconv)

add_executable(pgint_command)
set_target_properties(pgint_command PROPERTIES OUTPUT_NAME pgint)
target_link_libraries(pgint_command PRIVATE pgint_command_parts)

if(SKBUILD)
  install(TARGETS pgint_command DESTINATION ${SKBUILD_SCRIPTS_DIR})
elseif(PGINT_INSTALL)
  install(TARGETS pgint_command)
  install(FILES pgint.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()
