// What the library's files share. Each section names the file that defines it.
#pragma once
#define _GNU_SOURCE
#include <pthread.h>
#include <stdbool.h>

#include "cuda_calls.h"
#include "cuda_types.h"
#include "formats.h"

#define EXPORT __attribute__((visibility("default")))
#define PER_THREAD _Thread_local __attribute__((tls_model("initial-exec")))

#define LOAD(field) __atomic_load_n(&(field), __ATOMIC_ACQUIRE)
#define STORE(field, value) __atomic_store_n(&(field), value, __ATOMIC_RELEASE)
#define ADD(field, amount) __atomic_fetch_add(&(field), amount, __ATOMIC_RELAXED)

// Holds the mutex until the end of the enclosing block.
#define LOCK(mutex)                                                                                \
    __attribute__((cleanup(unlock), unused)) pthread_mutex_t *locked =                             \
        (pthread_mutex_lock(&(mutex)), &(mutex))
static inline void unlock(pthread_mutex_t **mutex) { pthread_mutex_unlock(*mutex); }

static inline bool within(struct span span, word number) {
    return span.start <= number && number < span.stop;
}

// Whether a kernel has failed, so that every later call in its context fails too.
static inline bool is_kernel_fault(CUresult status) {
    return status == CUDA_ERROR_ILLEGAL_ADDRESS || status == CUDA_ERROR_ASSERT ||
           (status >= CUDA_ERROR_HARDWARE_STACK_ERROR && status <= CUDA_ERROR_LAUNCH_FAILED);
}

// driver.c: the real driver's functions.

#define X(name, ...) ID_##name,
enum function_id { REPLACED(X) USED(X) FUNCTION_COUNT };
#undef X
#define X(name, parameters, ...) typedef CUresult name##_type parameters;
REPLACED(X) USED(X)
#undef X
#define X(name, ...) EXPORT name##_type name;
REPLACED(X)
#undef X

void *real_function(enum function_id id);
#define REAL(name) ((name##_type *)real_function(ID_##name))

// startup.c: the plan, and whether the library does anything in this process.

extern struct plan plan;
extern bool awaits_dumps;
bool is_active(void);
EXPORT int gpurepro_is_active(void);

// record.c

extern struct record *record;
bool record_open(const char *folder);
void record_entry(void *entry, const void *value, size_t bytes);
word record_text(const char *text, size_t length);
word function_number(CUfunction function);
void name_function(word number, CUfunction function);
void forget_functions(void);

// places.c: the calling thread's Python and native stacks, as text in the record.

void places_prepare(void);
word place_here(void);
const char *module_path(void *address);

// streams.c

struct stream {
    struct stream_entry *entry;
    CUstream handle;    // never 0
    CUcontext context;  // the one that was current at its first use
    word thread;        // the owner of a per-thread stream, or NONE
    word held_until;    // when its last delay should end, by the host's clock
    bool has_waited;    // for another stream, since its last work
    const struct rule *delayed_by;  // the rule of its last delay
};

word thread_number(void);
struct stream *stream_find(CUstream handle);
void forget_stream(CUstream handle);
void forget_streams_of(CUcontext context);
word current_pass(void);

// contexts.c: what the library keeps in each context, and how it stays out of graph captures.

enum { MAX_DEVICES = 64 };

struct context {
    struct context *next;
    CUcontext handle;
    unsigned long long id;
    CUdevice device;
    bool is_gone;
    pthread_mutex_t setup;  // for the fields from here to `page`
    bool tried_delay_kernel;
    CUfunction delay_kernel;
    CUstream guard_stream, probe_stream;
    CUmemAllocationProp memory_kind;
    size_t page;
    word peers;                    // a bit for each other GPU that may use its memory
    word fills_begun, fills_done;  // memsets on guard_stream
    word settled_work;             // last_work when the guard last waited for the context
    word settled_visible_work;     // and last_visible_work
    word waits_owed, waits_made;   // for frees that did not wait
    word probed_up_to;             // the calls before this one hide no fault
};

struct context *known_context(CUcontext handle);
struct context *context_of(CUcontext handle);
struct context *current_context(void);
struct context *context_of_stream(CUstream stream);
struct context *first_context(void);
void forget_context(CUcontext handle);

// Makes the context current, and exempts this thread from other threads' global-mode captures,
// until the end of the enclosing block.
#define ENTER(context)                                                                             \
    __attribute__((cleanup(context_leave), unused)) struct visit visit = context_enter(context)
struct visit {
    bool pushed, relaxed;
    CUstreamCaptureMode mode;
};
struct visit context_enter(struct context *context);
void context_leave(struct visit *visit);

bool is_capturing(CUstream stream);
bool any_capture(void);
void count_capture(int change);
bool legacy_stream_is_idle(void);
bool fill_on_legacy_stream(CUdeviceptr start, unsigned char value, size_t size);
bool synchronize_unless_capturing(struct context *context, CUresult *status);

// operations.c: what happens around each call that is recorded.

struct call {
    enum kind kind;
    CUstream handle;
    CUfunction function;
    void **values, **extra;
    word detail;
    CUdeviceptr to, from;         // of a copy that does not say which GPUs they are on
    bool is_async;                // of a copy or memset that also has a blocking form
    struct operation *operation;  // filled by call_begin
};

void call_begin(struct call *call, CUstream stream_zero);
CUresult call_end(struct call *call, CUresult status);
void note_unseen_failure(CUresult status);

// hold.c

word now(void);
CUfunction delay_kernel(struct context *context);
struct context *load_early(CUstream stream);
void hold(struct stream *stream, struct operation *operation);
void note_if_meanwhile(struct operation *operation);

// settling.c

extern word last_work;
void note_work(const struct call *call);
void make_owed_waits(void);

// late_faults.c

void prepare_for_late_faults(CUstream first_used);
void after_context_sync(struct context *context, word sequence);
void await_late_fault(struct context *context);

// guard.c

bool guard_allocate(CUdeviceptr *address, size_t size, CUstream stream, void *caller);
bool guard_free(CUdeviceptr address, CUstream stream, CUresult *status);
bool guard_describe(CUdeviceptr address, struct allocation *allocation, CUcontext *context);
void guard_report(enum finding_kind kind, const struct allocation *allocation, word offset);
void guard_check(struct context *context);

// graph_memory.c

bool serves_capture(void);
bool holds_graph_memory(void);
CUresult allocate_for_graph(CUdeviceptr *address, size_t size);
bool keep_for_graph(CUdeviceptr address);

// memory_calls.c

bool copy_between_gpus(const struct call *call, CUresult *status);

// blocks.c

void blocks_share(struct context *owner, CUdevice peer);
bool blocks_release_idle(void);
size_t blocks_extra_bytes(void);
size_t blocks_idle_bytes(struct context *context);
void blocks_forget(struct context *context);
