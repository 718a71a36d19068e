// Devices, contexts and cuGetProcAddress.
#include "mock.h"

#include <dlfcn.h>
#include <stdio.h>
#include <unistd.h>

pthread_mutex_t mock_lock = PTHREAD_MUTEX_INITIALIZER;

static int visible[MAX_GPUS], count = -1;
static struct context primaries[MAX_GPUS];
static u64 last_id;
static _Thread_local struct context *stack[16];
static _Thread_local int depth;

static long setting(const char *name, long otherwise) {
    return getenv(name) ? atol(getenv(name)) : otherwise;
}

u64 device_memory(void) { return setting("MOCK_MEMORY", 20l << 30); }
struct context *current(void) { return stack[depth]; }

int usable(struct context *context) {
    if (count < 0) return NOT_INITIALIZED;
    return !context ? INVALID_CONTEXT : !context->is_active ? CONTEXT_DESTROYED : context->error;
}

int cuInit(unsigned flags) {
    LOCKED;
    TRY(setting("MOCK_STATUS", 0));
    if (count < 0) {
        TRY(start_dumps());
        int present = setting("MOCK_GPUS", 1);
        const char *list = getenv("CUDA_VISIBLE_DEVICES"), *order = getenv("CUDA_DEVICE_ORDER");
        bool reversed = getenv("MOCK_LAST_IS_FASTEST") && !(order && !strcmp(order, "PCI_BUS_ID"));
        char *names = strdup(list ? list : "0,1,2,3,4,5,6,7"), *rest = names;
        count = 0;
        for (char *name; count < MAX_GPUS && (name = strsep(&rest, ",")) && *name;) {
            int gpu = reversed ? present - 1 - atoi(name) : atoi(name);
            if (*name > '9') gpu = strtoul(name + 4, NULL, 16) >> 24;  // a UUID's first byte
            if (gpu < 0 || gpu >= present) break;
            visible[count++] = gpu;
        }
        free(names);
    }
    return count ? 0 : NO_DEVICE;
}

static int check_device(int device) {
    return count < 0 ? NOT_INITIALIZED : device < 0 || device >= count ? INVALID_DEVICE : 0;
}

int cuDriverGetVersion(int *version) { return *version = 13000, 0; }
int cuDeviceGetCount(int *out) { return *out = count, count < 0 ? NOT_INITIALIZED : 0; }
int cuDeviceGet(int *device, int ordinal) { return *device = ordinal, check_device(ordinal); }
int cuDeviceTotalMem_v2(size_t *bytes, int device) { return *bytes = device_memory(), 0; }
int cuDeviceCanAccessPeer(int *can, int device, int peer) { return *can = 1, 0; }

int cuDeviceGetUuid_v2(char *uuid, int device) {
    TRY(check_device(device));
    memset(uuid, 0, 16);
    uuid[0] = visible[device];
    return 0;
}

int cuDeviceGetName(char *name, int size, int device) {
    snprintf(name, size, getenv("MOCK_MIG") ? "Mock GPU MIG 1g.10gb" : "Mock GPU");
    return 0;
}

int cuDeviceGetAttribute(int *value, int attribute, int device) {
    enum { COMPUTE_MODE = 20, MAJOR = 75, MPS_ENABLED = 133 };
    TRY(check_device(device));
    const char *exclusive = getenv("MOCK_EXCLUSIVE");
    if (attribute == MPS_ENABLED && getenv("MOCK_535")) return INVALID_VALUE;
    *value = 0;
    if (attribute == COMPUTE_MODE && exclusive && strchr(exclusive, '0' + visible[device]))
        *value = 3;
    if (attribute == MAJOR) *value = 9;
    if (attribute == MPS_ENABLED) *value = getenv("MOCK_MPS") != NULL;
    return 0;
}

static int begin_context(struct context *context, int device) {
    char broken[32];
    snprintf(broken, sizeof broken, "broken%d", visible[device]);
    if (!access(broken, F_OK)) return 999;
    if (!context->is_active)
        *context = (struct context){device, 0, context->retained, true, ++last_id, 0};
    return 0;
}

