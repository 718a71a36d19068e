// The record is a shared mapping of a file, so whatever was written to it outlives a crash.
#include "library.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

struct record *record;

static word launcher_rank(void) {
    const char *names[] = {"GPUREPRO_RANK", "RANK", "OMPI_COMM_WORLD_RANK", "PMI_RANK",
                           "SLURM_PROCID"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const char *value = getenv(names[i]);
        if (value && *value >= '0' && *value <= '9') return strtoull(value, NULL, 10);
    }
    return NONE;
}

bool record_open(const char *folder) {
    // Files are numbered in order of first use. A process id would come twice after an exec.
    char path[PATH_MAX];
    int file, number = 0;
    do {
        snprintf(path, sizeof path, "%s/%d.record", folder, number++);
        file = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (file < 0 && errno == EEXIST);
    if (file < 0) return false;

    // With a sparse file, a full disk would end the program with SIGBUS.
    void *mapping = MAP_FAILED;
    if (!(errno = posix_fallocate(file, 0, sizeof *record)))
        mapping = mmap(NULL, sizeof *record, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    if (mapping == MAP_FAILED) return false;

    record = mapping;
    record->pid = getpid();
    record->rank = launcher_rank();
    record->pass = current_pass();
    record->text_bytes = 1;  // offset 0 means no text
    STORE(record->magic, RECORD_MAGIC);
    return true;
}

// Writes an entry of the record, with its first word last.
void record_entry(void *entry, const void *value, size_t bytes) {
    word *to = entry;
    const word *from = value;
    __atomic_store_n(to, 0, __ATOMIC_RELAXED);
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    for (size_t i = 1; i < bytes / sizeof(word); i++)
        __atomic_store_n(to + i, from[i], __ATOMIC_RELAXED);
    STORE(*to, *from);
}

word record_text(const char *text, size_t length) {
    word offset = ADD(record->text_bytes, length + 1);
    if (offset + length >= TEXT_BYTES) return 0;
    memcpy(record->text + offset, text, length);
    return offset;
}

// Kernels are numbered from 1 by their handles, in a hash table that launches read with no lock.

enum { SLOTS = 2 * MAX_FUNCTIONS, LONGEST_NAME = 400 };

static struct slot {
    CUfunction function;
    word number;
} slots[SLOTS];
static bool was_named[MAX_FUNCTIONS];
static word function_count = 1;
static pthread_mutex_t functions_lock = PTHREAD_MUTEX_INITIALIZER;

static struct slot *slot_for(CUfunction function) {
    size_t at = ((uintptr_t)function * 0x9e3779b97f4a7c15 >> 40) % SLOTS;
    for (CUfunction found; (found = LOAD(slots[at].function)) && found != function;)
        at = (at + 1) % SLOTS;
    return &slots[at];
}

word function_number(CUfunction function) {
    struct slot *slot = slot_for(function);
    if (LOAD(slot->function) == function) return LOAD(slot->number);
    LOCK(functions_lock);
    slot = slot_for(function);
    if (slot->function) return slot->number;
    if (function_count == MAX_FUNCTIONS) return 0;
    STORE(slot->number, function_count++);
    STORE(slot->function, function);
    return slot->number;
}

// Called only after a launch has succeeded, because the driver may crash on a stale handle.
void name_function(word number, CUfunction function) {
    if (LOAD(was_named[number])) return;
    STORE(was_named[number], true);
    if (LOAD(record->text_bytes) > TEXT_BYTES / 2) return;  // the rest is kept for places
    const char *name = NULL;
    // A launch takes either kind of handle.
    if (REAL(cuFuncGetName)(&name, function) && REAL(cuKernelGetName)(&name, function)) return;
    if (name) STORE(record->function_names[number], record_text(name, strnlen(name, LONGEST_NAME)));
}

// The handles of an unloaded module may come back as other kernels.
void forget_functions(void) {
    LOCK(functions_lock);
    for (size_t at = 0; at < SLOTS; at++)
        if (slots[at].function) STORE(slots[at].function, NULL);
}
