// Places each allocation against an unmapped page, and looks for writes that no page can catch.
//
// An idle block is all poison, because a free refills what the allocation covered. So most
// allocations cost no GPU work, and most frees cost one memset.
#include "blocks.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CHECKED_BYTES = 4096 };  // of a freed allocation; also the largest alignment
enum { EXIT_WAIT_MILLISECONDS = 1000 };

static size_t padded(size_t size) {
    return (size + plan.alignment - 1) / plan.alignment * plan.alignment;
}

// Neighbours' canaries differ, so that copying one over another shows. Each is a huge negative
// number as a float of any width. None is a NaN, which an atomic add of zero would rewrite.
static unsigned char canary(const struct allocation *allocation) {
    return 0xf0 + allocation->number % 11;
}

void guard_report(enum finding_kind kind, const struct allocation *allocation, word offset) {
    word slot = ADD(record->finding_count, 1);
    if (slot >= MAX_FINDINGS) return;
    struct finding finding = {.allocation = *allocation, .kind = kind, .offset = offset};
    record_entry(&record->findings[slot], &finding, sizeof finding);
}

// Reports the first of these bytes of the allocation that lacks the value.
static void expect(struct block *block, const struct allocation *allocation, size_t offset,
                   size_t size, unsigned char value, enum finding_kind kind) {
    unsigned char bytes[CHECKED_BYTES];
    CUstream stream = block->context->guard_stream;
    if (size > sizeof bytes) size = sizeof bytes;
    if (!size || block->was_reported) return;
    if (REAL(cuMemcpyDtoHAsync_v2)(bytes, allocation->address + offset, size, stream) ||
        REAL(cuStreamSynchronize)(stream)) {
        ADD(record->failed_check_count, 1);
        return;
    }
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] == value) continue;
        block->was_reported = true;
        guard_report(kind, allocation, offset + i);
        return;
    }
}

static void check_canary(struct block *block, const struct allocation *allocation) {
    size_t size = allocation->size;
    expect(block, allocation, size, padded(size) - size, canary(allocation), OVERRUN);
}

static void check_block(struct block *block) {
    const struct allocation *allocation = &block->allocation;
    if (block->state != IDLE) check_canary(block, allocation);
    else expect(block, allocation, 0, allocation->size, plan.poison, WRITE_AFTER_FREE);
}

// Puts away a freed block that the GPU has finished with. Its context must be current.
static void retire(struct block *block, const struct allocation *allocation) {
    if (block->freed) REAL(cuEventDestroy_v2)(block->freed);
    block->freed = NULL;
    check_canary(block, allocation);
    block->was_reported = false;
    size_t poisoned = block->is_poisoned ? allocation->size : 0;
    size_t rest = padded(allocation->size) - poisoned;
    block->is_poisoned = false;
    if (within(plan.unmapped, allocation->number) ||
        (rest && block_fill(block, allocation->address + poisoned, plan.poison, rest))) {
        block_set(block, BUSY, allocation);
        block_unmap(block);
    } else {
        block_set(block, IDLE, allocation);
    }
}

void retire_pending(struct context *context, word freed_before) {
    for (struct block *block; (block = block_claim_pending(context, freed_before));) {
        struct allocation allocation = block->allocation;
        retire(block, &allocation);
    }
}

// A program may end before its last kernel has faulted. The wait is short, as a kernel may never
// end. The legacy stream stands for all blocking streams.
static void wait_for_last_work(struct context *context) {
    if (LOAD(context->is_gone) || any_capture()) return;
    ENTER(context);
    CUresult status = CUDA_ERROR_NOT_READY;
    for (int waited = 0; waited < EXIT_WAIT_MILLISECONDS; waited++) {
        if ((status = REAL(cuStreamQuery)(CU_STREAM_LEGACY)) != CUDA_ERROR_NOT_READY) break;
        usleep(1000);
    }
    if (is_kernel_fault(status)) note_unseen_failure(status);
}

