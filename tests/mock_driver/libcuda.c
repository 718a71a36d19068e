// A libcuda.so.1 that answers the harness's own questions, and computes nothing.
// MOCK_GPUS is the number of GPUs, MOCK_STATUS is what cuInit returns, MOCK_MPS claims an MPS
// server, and GPU n stops working once the file "broken<n>" exists in the working directory.
// MOCK_EXCLUSIVE lists the GPUs in exclusive-process mode, as in "02". MOCK_535 leaves out the MPS
// attribute. MOCK_MIG makes them MIG instances. MOCK_LAST_IS_FASTEST reverses CUDA's default order.
// MOCK_HALF_FULL has half of each GPU's memory in use.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int visible[16], count = -1;
static unsigned word;

int cuInit(unsigned flags) {
    int present = atoi(getenv("MOCK_GPUS"));
    char* list = getenv("CUDA_VISIBLE_DEVICES");
    char* order = getenv("CUDA_DEVICE_ORDER");
    int reversed = getenv("MOCK_LAST_IS_FASTEST") && !(order && !strcmp(order, "PCI_BUS_ID"));
    if (getenv("MOCK_STATUS")) return atoi(getenv("MOCK_STATUS"));
    count = 0;
    for (char* name = strtok(strdup(list ? list : "0,1,2,3,4,5,6,7"), ","); name; name = strtok(0, ",")) {
        int gpu = reversed ? present - 1 - atoi(name) : atoi(name);
        if (strchr(name, '-') > name) gpu = atoi(name + 4) / 1000000;  // a UUID
        if (gpu < 0 || gpu >= present) break;
        visible[count++] = gpu;
    }
    return count ? 0 : 100;
}

int cuDevicePrimaryCtxRetain(void** context, int device) {
    char name[16];
    sprintf(name, "broken%d", visible[device]);
    return access(name, F_OK) ? 0 : 999;
}

int cuDeviceGetUuid_v2(char* uuid, int device) { return memset(uuid, 0, 16), uuid[0] = visible[device], 0; }
int cuDeviceGetCount(int* out) { return *out = count, count < 0 ? 3 : 0; }
int cuDeviceGetName(char* name, int size, int device) {
    return strcpy(name, getenv("MOCK_MIG") ? "Mock GPU MIG 1g.10gb" : "Mock GPU"), 0;
}
int cuDeviceTotalMem_v2(size_t* bytes, int device) { return *bytes = 20ul << 30, 0; }
int cuDeviceGetAttribute(int* out, int attribute, int device) {
    char* exclusive = getenv("MOCK_EXCLUSIVE");
    if (attribute == 20) return *out = exclusive && strchr(exclusive, '0' + visible[device]) ? 3 : 0, 0;
    if (attribute == 133 && getenv("MOCK_535")) return 1;
    return *out = attribute == 75 ? 9 : attribute == 133 && getenv("MOCK_MPS"), 0;
}
int cuDeviceCanAccessPeer(int* out, int device, int peer) { return *out = 1, 0; }
int cuDriverGetVersion(int* out) { return *out = 13000, 0; }
int cuMemAlloc_v2(void* out, size_t bytes) { return 0; }
int cuMemsetD32_v2(void* at, unsigned value, size_t words) { return word = value, 0; }
int cuMemcpyDtoH_v2(unsigned* out, void* at, size_t bytes) { return *out = word, 0; }
int cuDeviceGet(int* out, int ordinal) { return *out = ordinal, 0; }
int cuDevicePrimaryCtxGetState(int device, unsigned* flags, int* active) { return *active = 0, 0; }
int cuMemGetInfo_v2(size_t* free, size_t* total) {
    return *total = 20ul << 30, *free = getenv("MOCK_HALF_FULL") ? *total / 2 : *total, 0;
}
int cuGetErrorName(int status, const char** name) { return *name = "CUDA_ERROR_OF_THE_MOCK", 0; }
int cuCtxSetCurrent(void* context) { return 0; }
int cuCtxGetCurrent(void** out) { return *out = 0, count < 0 ? 3 : 0; }
int cuCtxSynchronize(void) { return getenv("MOCK_PENDING") ? atoi(getenv("MOCK_PENDING")) : 0; }

int cuGetProcAddress_v2(const char* name, void** out, int version, long flags, int* found) {
    *out = dlsym(dlopen("libcuda.so.1", RTLD_NOW), name);
    return 0;
}
