// A libcuda.so.1 that runs streams on threads, with host functions for kernels and host memory
// for device memory. mock_gpu.py lists its settings and its kernels.
#pragma once
#define _GNU_SOURCE
#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef uint64_t u64;

enum {
    INVALID_VALUE = 1, OUT_OF_MEMORY = 2, NOT_INITIALIZED = 3, NO_DEVICE = 100,
    INVALID_DEVICE = 101, INVALID_CONTEXT = 201, NO_PTX_COMPILER = 221, INVALID_HANDLE = 400,
    ILLEGAL_STATE = 401, NOT_FOUND = 500, NOT_READY = 600, ILLEGAL_ADDRESS = 700,
    CONTEXT_DESTROYED = 709, NOT_SUPPORTED = 801, CAPTURE_UNSUPPORTED = 900,
    CAPTURE_INVALIDATED = 901, CAPTURE_IMPLICIT = 906,
};
enum { MAX_GPUS = 16, MAX_ARGUMENTS = 8 };
#define PAGE (getenv("MOCK_SMALL_PAGES") ? 64ul << 10 : 2ul << 20)

struct context {
    int device, error, retained;
    bool is_active;
    u64 id;
    unsigned peers;  // the GPUs whose plain allocations it may use
};

struct task {
    void (*run)(u64 *arguments);  // NULL only orders
    u64 arguments[MAX_ARGUMENTS];
    bool is_slow;    // never run by the thread that submits it
    bool can_fault;
    int pointers;    // how many of the first arguments are device pointers
};

struct stream;

// One lock covers everything. It is dropped only to wait, and to run a task.
extern pthread_mutex_t mock_lock;
static inline void mock_unlock(int *unused) { (void)unused, pthread_mutex_unlock(&mock_lock); }
#define LOCKED                                                                                     \
    __attribute__((cleanup(mock_unlock), unused)) int locked = pthread_mutex_lock(&mock_lock)
#define TRY(call)                                                                                  \
    do {                                                                                           \
        int failure = (call);                                                                      \
        if (failure) return failure;                                                               \
    } while (0)

// Defines a call and its twin, in which stream 0 is per-thread. The body sees that as `zero`.
#define UNWRAP(...) __VA_ARGS__
#define TWINS(name, suffix, parameters, arguments)                                                 \
    static int name##_body(void *zero, UNWRAP parameters);                                         \
    int name parameters { LOCKED; return name##_body((void *)1, UNWRAP arguments); }               \
    int name##suffix parameters { LOCKED; return name##_body((void *)2, UNWRAP arguments); }       \
    static int name##_body(void *zero, UNWRAP parameters)

#pragma GCC visibility push(hidden)
struct context *current(void);
int usable(struct context *context);
u64 device_memory(void);

int find_stream(void *handle, struct stream **stream);
struct context *stream_context(struct stream *stream);
int submit(void *handle, struct task task);
int finish_stream(void *handle);
void finish_context(struct context *context);
void drop_streams(struct context *context);
int unsafe_in_capture(void);

int execute(struct context *context, struct task *task);
bool may_use(struct context *context, u64 address);
void drop_memory(struct context *context);

extern _Atomic int running_tasks;
extern _Atomic bool is_woken;  // by a dump that was asked for, and did not abort
int start_dumps(void);
void notice_late_exception(void);
int after_exception(int status);
#pragma GCC visibility pop
