// Reads the plan when the process first uses CUDA. Nothing happens at load, so a fork server can
// preload the library and give each worker a plan of its own.
#include "library.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct plan plan;
bool awaits_dumps;  // not in the plan, which another instrument may have written

static enum { UNDECIDED, INACTIVE, ACTIVE } state;

static bool read_plan(const char *folder) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/plan", folder);
    FILE *file = fopen(path, "rbe");
    if (!file) return false;
    size_t bytes = fread(&plan, 1, sizeof plan, file);
    fclose(file);
    errno = EINVAL;
    return plan.magic == PLAN_MAGIC && plan.rule_count <= MAX_RULES && plan.alignment &&
           bytes == offsetof(struct plan, rules) + plan.rule_count * sizeof(struct rule);
}

// The child of a process that has started CUDA cannot use it, and must not write to its record.
static void deactivate(void) { STORE(state, INACTIVE); }

static void start(void) {
    const char *folder = getenv("GPUREPRO_NATIVE");
    if (!folder || !*folder) {
        deactivate();
    } else if (!read_plan(folder) || !record_open(folder)) {
        fprintf(stderr, "gpurepro: this process runs unwatched, because %s cannot be used: %s\n",
                folder, strerror(errno));
        deactivate();
    } else {
        awaits_dumps = getenv("GPUREPRO_AWAITS_DUMPS");
        pthread_atfork(NULL, NULL, deactivate);
        STORE(state, ACTIVE);
    }
}

bool is_active(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    static word prepared;
    if (LOAD(state) == UNDECIDED) {
        pthread_once(&once, start);
        // This uses the loader, so other threads must not wait for it.
        if (LOAD(state) == ACTIVE && !ADD(prepared, 1)) places_prepare();
    }
    return LOAD(state) == ACTIVE;
}

// For control.py. Unlike is_active, it never reads the plan.
EXPORT int gpurepro_is_active(void) { return LOAD(state) == ACTIVE; }
