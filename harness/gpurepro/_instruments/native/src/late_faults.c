// With core dumps on, makes sure that the driver notices a fault before the process is gone.
//
// A kernel whose last act is a bad store ends normally then, and a wait for it succeeds. The driver
// finds the fault about 0.1 s later, so a program that exits meanwhile has passed. But no further
// kernel runs until it has dumped and aborted, so waiting for an empty one waits for that.
#include "library.h"

#include <sched.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

// Other kernels may fill the GPU for ever, so the wait has a bound.
#define LONGEST_WAIT 3000000000ull

// For where no kernel can be launched.
static void linger(void) { nanosleep(&(struct timespec){.tv_nsec = 500000000}, NULL); }

static bool may_hide_a_fault(struct context *context) {
    return LOAD(context->probe_stream) && !LOAD(context->is_gone) &&
           LOAD(context->probed_up_to) < LOAD(last_work);
}

static void probe(struct context *context) {
    ENTER(context);
    CUstream stream = context->probe_stream;
    if (REAL(cuStreamQuery)(stream)) return;  // an earlier probe still waits, or the context failed
    CUfunction kernel = delay_kernel(context);
    void *values[] = {&(word){0}};
    if (!kernel || REAL(cuLaunchKernel)(kernel, 1, 1, 1, 1, 1, 1, 0, stream, values, NULL))
        return linger();
    for (word start = now(); now() - start < LONGEST_WAIT; sched_yield())
        if (REAL(cuStreamQuery)(stream) != CUDA_ERROR_NOT_READY) return;
}

void await_late_fault(struct context *context) {
    // A context that was reset unseen, or whose driver has shut down, has no stream any more.
    if (context && may_hide_a_fault(context) && context_of(context->handle) == context)
        probe(context);
}

// For the exit, and for control.py.
EXPORT void gpurepro_await_late_faults(void) {
    if (!gpurepro_is_active()) return;
    for (struct context *context = first_context(); context; context = context->next)
        await_late_fault(context);
}

void prepare_for_late_faults(CUstream first_used) {
    struct context *context = load_early(first_used);
    if (!context) return;
    ENTER(context);
    LOCK(context->setup);
    CUstream stream;
    if (context->probe_stream || REAL(cuStreamCreate)(&stream, CU_STREAM_NON_BLOCKING)) return;
    STORE(context->probe_stream, stream);
    // Handlers run in reverse order, so this one precedes any that shut the context down.
    static word registered;
    if (!ADD(registered, 1)) atexit(gpurepro_await_late_faults);
}

// A case and a protected test end with this call, so the fault is laid at the right one's door.
void after_context_sync(struct context *context, word sequence) {
    await_late_fault(context);
    if (context) STORE(context->probed_up_to, sequence);
}

// The children of multiprocessing end here. So may a signal handler, which must not call CUDA.
EXPORT void _exit(int status) {
    struct context *context = gpurepro_is_active() ? first_context() : NULL;
    while (context && !may_hide_a_fault(context)) context = context->next;
    if (context) linger();
    for (;;) syscall(SYS_exit_group, status);
}
