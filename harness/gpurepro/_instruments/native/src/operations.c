// What happens before and after each recorded call.
#include "library.h"

#include <string.h>

static bool is_work(enum kind kind) { return kind <= FREE_ASYNC; }
static bool has_stream(enum kind kind) { return kind <= STREAM_SYNC; }

void call_begin(struct call *call, CUstream stream_zero) {
    if (!call->handle) call->handle = stream_zero;
    struct stream *stream = has_stream(call->kind) ? stream_find(call->handle) : NULL;
    struct operation *operation = call->operation;
    *operation = (struct operation){
        .sequence = ADD(record->operation_count, 1) + 1,
        .kind = call->kind,
        .stream = stream ? (word)(stream->entry - record->streams) : NONE,
        .index = stream && is_work(call->kind) ? ADD(stream->entry->operations, 1) : NONE,
        .thread = thread_number(),
        .function = call->function && plan.kernel_names ? function_number(call->function) : 0,
        .detail = call->detail,
        .status = NONE,
    };
    if (plan.guard && stream && call->handle != CU_STREAM_LEGACY) make_owed_waits();
    if (awaits_dumps && operation->index == 0) prepare_for_late_faults(call->handle);
    if (plan.rule_count) {
        if (operation->index != NONE) hold(stream, operation);
        if (stream && call->kind == STREAM_WAIT) STORE(stream->has_waited, true);
        note_if_meanwhile(operation);
    }
    record_entry(&record->ring[operation->sequence % RING], operation, sizeof *operation);
}

// Keeps the first call that met each status. Returns whether this was one.
static bool note_failure(struct call *call, CUresult status) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static CUresult seen[MAX_FAILURES];
    size_t slot = 0;
    {
        LOCK(lock);
        while (slot < MAX_FAILURES && seen[slot] && seen[slot] != status) slot++;
        if (slot == MAX_FAILURES || seen[slot]) return false;
        seen[slot] = status;
    }
    struct placed_operation failure = {.operation = *call->operation, .place = place_here()};
    failure.operation.status = status;
    record_entry(&record->failures[slot], &failure, sizeof failure);
    return true;
}

// For a status that a call of the library's own met, and that the program may never ask for.
void note_unseen_failure(CUresult status) {
    struct operation operation;
    struct call call = {.operation = &operation, .kind = CONTEXT_SYNC};
    call_begin(&call, NULL);
    call_end(&call, status);
}

// A GPU fault carries no address. The guarded allocations that the faulting kernel was given are
// the suspects, so every word of its arguments is tried as a pointer.
enum { MAX_SUSPECTS = 32, MAX_ARGUMENTS = 1024 };

struct suspects {
    size_t count;
    struct allocation allocations[MAX_SUSPECTS];
};

static void add_suspects(struct suspects *suspects, const char *bytes, size_t size) {
    CUdeviceptr address;
    for (size_t at = 0; at + sizeof address <= size; at += sizeof address) {
        if (suspects->count == MAX_SUSPECTS) return;
        memcpy(&address, bytes + at, sizeof address);
        struct allocation *found = &suspects->allocations[suspects->count];
        if (!guard_describe(address, found, NULL)) continue;
        size_t first = 0;
        while (suspects->allocations[first].number != found->number) first++;
        suspects->count += first == suspects->count;
    }
}

static void find_suspects(struct suspects *suspects, const struct call *call) {
    size_t offset, size;
    for (size_t i = 0; call->values && i < MAX_ARGUMENTS; i++) {
        if (REAL(cuFuncGetParamInfo)(call->function, i, &offset, &size) &&
            REAL(cuKernelGetParamInfo)(call->function, i, &offset, &size))
            break;
        add_suspects(suspects, call->values[i], size);
    }
    const char *buffer = NULL;
    size = 0;
    for (void **option = call->extra; option && *option; option += 2) {
        if (*option == CU_LAUNCH_PARAM_BUFFER_POINTER) buffer = option[1];
        if (*option == CU_LAUNCH_PARAM_BUFFER_SIZE) size = *(size_t *)option[1];
    }
    if (buffer) add_suspects(suspects, buffer, size);
}

// Waits for the work, so that a fault is noted with the call that caused it. The program still
// learns of it from a later call, as it would have.
__attribute__((noinline)) static void locate_fault(struct call *call) {
    if (is_capturing(call->handle)) return;
    ENTER(NULL);
    struct suspects suspects = {0};
    find_suspects(&suspects, call);  // the driver may answer nothing after the fault
    CUresult status = REAL(cuStreamSynchronize)(call->handle);
    if (status && note_failure(call, status))
        for (size_t i = 0; i < suspects.count; i++)
            guard_report(SUSPECT, &suspects.allocations[i], 0);
}

CUresult call_end(struct call *call, CUresult status) {
    struct operation *entry = &record->ring[call->operation->sequence % RING];
    if (LOAD(entry->sequence) == call->operation->sequence) STORE(entry->status, status);
    if (call->kind < STREAM_SYNC) note_work(call);
    if (status) {
        note_failure(call, status);
        return status;
    }
    if (call->operation->function) name_function(call->operation->function, call->function);
    if (awaits_dumps && call->kind == CONTEXT_SYNC) {
        CUcontext given = (CUcontext)(uintptr_t)call->detail;
        struct context *context = given ? context_of(given) : current_context();
        after_context_sync(context, call->operation->sequence);
    }
    if (plan.locate && is_work(call->kind)) locate_fault(call);
    return status;
}
