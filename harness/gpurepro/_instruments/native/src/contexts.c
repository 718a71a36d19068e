// Keeps the library's state for each context, and keeps its own calls out of graph captures.
#include "library.h"

#include <stdlib.h>

// Entries are only ever added, at the front, so the list is read with no lock.
static struct context *contexts;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

struct context *first_context(void) { return LOAD(contexts); }

struct context *known_context(CUcontext handle) {
    struct context *context = first_context();
    while (context && (context->handle != handle || LOAD(context->is_gone)))
        context = context->next;
    return context;
}

void forget_context(CUcontext handle) {
    forget_streams_of(handle);
    forget_functions();
    struct context *context = known_context(handle);
    if (!context) return;
    STORE(context->is_gone, true);
    blocks_forget(context);
}

struct context *context_of(CUcontext handle) {
    unsigned long long id;
    if (!handle || REAL(cuCtxGetId)(handle, &id)) return NULL;
    struct context *context = known_context(handle);
    if (context && context->id == id) return context;
    if (context) forget_context(handle);  // it was reset by a call that the library does not see

    CUdevice device;
    CUcontext popped;
    if (REAL(cuCtxPushCurrent_v2)(handle)) return NULL;
    CUresult status = REAL(cuCtxGetDevice)(&device);
    REAL(cuCtxPopCurrent_v2)(&popped);
    if (status) return NULL;

    LOCK(lock);
    if ((context = known_context(handle))) return context;
    if (!(context = malloc(sizeof *context))) return NULL;
    *context = (struct context){.next = contexts, .handle = handle, .id = id, .device = device};
    pthread_mutex_init(&context->setup, NULL);
    STORE(contexts, context);
    return context;
}

struct context *current_context(void) {
    CUcontext handle;
    return REAL(cuCtxGetCurrent)(&handle) ? NULL : context_of(handle);
}

// The stream must not be capturing.
struct context *context_of_stream(CUstream stream) {
    CUcontext handle;
    return REAL(cuStreamGetCtx)(stream, &handle) ? NULL : context_of(handle);
}

struct visit context_enter(struct context *context) {
    struct visit visit = {.mode = CU_STREAM_CAPTURE_MODE_RELAXED};
    CUcontext current = NULL;
    REAL(cuCtxGetCurrent)(&current);
    if (context && !LOAD(context->is_gone) && current != context->handle)
        visit.pushed = !REAL(cuCtxPushCurrent_v2)(context->handle);
    visit.relaxed = !REAL(cuThreadExchangeStreamCaptureMode)(&visit.mode);
    return visit;
}

void context_leave(struct visit *visit) {
    CUcontext popped;
    if (visit->relaxed) REAL(cuThreadExchangeStreamCaptureMode)(&visit->mode);
    if (visit->pushed) REAL(cuCtxPopCurrent_v2)(&popped);
}

// Also true of the legacy stream while a blocking stream captures, when any use of it is an error.
bool is_capturing(CUstream stream) {
    CUstreamCaptureStatus capture;
    CUresult status = REAL(cuStreamIsCapturing)(stream, &capture);
    return status ? status == CUDA_ERROR_STREAM_CAPTURE_IMPLICIT
                  : capture != CU_STREAM_CAPTURE_STATUS_NONE;
}

// Synchronising a context breaks its captures in every mode. So a capture waits to begin until the
// library's own synchronisations have ended, and none starts while a capture lasts.
static int captures;
static pthread_rwlock_t capture_gate = PTHREAD_RWLOCK_INITIALIZER;

bool any_capture(void) { return LOAD(captures) > 0; }

void count_capture(int change) {
    int count = LOAD(captures);
    // An end may have no beginning here, if the capture began by a call newer than the library.
    while (count + change >= 0 && !__atomic_compare_exchange_n(&captures, &count, count + change,
                                                              true, __ATOMIC_SEQ_CST,
                                                              __ATOMIC_SEQ_CST)) {
    }
    if (change > 0) {
        pthread_rwlock_wrlock(&capture_gate);
        pthread_rwlock_unlock(&capture_gate);
    }
}

// It stands for all blocking streams, and so sees work from a call that the library does not know.
bool legacy_stream_is_idle(void) {
    pthread_rwlock_rdlock(&capture_gate);
    bool is_idle = !any_capture() && !REAL(cuStreamQuery)(CU_STREAM_LEGACY);
    pthread_rwlock_unlock(&capture_gate);
    return is_idle;
}

bool fill_on_legacy_stream(CUdeviceptr start, unsigned char value, size_t size) {
    pthread_rwlock_rdlock(&capture_gate);
    bool is_done = !any_capture() && !REAL(cuMemsetD8Async)(start, value, size, CU_STREAM_LEGACY);
    pthread_rwlock_unlock(&capture_gate);
    return is_done;
}

bool synchronize_unless_capturing(struct context *context, CUresult *status) {
    pthread_rwlock_rdlock(&capture_gate);
    bool allowed = !any_capture();
    if (allowed) {
        ENTER(context);
        *status = REAL(cuCtxSynchronize)();
    }
    pthread_rwlock_unlock(&capture_gate);
    return allowed;
}
