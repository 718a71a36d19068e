// The replacements for calls that allocate, free, describe or share device memory.
#include "library.h"

#define CALLER __builtin_return_address(0)

// Set once the program has chosen or shared a pool. Guarded memory could not stand in for it.
static bool has_own_pool;

static bool is_guarding(void) { return is_active() && plan.guard; }

static void count_unguarded(enum unguarded reason) {
    if (is_guarding()) ADD(record->unguarded[reason], 1);
}

// Whether to try an allocation again, because the guard had memory to give back. If it had none,
// its rounding may still be the cause, and the record says so.
static bool made_room(CUresult status, size_t size) {
    if (status != CUDA_ERROR_OUT_OF_MEMORY || !is_guarding()) return false;
    make_owed_waits();
    if (!any_capture() && blocks_release_idle()) return true;
    size_t extra = blocks_extra_bytes(), available, total;
    ENTER(NULL);
    if (holds_graph_memory() ||
        (extra && (REAL(cuMemGetInfo_v2)(&available, &total) || size <= available + extra)))
        ADD(record->out_of_memory_count, 1);
    return false;
}

#define WITH_ROOM(size, allocation)                                                                \
    __extension__({                                                                                \
        CUresult result;                                                                           \
        while (made_room(result = allocation, size)) {                                             \
        }                                                                                          \
        result;                                                                                    \
    })

// Begins a recorded call, named `call`.
#define BEGIN(stream_zero, ...)                                                                    \
    struct operation operation;                                                                    \
    struct call call = {.operation = &operation, __VA_ARGS__};                                     \
    call_begin(&call, stream_zero)

CUresult cuMemAlloc_v2(CUdeviceptr *address, size_t size) {
    if (!is_active()) return REAL(cuMemAlloc_v2)(address, size);
    BEGIN(NULL, .kind = ALLOCATE, .detail = size);
    if (guard_allocate(address, size, NULL, CALLER)) return call_end(&call, CUDA_SUCCESS);
    cuMemAlloc_v2_type *allocate = serves_capture() ? allocate_for_graph : REAL(cuMemAlloc_v2);
    return call_end(&call, WITH_ROOM(size, allocate(address, size)));
}

// With its pool off, PyTorch frees in destructors, and aborts if that fails. So a kernel's fault
// is only recorded here, and the program learns of it from its next call.
CUresult cuMemFree_v2(CUdeviceptr address) {
    if (!is_active() || !address) return REAL(cuMemFree_v2)(address);
    BEGIN(NULL, .kind = FREE, .detail = address);
    if (keep_for_graph(address)) return call_end(&call, CUDA_SUCCESS);
    CUresult status;
    if (!guard_free(address, NULL, &status)) status = REAL(cuMemFree_v2)(address);
    call_end(&call, status);
    return plan.guard && is_kernel_fault(status) ? CUDA_SUCCESS : status;
}

static CUresult allocate_async(cuMemAllocAsync_type *allocate, CUstream stream_zero, void *caller,
                               CUdeviceptr *address, size_t size, CUstream stream) {
    if (!is_active()) return allocate(address, size, stream);
    BEGIN(stream_zero, .kind = ALLOCATE_ASYNC, .handle = stream, .detail = size);
    if (LOAD(has_own_pool)) count_unguarded(FROM_POOL);
    else if (guard_allocate(address, size, call.handle, caller))
        return call_end(&call, CUDA_SUCCESS);
    return call_end(&call, WITH_ROOM(size, allocate(address, size, stream)));
}

static CUresult allocate_from_pool(cuMemAllocFromPoolAsync_type *allocate, CUstream stream_zero,
                                   CUdeviceptr *address, size_t size, CUmemoryPool pool,
                                   CUstream stream) {
    if (!is_active()) return allocate(address, size, pool, stream);
    BEGIN(stream_zero, .kind = ALLOCATE_ASYNC, .handle = stream, .detail = size);
    count_unguarded(FROM_POOL);
    return call_end(&call, WITH_ROOM(size, allocate(address, size, pool, stream)));
}

static CUresult free_async(cuMemFreeAsync_type *release, CUstream stream_zero, CUdeviceptr address,
                           CUstream stream) {
    if (!is_active()) return release(address, stream);
    BEGIN(stream_zero, .kind = FREE_ASYNC, .handle = stream, .detail = address);
    CUresult status;
    if (!guard_free(address, call.handle, &status)) status = release(address, stream);
    return call_end(&call, status);
}