// The CUDA runtime releases its contexts later still, when the driver has shut down.
static bool was_checked_at_exit;

static void check_at_exit(void) {
    if (!gpurepro_is_active()) return;
    for (struct context *context = first_context(); context; context = context->next) {
        wait_for_last_work(context);
        guard_check(context);
    }
    STORE(was_checked_at_exit, true);
}

// The context must be current.
static bool prepare(struct context *context) {
    LOCK(context->setup);
    if (context->guard_stream) return true;
    // Handlers run in reverse order, so this one precedes any that shut the context down.
    static word registered;
    if (!ADD(registered, 1)) atexit(check_at_exit);
    int rdma = 0;  // a network card may read what cuMemAlloc returns, so it must read this too
    REAL(cuDeviceGetAttribute)(&rdma, CU_DEVICE_ATTRIBUTE_GPU_DIRECT_RDMA_WITH_CUDA_VMM_SUPPORTED,
                               context->device);
    context->memory_kind = (CUmemAllocationProp){
        .type = CU_MEM_ALLOCATION_TYPE_PINNED,
        .location = {CU_MEM_LOCATION_TYPE_DEVICE, context->device},
        .allocFlags.gpuDirectRDMACapable = rdma != 0,
    };
    return !REAL(cuMemGetAllocationGranularity)(&context->page, &context->memory_kind,
                                                CU_MEM_ALLOC_GRANULARITY_MINIMUM) &&
           !REAL(cuStreamCreate)(&context->guard_stream, CU_STREAM_NON_BLOCKING);
}

static bool is_spared(word number, size_t size) {
    for (size_t i = 0; i < MAX_SPARED && plan.spared_sizes[i]; i++)
        if (plan.spared_sizes[i] == size) return true;
    return !within(plan.guarded, number);
}

// A library that links the CUDA runtime statically, as NCCL does, is the driver's direct caller.
static bool is_spared_library(void *caller) {
    static PER_THREAD void *last_caller;
    static PER_THREAD bool answer;
    if (caller == last_caller) return answer;
    const char *path = module_path(caller);
    const char *name = path && strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    answer = false;
    for (size_t i = 0; name && i < MAX_SPARED && *plan.spared_libraries[i]; i++) {
        const char *prefix = plan.spared_libraries[i];
        answer |= !strncmp(name, prefix, strnlen(prefix, sizeof *plan.spared_libraries));
    }
    last_caller = caller;
    return answer;
}

static bool unguarded(enum unguarded reason) {
    ADD(record->unguarded[reason], 1);
    return false;
}

// Returns false if the driver should allocate instead. `stream` is NULL unless stream-ordered.
bool guard_allocate(CUdeviceptr *address, size_t size, CUstream stream, void *caller) {
    if (!plan.guard || !address || !size) return false;
    word number = ADD(record->allocation_count, 1);
    if (any_capture() || (stream && is_capturing(stream))) return unguarded(DURING_CAPTURE);
    if (is_spared(number, size)) return unguarded(SPARED);
    if (is_spared_library(caller)) return unguarded(SPARED_LIBRARY);
    struct context *context = stream ? context_of_stream(stream) : current_context();
    if (!context) return unguarded(CANNOT_MAP);
    ENTER(context);
    if (!prepare(context)) return unguarded(CANNOT_MAP);
    retire_pending(context, 0);
    enum unguarded why_not;
    struct block *block = block_take(context, size, &why_not);
    if (!block) {
        make_owed_waits();
        block = block_take(context, size, &why_not);
    }
    if (!block) return unguarded(why_not);

    struct allocation allocation = {
        .state = LIVE,
        .number = number,
        .address = block->start + (plan.front ? 0 : block->size - padded(size)),
        .size = size,
        .device = context->device,
        .place = within(plan.traced, number) ? place_here() : 0,
    };
    size_t slack = padded(size) - size;
    if ((slack && block_fill(block, allocation.address + size, canary(&allocation), slack)) ||
        block_wait_for_fill(block)) {
        block_unmap(block);
        return unguarded(CANNOT_MAP);
    }
    block->is_stream_ordered = stream;
    block->was_reported = false;
    block_set(block, IN_USE, &allocation);
    ADD(record->guarded_count, 1);
    *address = allocation.address;
    return true;
}

