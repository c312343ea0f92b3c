/*
 * Runs a program inside the postgres executable, where it can call the server's shipped functions
 * with no cluster:
 *
 *     LD_PRELOAD=pgint-host.so postgres program.so ARGUMENT...
 *
 * The program is a shared object with a `main`. The server's own `main` never starts.
 */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* glibc passes a constructor the arguments of the process. */
__attribute__((constructor)) static void run_program(int argc, char **argv) {
    void *program = argc > 1 ? dlopen(argv[1], RTLD_NOW) : NULL;
    void *symbol = program ? dlsym(program, "main") : NULL;
    if (!symbol) {
        (void)fprintf(stderr, "pgint-host: %s\n", argc > 1 ? dlerror() : "no program named");
        exit(EXIT_FAILURE);
    }
    int (*program_main)(int, char **);
    memcpy(&program_main, &symbol, sizeof symbol);
    exit(program_main(argc - 1, argv + 1));
}