#define STREAM_ORDERED(suffix, zero)                                                               \
    CUresult cuMemAllocAsync##suffix(CUdeviceptr *address, size_t size, CUstream stream) {         \
        return allocate_async(REAL(cuMemAllocAsync##suffix), zero, CALLER, address, size, stream); \
    }                                                                                              \
    CUresult cuMemAllocFromPoolAsync##suffix(CUdeviceptr *address, size_t size, CUmemoryPool pool, \
                                             CUstream stream) {                                    \
        return allocate_from_pool(REAL(cuMemAllocFromPoolAsync##suffix), zero, address, size,      \
                                  pool, stream);                                                   \
    }                                                                                              \
    CUresult cuMemFreeAsync##suffix(CUdeviceptr address, CUstream stream) {                        \
        return free_async(REAL(cuMemFreeAsync##suffix), zero, address, stream);                    \
    }
STREAM_ORDERED(, CU_STREAM_LEGACY)
STREAM_ORDERED(_ptsz, CU_STREAM_PER_THREAD)

CUresult cuDeviceSetMemPool(CUdevice device, CUmemoryPool pool) {
    STORE(has_own_pool, true);
    return REAL(cuDeviceSetMemPool)(device, pool);
}

CUresult cuMemAllocPitch_v2(CUdeviceptr *address, size_t *pitch, size_t width, size_t height,
                            unsigned element) {
    count_unguarded(PITCHED);
    return WITH_ROOM(width * height,
                     REAL(cuMemAllocPitch_v2)(address, pitch, width, height, element));
}

CUresult cuMemAllocManaged(CUdeviceptr *address, size_t size, unsigned flags) {
    count_unguarded(MANAGED);
    return WITH_ROOM(size, REAL(cuMemAllocManaged)(address, size, flags));
}

CUresult cuMemCreate(CUmemGenericAllocationHandle *memory, size_t size,
                     const CUmemAllocationProp *kind, unsigned long long flags) {
    count_unguarded(SELF_MAPPED);
    return WITH_ROOM(size, REAL(cuMemCreate)(memory, size, kind, flags));
}

// What the program has freed counts as free, since it is given back on demand.
CUresult cuMemGetInfo_v2(size_t *available, size_t *total) {
    CUresult status = REAL(cuMemGetInfo_v2)(available, total);
    struct context *context = !status && available && is_guarding() ? current_context() : NULL;
    if (context) *available += blocks_idle_bytes(context);
    return status;
}

// The driver would describe the whole block, and name no context for it.

static bool find_live(CUdeviceptr address, struct allocation *allocation, CUcontext *context) {
    return gpurepro_is_active() && guard_describe(address, allocation, context) &&
           allocation->state == LIVE && address - allocation->address < allocation->size;
}

CUresult cuMemGetAddressRange_v2(CUdeviceptr *start, size_t *size, CUdeviceptr address) {
    struct allocation allocation;
    if (!find_live(address, &allocation, NULL))
        return REAL(cuMemGetAddressRange_v2)(start, size, address);
    if (start) *start = allocation.address;
    if (size) *size = allocation.size;
    return CUDA_SUCCESS;
}

static bool answer(void *value, CUpointer_attribute attribute, CUdeviceptr address) {
    struct allocation allocation;
    CUcontext context;
    if (!value || !find_live(address, &allocation, &context)) return false;
    if (attribute == CU_POINTER_ATTRIBUTE_CONTEXT) *(CUcontext *)value = context;
    else if (attribute == CU_POINTER_ATTRIBUTE_RANGE_SIZE) *(size_t *)value = allocation.size;
    else if (attribute == CU_POINTER_ATTRIBUTE_RANGE_START_ADDR)
        *(CUdeviceptr *)value = allocation.address;
    else return false;
    return true;
}

CUresult cuPointerGetAttribute(void *value, CUpointer_attribute attribute, CUdeviceptr address) {
    if (answer(value, attribute, address)) return CUDA_SUCCESS;
    return REAL(cuPointerGetAttribute)(value, attribute, address);
}

CUresult cuPointerGetAttributes(unsigned count, CUpointer_attribute *attributes, void **values,
                                CUdeviceptr address) {
    CUresult status = REAL(cuPointerGetAttributes)(count, attributes, values, address);
    for (unsigned i = 0; !status && i < count; i++) answer(values[i], attributes[i], address);
    return status;
}

// Mapped memory cannot be shared in these ways, and cannot be moved once the program has its
// address. The record blames the guard, so that the trial is repeated with the allocation spared.
static CUresult note_unshareable(CUdeviceptr address, CUresult status) {
    struct allocation allocation;
    if (status && !is_kernel_fault(status) && gpurepro_is_active() &&
        guard_describe(address, &allocation, NULL) && allocation.state == LIVE)
        guard_report(UNSHAREABLE, &allocation, 0);
    return status;
}

CUresult cuIpcGetMemHandle(CUipcMemHandle *handle, CUdeviceptr address) {
    return note_unshareable(address, REAL(cuIpcGetMemHandle)(handle, address));
}

CUresult cuPointerSetAttribute(const void *value, CUpointer_attribute attribute,
                               CUdeviceptr address) {
    return note_unshareable(address, REAL(cuPointerSetAttribute)(value, attribute, address));
}

CUresult cuMemGetHandleForAddressRange(void *handle, CUdeviceptr address, size_t size,
                                       CUmemRangeHandleType type, unsigned long long flags) {
    return note_unshareable(
        address, REAL(cuMemGetHandleForAddressRange)(handle, address, size, type, flags));
}

// NULL for host memory, and for memory that the program mapped or took from a pool.
static CUcontext owner_of(CUdeviceptr address) {
    CUcontext context = NULL;
    CUmemorytype type = 0;
    CUpointer_attribute wanted[] = {CU_POINTER_ATTRIBUTE_CONTEXT, CU_POINTER_ATTRIBUTE_MEMORY_TYPE};
    cuPointerGetAttributes(2, wanted, (void *[]){&context, &type}, address);
    return type == CU_MEMORYTYPE_DEVICE ? context : NULL;
}

// Without peer access, the driver copies mapped memory between GPUs only if it is told the
// contexts. Returns false if the copy needs no such help.
bool copy_between_gpus(const struct call *call, CUresult *status) {
    struct allocation allocation;
    CUcontext to = NULL, from = NULL, current = NULL;
    find_live(call->to, &allocation, &to);
    find_live(call->from, &allocation, &from);
    if (!to && !from) return false;
    if (!to) to = owner_of(call->to);
    if (!from) from = owner_of(call->from);
    REAL(cuCtxGetCurrent)(&current);
    if (!to || !from || (to == current && from == current) || is_capturing(call->handle))
        return false;
    size_t size = call->detail;
    // A blocking copy waits for the work of both GPUs, and an asynchronous one for its stream.
    if (call->is_async)
        *status = REAL(cuMemcpyPeerAsync)(call->to, to, call->from, from, size, call->handle);
    else if (call->handle == CU_STREAM_PER_THREAD)
        *status = REAL(cuMemcpyPeer_ptds)(call->to, to, call->from, from, size);
    else *status = REAL(cuMemcpyPeer)(call->to, to, call->from, from, size);
    return true;
}

CUresult cuCtxEnablePeerAccess(CUcontext peer, unsigned flags) {
    CUresult status = REAL(cuCtxEnablePeerAccess)(peer, flags);
    if (status || !is_guarding()) return status;
    struct context *owner = context_of(peer), *user = current_context();
    if (owner && user) blocks_share(owner, user->device);
    return status;
}

// Stream-ordered memory that is already guarded belongs to no pool, so all of it is opened.
CUresult cuMemPoolSetAccess(CUmemoryPool pool, const CUmemAccessDesc *access, size_t count) {
    CUresult status = REAL(cuMemPoolSetAccess)(pool, access, count);
    if (status || !is_guarding()) return status;
    STORE(has_own_pool, true);
    for (struct context *owner = first_context(); owner; owner = owner->next)
        for (size_t i = 0; i < count && !LOAD(owner->is_gone); i++)
            if (access[i].location.type == CU_MEM_LOCATION_TYPE_DEVICE && access[i].flags)
                blocks_share(owner, access[i].location.id);
    return status;
}