// A stream-ordered free must not block the host. The poison goes on the program's stream, and an
// event tells when the block can be put away.
static CUresult free_on_stream(struct block *block, CUstream stream) {
    struct context *context = context_of_stream(stream);
    ENTER(context);
    const struct allocation *allocation = &block->allocation;
    if (context == block->context) {  // another GPU may have no access
        CUresult status =
            REAL(cuMemsetD8Async)(allocation->address, plan.poison, allocation->size, stream);
        if (status) return status;
    }
    CUevent event;
    CUresult status = REAL(cuEventCreate)(&event, CU_EVENT_DISABLE_TIMING);
    if (status) return status;
    if ((status = REAL(cuEventRecord)(event, stream))) REAL(cuEventDestroy_v2)(event);
    else block->freed = event;
    return status;
}

// Returns false if the address is the driver's to free.
bool guard_free(CUdeviceptr address, CUstream stream, CUresult *status) {
    // Only a graph's own memory can be freed in a capture, and the driver says so.
    if (!plan.guard || (stream && is_capturing(stream))) return false;
    bool is_guarded;
    struct block *block = block_claim(address, &is_guarded);
    *status = block ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
    if (!block) return is_guarded;

    struct context *context = block->context;
    struct allocation allocation = block->allocation;
    allocation.state = FREED;
    if (within(plan.traced, allocation.number)) allocation.freed_place = place_here();
    if (LOAD(context->is_gone)) {
        // Stream-ordered memory has outlived its context, and there is no stream to check it on.
        if (stream) *status = REAL(cuStreamSynchronize)(stream);
        block_unmap(block);
    } else if (stream) {
        *status = free_on_stream(block, stream);
        block_set(block, PENDING, &allocation);
    } else {
        ENTER(context);
        if (is_settled(context) || (!poison_in_order(block) && settle(context, status)))
            retire(block, &allocation);
        else
            block_set(block, PENDING, &allocation);
    }
    return true;
}

static void count_unread_canary(struct block *block) {
    size_t size = block->allocation.size;
    if (block->state != IDLE && padded(size) != size) ADD(record->failed_check_count, 1);
}

// This does not wait for the program's work, since a kernel may never end.
void guard_check(struct context *context) {
    if (!plan.guard || !context || LOAD(context->is_gone)) return;
    if (context_of(context->handle) != context) {
        if (!LOAD(was_checked_at_exit)) blocks_visit(context, count_unread_canary);
        return;
    }
    ENTER(context);
    blocks_visit(context, check_block);
}

// For control.py. Waits for the GPUs, checks all guarded memory, and returns the findings so far.
EXPORT int gpurepro_check_memory(int release) {
    if (!gpurepro_is_active() || !plan.guard) return 0;
    for (struct context *context = first_context(); context; context = context->next) {
        if (!LOAD(context->is_gone) && context_of(context->handle) == context) {
            ENTER(context);
            CUresult status = CUDA_SUCCESS;
            if (!settle(context, &status) && is_kernel_fault(status)) note_unseen_failure(status);
        }
        guard_check(context);
    }
    if (release) blocks_release_idle();
    return LOAD(record->finding_count);
}

// For a leak check. Gives freed memory back, and returns the bytes that rounding still takes.
EXPORT size_t gpurepro_guard_overhead(void) {
    if (!gpurepro_is_active() || !plan.guard) return 0;
    gpurepro_check_memory(true);
    return blocks_extra_bytes();
}
