/* Each returns the exit status, or exits. */
#ifndef PGINT_CLI_COMMANDS_H
#define PGINT_CLI_COMMANDS_H

#include "settings.h"

int check(const settings *s);
int clean(const settings *s);

#endif
