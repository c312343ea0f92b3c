#ifndef PGINT_CLI_COMMANDS_H
#define PGINT_CLI_COMMANDS_H

#include "base/settings.h"

/* Exits on bad usage, and after --help or --version. */
settings parse_options(int count, char **arguments);

/* Each returns the exit status, or exits. */
int check(const settings *s);
int clean(const settings *s);

#endif
