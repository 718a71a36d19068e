// Stands before the real driver.
//
// The library is preloaded, calls itself libcuda.so.1, and depends on the real driver by its path,
// DRIVER_PATH. So the linker and dlsym find the replaced functions here and all others there. The
// CUDA runtime asks cuGetProcAddress instead, whose answers are swapped by address: that needs no
// guess at which version of a function a name and a CUDA release select.
#include "library.h"

#include <dlfcn.h>

#define X(name, ...) #name,
static const char *const names[] = {REPLACED(X) USED(X)};
#undef X
#define X(name, ...) (void *)name,
static void *const replacements[] = {REPLACED(X)};
#undef X

static void *functions[FUNCTION_COUNT];

// Stands for a function that is newer than the driver.
static CUresult missing(void) { return CUDA_ERROR_NOT_SUPPORTED; }

// This takes no lock, because a library's constructor may call CUDA while it holds the loader's.
static void *look_up(enum function_id id) {
    static void *driver;
    if (!LOAD(driver)) STORE(driver, dlopen(DRIVER_PATH, RTLD_LAZY));
    void *function = LOAD(driver) ? dlsym(LOAD(driver), names[id]) : NULL;
    if (!function) {
        dlerror();  // the program must not find this error
        function = (void *)missing;
    }
    STORE(functions[id], function);
    return function;
}

void *real_function(enum function_id id) {
    void *function = LOAD(functions[id]);
    return function ? function : look_up(id);
}

static CUresult swap(CUresult status, void **function) {
    if (status || !function) return status;
    for (size_t id = 0; id < sizeof replacements / sizeof *replacements; id++) {
        if (*function == real_function(id)) {
            *function = replacements[id];
            break;
        }
    }
    return status;
}

CUresult cuGetProcAddress(const char *name, void **function, int version, cuuint64_t flags) {
    return swap(REAL(cuGetProcAddress)(name, function, version, flags), function);
}

CUresult cuGetProcAddress_v2(const char *name, void **function, int version, cuuint64_t flags,
                             CUdriverProcAddressQueryResult *found) {
    return swap(REAL(cuGetProcAddress_v2)(name, function, version, flags, found), function);
}