static int end_context(struct context *context) {
    finish_context(context);
    drop_streams(context);
    drop_memory(context);
    context->is_active = false;
    return 0;
}

int cuDevicePrimaryCtxRetain(struct context **context, int device) {
    LOCKED;
    TRY(check_device(device));
    TRY(begin_context(&primaries[device], device));
    (*context = &primaries[device])->retained++;
    return 0;
}

int cuDevicePrimaryCtxRelease_v2(int device) {
    LOCKED;
    TRY(check_device(device));
    if (!primaries[device].retained) return INVALID_CONTEXT;
    return --primaries[device].retained ? 0 : end_context(&primaries[device]);
}

int cuDevicePrimaryCtxReset_v2(int device) {
    LOCKED;
    TRY(check_device(device));
    return end_context(&primaries[device]);
}

// The same reset, by a name that nothing can stand before.
int mock_reset_unseen(int device) { return cuDevicePrimaryCtxReset_v2(device); }

int cuDevicePrimaryCtxGetState(int device, unsigned *flags, int *active) {
    LOCKED;
    TRY(check_device(device));
    return *flags = 0, *active = primaries[device].is_active, 0;
}

int cuCtxPushCurrent_v2(struct context *context) {
    return context ? (stack[++depth] = context, 0) : INVALID_CONTEXT;
}

int cuCtxPopCurrent_v2(struct context **context) {
    if (!current()) return INVALID_CONTEXT;
    if (context) *context = current();
    if (depth) depth--;
    else stack[0] = NULL;
    return 0;
}

int cuCtxCreate_v2(struct context **context, unsigned flags, int device) {
    static struct context made[64];  // the first that is free, so that handles come back
    LOCKED;
    TRY(check_device(device));
    for (*context = made; (*context)->is_active;)
        if (++*context == made + 64) return OUT_OF_MEMORY;
    TRY(begin_context(*context, device));
    return cuCtxPushCurrent_v2(*context);
}

int cuCtxDestroy_v2(struct context *context) {
    LOCKED;
    if (context == current()) cuCtxPopCurrent_v2(NULL);
    return end_context(context);
}

int cuCtxSetCurrent(struct context *context) { return stack[depth] = context, 0; }

int cuCtxGetCurrent(struct context **context) {
    return *context = current(), count < 0 ? NOT_INITIALIZED : 0;
}

int cuCtxGetDevice(int *device) {
    return current() ? (*device = current()->device, 0) : INVALID_CONTEXT;
}

int cuCtxGetId(struct context *context, u64 *id) {
    LOCKED;
    return context->is_active ? (*id = context->id, 0) : CONTEXT_DESTROYED;
}

int cuCtxEnablePeerAccess(struct context *peer, unsigned flags) {
    LOCKED;
    TRY(usable(current()));
    return current()->peers |= 1u << peer->device, 0;
}

int cuGetProcAddress_v2(const char *name, void **function, int version, u64 flags, int *found) {
    enum { PER_THREAD = 2 };
    const char *suffixes[] = {"_v2_ptsz", "_v2_ptds", "_ptsz", "_ptds", "_v2", ""};
    Dl_info own;
    dladdr(&primaries, &own);
    void *library = dlopen(own.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
    int first = flags & PER_THREAD ? 0 : 4;
    if (version < 12000 && !strcmp(name, "cuGetProcAddress")) first = 5;
    *function = NULL;
    for (int i = first; i < 6 && !*function; i++) {
        char full[128];
        snprintf(full, sizeof full, "%s%s", name, suffixes[i]);
        *function = dlsym(library, full);
    }
    if (found) *found = !*function;
    return 0;
}

int cuGetProcAddress(const char *name, void **function, int version, u64 flags) {
    cuGetProcAddress_v2(name, function, version, flags, NULL);
    return *function ? 0 : NOT_FOUND;
}
