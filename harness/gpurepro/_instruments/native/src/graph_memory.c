// Does for a framework whose pool is off what the pool does for a graph capture: it allocates
// without breaking the capture, and keeps all that the graph may use. That memory is never freed.
#include "library.h"

#include <search.h>

static bool is_asked_for;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *kept;  // a tree of addresses
static bool has_kept;

static int compare(const void *a, const void *b) {
    return ((uintptr_t)a > (uintptr_t)b) - ((uintptr_t)a < (uintptr_t)b);
}

// For pool_stop.py. Until it is called, allocating in a capture is the error that it always was.
EXPORT int gpurepro_serve_captures(void) {
    if (!is_active() || !plan.guard) return false;
    STORE(is_asked_for, true);
    return true;
}

bool serves_capture(void) { return LOAD(is_asked_for) && any_capture(); }
bool holds_graph_memory(void) { return LOAD(has_kept); }

CUresult allocate_for_graph(CUdeviceptr *address, size_t size) {
    ENTER(NULL);
    CUresult status = REAL(cuMemAlloc_v2)(address, size);
    if (status) return status;
    STORE(has_kept, true);
    LOCK(lock);
    return tsearch((void *)*address, &kept, compare) ? CUDA_SUCCESS : CUDA_ERROR_OUT_OF_MEMORY;
}

// Whether a free of this address must be left out.
bool keep_for_graph(CUdeviceptr address) {
    if (serves_capture()) {
        STORE(has_kept, true);
        return true;
    }
    if (!holds_graph_memory()) return false;
    LOCK(lock);
    return tfind((void *)address, &kept, compare);
}
