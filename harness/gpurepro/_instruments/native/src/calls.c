// The replacements for calls on streams, and for those that end a stream, a module or a context.
#include "library.h"

CUresult cuInit(unsigned flags) {
    CUresult status = REAL(cuInit)(flags);
    if (!status) is_active();
    return status;
}

#define X(name, parameters, arguments, stream_zero, ...)                                           \
    CUresult name parameters {                                                                     \
        if (!is_active()) return REAL(name) arguments;                                             \
        struct operation operation;                                                                \
        struct call call = {.operation = &operation, __VA_ARGS__};                                 \
        call_begin(&call, stream_zero);                                                            \
        CUresult status;                                                                           \
        if (!call.to || !copy_between_gpus(&call, &status)) status = REAL(name) arguments;         \
        return call_end(&call, status);                                                            \
    }
OPERATIONS(X)
#undef X

CUresult cuLaunchCooperativeKernelMultiDevice(CUDA_LAUNCH_PARAMS *launches, unsigned count,
                                              unsigned flags) {
    if (!is_active() || !launches || !count || count > MAX_DEVICES)
        return REAL(cuLaunchCooperativeKernelMultiDevice)(launches, count, flags);
    struct operation operations[MAX_DEVICES];
    struct call calls[MAX_DEVICES];
    for (unsigned i = 0; i < count; i++) {
        calls[i] = (struct call){.operation = &operations[i], .kind = KERNEL,
                                 .handle = launches[i].hStream, .function = launches[i].function,
                                 .values = launches[i].kernelParams};
        call_begin(&calls[i], CU_STREAM_LEGACY);
    }
    CUresult status = REAL(cuLaunchCooperativeKernelMultiDevice)(launches, count, flags);
    for (unsigned i = 0; i < count; i++) call_end(&calls[i], status);
    return status;
}

#define X(name, parameters, arguments, ...)                                                        \
    CUresult name parameters {                                                                     \
        if (!is_active()) return REAL(name) arguments;                                             \
        make_owed_waits();                                                                         \
        count_capture(+1);                                                                         \
        CUresult status = REAL(name) arguments;                                                    \
        if (status) count_capture(-1);                                                             \
        return status;                                                                             \
    }
CAPTURES(X)
#undef X

// The status does not tell whether the capture ended: one that was invalidated ends with an error.
static CUresult end_capture(cuStreamEndCapture_type *end, CUstream stream, CUgraph *graph) {
    bool was_capturing = is_active() && is_capturing(stream);
    CUresult status = end(stream, graph);
    if (was_capturing && !is_capturing(stream)) count_capture(-1);
    return status;
}

CUresult cuStreamEndCapture(CUstream stream, CUgraph *graph) {
    return end_capture(REAL(cuStreamEndCapture), stream, graph);
}

CUresult cuStreamEndCapture_ptsz(CUstream stream, CUgraph *graph) {
    if (!stream) stream = CU_STREAM_PER_THREAD;
    return end_capture(REAL(cuStreamEndCapture_ptsz), stream, graph);
}

// A handle is forgotten before the driver frees it, since another thread may get it at once.
#define FORGETTING(name, type, forget)                                                             \
    CUresult name(type handle) {                                                                   \
        if (gpurepro_is_active()) forget;                                                          \
        return REAL(name)(handle);                                                                 \
    }
FORGETTING(cuStreamDestroy, CUstream, forget_stream(handle))
FORGETTING(cuStreamDestroy_v2, CUstream, forget_stream(handle))

// A dump can name only a kernel that is still loaded.
static void before_unloading(void) {
    if (awaits_dumps) await_late_fault(current_context());
    forget_functions();
}
FORGETTING(cuModuleUnload, CUmodule, before_unloading())
FORGETTING(cuLibraryUnload, CUlibrary, before_unloading())

static void before_ending(CUcontext handle) {
    await_late_fault(known_context(handle));
    guard_check(known_context(handle));
}

static CUresult destroy_context(cuCtxDestroy_type *destroy, CUcontext handle) {
    if (!gpurepro_is_active() || !handle) return destroy(handle);
    before_ending(handle);
    CUresult status = destroy(handle);
    if (!status) forget_context(handle);
    return status;
}

CUresult cuCtxDestroy(CUcontext handle) { return destroy_context(REAL(cuCtxDestroy), handle); }

CUresult cuCtxDestroy_v2(CUcontext handle) {
    return destroy_context(REAL(cuCtxDestroy_v2), handle);
}

static bool primary_is_active(CUdevice device) {
    unsigned flags;
    int active;
    return !REAL(cuDevicePrimaryCtxGetState)(device, &flags, &active) && active;
}

// The calls that end a primary context name only its device.
static CUcontext primaries[MAX_DEVICES];

CUresult cuDevicePrimaryCtxRetain(CUcontext *handle, CUdevice device) {
    CUresult status = REAL(cuDevicePrimaryCtxRetain)(handle, device);
    if (!status && device < MAX_DEVICES) STORE(primaries[device], *handle);
    return status;
}

// A reset always ends the primary context, and a release does if it was the last.
static CUresult end_primary(cuDevicePrimaryCtxReset_type *end, CUdevice device, bool is_reset) {
    CUcontext handle = device >= 0 && device < MAX_DEVICES ? LOAD(primaries[device]) : NULL;
    if (!gpurepro_is_active() || !handle) return end(device);
    before_ending(handle);
    CUresult status = end(device);
    if (!status && (is_reset || !primary_is_active(device))) forget_context(handle);
    return status;
}

#define ENDING_PRIMARY(name, is_reset)                                                             \
    CUresult name(CUdevice device) { return end_primary(REAL(name), device, is_reset); }
ENDING_PRIMARY(cuDevicePrimaryCtxRelease, false)
ENDING_PRIMARY(cuDevicePrimaryCtxRelease_v2, false)
ENDING_PRIMARY(cuDevicePrimaryCtxReset, true)
ENDING_PRIMARY(cuDevicePrimaryCtxReset_v2, true)
