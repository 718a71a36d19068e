// Every driver function that the library replaces or uses, by its exported name.
// tests/instruments/native/test_native_header.py compares each signature with the real header.
#pragma once

// A call that names a stream has a twin, NAME_ptsz, in which stream 0 is the calling thread's own
// default stream. A call that names none has the twin NAME_ptds.
#define ASYNC(X, name, parameters, arguments, ...)                                                 \
    X(name, parameters, arguments, CU_STREAM_LEGACY, __VA_ARGS__)                                  \
    X(name##_ptsz, parameters, arguments, CU_STREAM_PER_THREAD, __VA_ARGS__)
#define BLOCKING(X, name, parameters, arguments, ...)                                              \
    X(name, parameters, arguments, CU_STREAM_LEGACY, __VA_ARGS__)                                  \
    X(name##_ptds, parameters, arguments, CU_STREAM_PER_THREAD, __VA_ARGS__)
#define SINGLE(X, name, parameters, arguments, ...)                                                \
    X(name, parameters, arguments, CU_STREAM_LEGACY, __VA_ARGS__)

#define UNWRAP(...) __VA_ARGS__

// A copy or memset that comes in a blocking and an asynchronous form.
#define BOTH(X, blocking, async, parameters, arguments, ...)                                       \
    BLOCKING(X, blocking, parameters, arguments, __VA_ARGS__)                                      \
    ASYNC(X, async, (UNWRAP parameters, CUstream s), (UNWRAP arguments, s), __VA_ARGS__,           \
          .handle = s, .is_async = true)

#define SHAPE                                                                                      \
    unsigned gx, unsigned gy, unsigned gz, unsigned bx, unsigned by, unsigned bz, unsigned shared

// Calls that are recorded, perhaps delayed, and passed on unchanged:
// X(name, parameters, arguments, what stream 0 means, the fields of its `struct call`).
#define OPERATIONS(X)                                                                              \
    ASYNC(X, cuLaunchKernel, (CUfunction f, SHAPE, CUstream s, void **values, void **extra),       \
          (f, gx, gy, gz, bx, by, bz, shared, s, values, extra),                                   \
          .kind = KERNEL, .handle = s, .function = f, .values = values, .extra = extra)            \
    ASYNC(X, cuLaunchKernelEx,                                                                     \
          (const CUlaunchConfig *config, CUfunction f, void **values, void **extra),               \
          (config, f, values, extra), .kind = KERNEL, .handle = config ? config->hStream : NULL,   \
          .function = f, .values = values, .extra = extra)                                         \
    ASYNC(X, cuLaunchCooperativeKernel, (CUfunction f, SHAPE, CUstream s, void **values),          \
          (f, gx, gy, gz, bx, by, bz, shared, s, values),                                          \
          .kind = KERNEL, .handle = s, .function = f, .values = values)                            \
    SINGLE(X, cuLaunch, (CUfunction f), (f), .kind = KERNEL, .function = f)                        \
    SINGLE(X, cuLaunchGrid, (CUfunction f, int w, int h), (f, w, h),                               \
           .kind = KERNEL, .function = f)                                                          \
    SINGLE(X, cuLaunchGridAsync, (CUfunction f, int w, int h, CUstream s), (f, w, h, s),           \
           .kind = KERNEL, .handle = s, .function = f)                                             \
    ASYNC(X, cuGraphLaunch, (CUgraphExec graph, CUstream s), (graph, s),                           \
          .kind = GRAPH, .handle = s)                                                              \
    ASYNC(X, cuLaunchHostFunc, (CUstream s, CUhostFn f, void *data), (s, f, data),                 \
          .kind = HOST_FUNCTION, .handle = s)                                                      \
                                                                                                   \
    BOTH(X, cuMemcpy, cuMemcpyAsync, (CUdeviceptr to, CUdeviceptr from, size_t n), (to, from, n),  \
         .kind = COPY, .detail = n, .to = to, .from = from)                                        \
    BOTH(X, cuMemcpyHtoD_v2, cuMemcpyHtoDAsync_v2, (CUdeviceptr to, const void *from, size_t n),   \
         (to, from, n), .kind = UPLOAD, .detail = n)                                               \
    BOTH(X, cuMemcpyDtoH_v2, cuMemcpyDtoHAsync_v2, (void *to, CUdeviceptr from, size_t n),         \
         (to, from, n), .kind = DOWNLOAD, .detail = n)                                             \
    BOTH(X, cuMemcpyDtoD_v2, cuMemcpyDtoDAsync_v2, (CUdeviceptr to, CUdeviceptr from, size_t n),   \
         (to, from, n), .kind = COPY, .detail = n, .to = to, .from = from)                         \
    BOTH(X, cuMemcpyPeer, cuMemcpyPeerAsync,                                                       \
         (CUdeviceptr to, CUcontext a, CUdeviceptr from, CUcontext b, size_t n),                   \
         (to, a, from, b, n), .kind = COPY, .detail = n)                                           \
    BOTH(X, cuMemcpyHtoA_v2, cuMemcpyHtoAAsync_v2,                                                 \
         (CUarray to, size_t at, const void *from, size_t n), (to, at, from, n),                   \
         .kind = UPLOAD, .detail = n)                                                              \
    BOTH(X, cuMemcpyAtoH_v2, cuMemcpyAtoHAsync_v2, (void *to, CUarray from, size_t at, size_t n),  \
         (to, from, at, n), .kind = DOWNLOAD, .detail = n)                                         \
    BLOCKING(X, cuMemcpyDtoA_v2, (CUarray to, size_t at, CUdeviceptr from, size_t n),              \
             (to, at, from, n), .kind = COPY, .detail = n)                                         \
    BLOCKING(X, cuMemcpyAtoD_v2, (CUdeviceptr to, CUarray from, size_t at, size_t n),              \
             (to, from, at, n), .kind = COPY, .detail = n)                                         \
    BLOCKING(X, cuMemcpyAtoA_v2, (CUarray to, size_t a, CUarray from, size_t b, size_t n),         \
             (to, a, from, b, n), .kind = COPY, .detail = n)                                       \
    BOTH(X, cuMemcpy2D_v2, cuMemcpy2DAsync_v2, (const CUDA_MEMCPY2D *copy), (copy), .kind = COPY)  \
    BLOCKING(X, cuMemcpy2DUnaligned_v2, (const CUDA_MEMCPY2D *copy), (copy), .kind = COPY)         \
    BOTH(X, cuMemcpy3D_v2, cuMemcpy3DAsync_v2, (const CUDA_MEMCPY3D *copy), (copy), .kind = COPY)  \
    BOTH(X, cuMemcpy3DPeer, cuMemcpy3DPeerAsync, (const CUDA_MEMCPY3D_PEER *copy), (copy),         \
         .kind = COPY)                                                                             \
    ASYNC(X, cuMemcpyBatchAsync,                                                                   \
          (CUdeviceptr *to, CUdeviceptr *from, size_t *sizes, size_t n, CUmemcpyAttributes *how,   \
           size_t *starts, size_t m, size_t *failed, CUstream s),                                  \
          (to, from, sizes, n, how, starts, m, failed, s), .kind = COPY, .handle = s)              \
    ASYNC(X, cuMemcpyBatchAsync_v2,                                                                \
          (CUdeviceptr *to, CUdeviceptr *from, size_t *sizes, size_t n, CUmemcpyAttributes *how,   \
           size_t *starts, size_t m, CUstream s),                                                  \
          (to, from, sizes, n, how, starts, m, s), .kind = COPY, .handle = s)                      \
    ASYNC(X, cuMemcpy3DBatchAsync,                                                                 \
          (size_t n, CUDA_MEMCPY3D_BATCH_OP *copies, size_t *failed, unsigned long long flags,     \
           CUstream s),                                                                            \
          (n, copies, failed, flags, s), .kind = COPY, .handle = s)                                \
    ASYNC(X, cuMemcpy3DBatchAsync_v2,                                                              \
          (size_t n, CUDA_MEMCPY3D_BATCH_OP *copies, unsigned long long flags, CUstream s),        \
          (n, copies, flags, s), .kind = COPY, .handle = s)                                        \
                                                                                                   \
    MEMSETS(X, 8, unsigned char)                                                                   \
    MEMSETS(X, 16, unsigned short)                                                                 \
    MEMSETS(X, 32, unsigned)                                                                       \
    STREAM_VALUES(X, 32)                                                                           \
    STREAM_VALUES(X, 64)                                                                           \
    ASYNC(X, cuStreamBatchMemOp_v2,                                                                \
          (CUstream s, unsigned n, CUstreamBatchMemOpParams *list, unsigned flags),                \
          (s, n, list, flags), .kind = MEMSET, .handle = s)                                        \
                                                                                                   \
    ASYNC(X, cuEventRecord, (CUevent event, CUstream s), (event, s),                               \
          .kind = EVENT_RECORD, .handle = s, .detail = (uintptr_t)event)                           \
    ASYNC(X, cuEventRecordWithFlags, (CUevent event, CUstream s, unsigned flags),                  \
          (event, s, flags), .kind = EVENT_RECORD, .handle = s, .detail = (uintptr_t)event)        \
    ASYNC(X, cuStreamWaitEvent, (CUstream s, CUevent event, unsigned flags), (s, event, flags),    \
          .kind = STREAM_WAIT, .handle = s, .detail = (uintptr_t)event)                            \
    ASYNC(X, cuStreamSynchronize, (CUstream s), (s), .kind = STREAM_SYNC, .handle = s)             \
    SINGLE(X, cuEventSynchronize, (CUevent event), (event),                                        \
           .kind = EVENT_SYNC, .detail = (uintptr_t)event)                                         \
    SINGLE(X, cuCtxSynchronize, (void), (), .kind = CONTEXT_SYNC)                                  \
    SINGLE(X, cuCtxSynchronize_v2, (CUcontext context), (context), .kind = CONTEXT_SYNC,           \
           .detail = (uintptr_t)context)

#define MEMSETS(X, bits, type)                                                                     \
    BOTH(X, cuMemsetD##bits##_v2, cuMemsetD##bits##Async, (CUdeviceptr to, type value, size_t n),  \
         (to, value, n), .kind = MEMSET, .detail = n * sizeof value)                               \
    BOTH(X, cuMemsetD2D##bits##_v2, cuMemsetD2D##bits##Async,                                      \
         (CUdeviceptr to, size_t pitch, type value, size_t w, size_t h), (to, pitch, value, w, h), \
         .kind = MEMSET, .detail = w * h * sizeof value)

#define STREAM_VALUES(X, bits)                                                                     \
    ASYNC(X, cuStreamWriteValue##bits##_v2,                                                        \
          (CUstream s, CUdeviceptr at, cuuint##bits##_t value, unsigned flags),                    \
          (s, at, value, flags), .kind = MEMSET, .handle = s, .detail = sizeof value)              \
    ASYNC(X, cuStreamWaitValue##bits##_v2,                                                         \
          (CUstream s, CUdeviceptr at, cuuint##bits##_t value, unsigned flags),                    \
          (s, at, value, flags), .kind = STREAM_WAIT, .handle = s, .detail = at)

// Calls that begin a graph capture.
#define CAPTURES(X)                                                                                \
    ASYNC(X, cuStreamBeginCapture, (CUstream s), (s), )                                            \
    ASYNC(X, cuStreamBeginCapture_v2, (CUstream s, CUstreamCaptureMode mode), (s, mode), )         \
    ASYNC(X, cuStreamBeginCaptureToGraph,                                                          \
          (CUstream s, CUgraph graph, const CUgraphNode *after, const CUgraphEdgeData *edges,      \
           size_t n, CUstreamCaptureMode mode),                                                    \
          (s, graph, after, edges, n, mode), )

// Calls whose replacements are written out, in calls.c, memory_calls.c and driver.c.
#define WRITTEN_OUT(X)                                                                             \
    X(cuInit, (unsigned), )                                                                        \
    X(cuGetProcAddress, (const char *, void **, int, cuuint64_t), )                                \
    X(cuGetProcAddress_v2,                                                                         \
      (const char *, void **, int, cuuint64_t, CUdriverProcAddressQueryResult *), )                \
    X(cuLaunchCooperativeKernelMultiDevice, (CUDA_LAUNCH_PARAMS *, unsigned, unsigned), )          \
    ASYNC(X, cuStreamEndCapture, (CUstream, CUgraph *), , )                                        \
    X(cuStreamDestroy, (CUstream), )                                                               \
    X(cuStreamDestroy_v2, (CUstream), )                                                            \
    X(cuModuleUnload, (CUmodule), )                                                                \
    X(cuLibraryUnload, (CUlibrary), )                                                              \
    X(cuCtxDestroy, (CUcontext), )                                                                 \
    X(cuCtxDestroy_v2, (CUcontext), )                                                              \
    X(cuDevicePrimaryCtxRetain, (CUcontext *, CUdevice), )                                         \
    X(cuDevicePrimaryCtxRelease, (CUdevice), )                                                     \
    X(cuDevicePrimaryCtxRelease_v2, (CUdevice), )                                                  \
    X(cuDevicePrimaryCtxReset, (CUdevice), )                                                       \
    X(cuDevicePrimaryCtxReset_v2, (CUdevice), )                                                    \
    X(cuMemAlloc_v2, (CUdeviceptr *, size_t), )                                                    \
    X(cuMemFree_v2, (CUdeviceptr), )                                                               \
    ASYNC(X, cuMemAllocAsync, (CUdeviceptr *, size_t, CUstream), , )                               \
    ASYNC(X, cuMemAllocFromPoolAsync, (CUdeviceptr *, size_t, CUmemoryPool, CUstream), , )         \
    ASYNC(X, cuMemFreeAsync, (CUdeviceptr, CUstream), , )                                          \
    X(cuMemAllocPitch_v2, (CUdeviceptr *, size_t *, size_t, size_t, unsigned), )                   \
    X(cuMemAllocManaged, (CUdeviceptr *, size_t, unsigned), )                                      \
    X(cuMemCreate,                                                                                 \
      (CUmemGenericAllocationHandle *, size_t, const CUmemAllocationProp *, unsigned long long), ) \
    X(cuMemGetInfo_v2, (size_t *, size_t *), )                                                     \
    X(cuMemGetAddressRange_v2, (CUdeviceptr *, size_t *, CUdeviceptr), )                           \
    X(cuPointerGetAttribute, (void *, CUpointer_attribute, CUdeviceptr), )                         \
    X(cuPointerGetAttributes, (unsigned, CUpointer_attribute *, void **, CUdeviceptr), )           \
    X(cuPointerSetAttribute, (const void *, CUpointer_attribute, CUdeviceptr), )                   \
    X(cuIpcGetMemHandle, (CUipcMemHandle *, CUdeviceptr), )                                        \
    X(cuMemGetHandleForAddressRange,                                                               \
      (void *, CUdeviceptr, size_t, CUmemRangeHandleType, unsigned long long), )                   \
    X(cuCtxEnablePeerAccess, (CUcontext, unsigned), )                                              \
    X(cuMemPoolSetAccess, (CUmemoryPool, const CUmemAccessDesc *, size_t), )                       \
    X(cuDeviceSetMemPool, (CUdevice, CUmemoryPool), )

#define REPLACED(X) OPERATIONS(X) CAPTURES(X) WRITTEN_OUT(X)

// Calls that the library only makes.
#define USED(X)                                                                                    \
    X(cuCtxGetCurrent, (CUcontext *), )                                                            \
    X(cuCtxGetDevice, (CUdevice *), )                                                              \
    X(cuCtxGetId, (CUcontext, unsigned long long *), )                                             \
    X(cuCtxPushCurrent_v2, (CUcontext), )                                                          \
    X(cuCtxPopCurrent_v2, (CUcontext *), )                                                         \
    X(cuDeviceGetAttribute, (int *, CUdevice_attribute, CUdevice), )                               \
    X(cuDevicePrimaryCtxGetState, (CUdevice, unsigned *, int *), )                                 \
    X(cuEventCreate, (CUevent *, unsigned), )                                                      \
    X(cuEventDestroy_v2, (CUevent), )                                                              \
    X(cuEventQuery, (CUevent), )                                                                   \
    X(cuFuncGetName, (const char **, CUfunction), )                                                \
    X(cuFuncGetParamInfo, (CUfunction, size_t, size_t *, size_t *), )                              \
    X(cuKernelGetName, (const char **, CUkernel), )                                                \
    X(cuKernelGetParamInfo, (CUkernel, size_t, size_t *, size_t *), )                              \
    X(cuMemAddressFree, (CUdeviceptr, size_t), )                                                   \
    X(cuMemAddressReserve, (CUdeviceptr *, size_t, size_t, CUdeviceptr, unsigned long long), )     \
    X(cuMemGetAllocationGranularity,                                                               \
      (size_t *, const CUmemAllocationProp *, CUmemAllocationGranularity_flags), )                 \
    X(cuMemMap, (CUdeviceptr, size_t, size_t, CUmemGenericAllocationHandle, unsigned long long), ) \
    X(cuMemRelease, (CUmemGenericAllocationHandle), )                                              \
    X(cuMemSetAccess, (CUdeviceptr, size_t, const CUmemAccessDesc *, size_t), )                    \
    X(cuMemUnmap, (CUdeviceptr, size_t), )                                                         \
    X(cuModuleGetFunction, (CUfunction *, CUmodule, const char *), )                               \
    X(cuModuleLoadData, (CUmodule *, const void *), )                                              \
    X(cuStreamCreate, (CUstream *, unsigned), )                                                    \
    X(cuStreamGetCtx, (CUstream, CUcontext *), )                                                   \
    X(cuStreamIsCapturing, (CUstream, CUstreamCaptureStatus *), )                                  \
    X(cuStreamQuery, (CUstream), )                                                                 \
    X(cuThreadExchangeStreamCaptureMode, (CUstreamCaptureMode *), )
