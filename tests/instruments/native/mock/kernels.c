// Kernels are host functions of 64-bit arguments. One that touches an unmapped page really
// faults, and the fault becomes its context's sticky error.
#include "mock.h"

#include <setjmp.h>
#include <signal.h>
#include <unistd.h>

struct kernel {
    const char *name;
    void (*run)(u64 *arguments);
    int argument_count, pointers;
    bool is_slow;
};

static void fill(u64 *a) {
    for (u64 i = 0; i < a[1]; i++) ((volatile uint32_t *)a[0])[i] = a[2];
}

static void copy(u64 *a) {
    for (u64 i = 0; i < a[2]; i++) ((volatile uint32_t *)a[0])[i] = ((volatile uint32_t *)a[1])[i];
}

static void sleep_for(u64 *a) { usleep(a[0] / 1000); }

static void wait_for_flag(u64 *a) {
    while (!__atomic_load_n((uint32_t *)a[0], __ATOMIC_ACQUIRE) && !is_woken) usleep(1000);
}

static void trap(u64 *a) {}

static struct kernel kernels[64] = {
    {"nothing", NULL, 0, 0, false},
    {"fill", fill, 3, 1, false},
    {"copy", copy, 3, 2, false},
    {"_ZN3ops4fillEPiii", fill, 3, 1, false},
    {"sleep", sleep_for, 1, 0, true},
    {"wait_for_flag", wait_for_flag, 1, 0, true},
    {"trap", trap, 1, 0, false},
    {"gpurepro_delay", sleep_for, 1, 0, true},
};

// Adds a kernel, for cuModuleGetFunction to find.
int mock_add_kernel(const char *name, void (*run)(u64 *), int argument_count) {
    LOCKED;
    struct kernel *kernel = kernels;
    while (kernel->name) kernel++;
    if (kernel == kernels + 63 || argument_count > MAX_ARGUMENTS) return INVALID_VALUE;
    *kernel = (struct kernel){strdup(name), run, argument_count, 0, false};
    return 0;
}

static __attribute__((tls_model("initial-exec"))) _Thread_local sigjmp_buf *escape;
static struct sigaction programs_handler;

static void on_fault(int signal) {
    if (escape) siglongjmp(*escape, 1);
    sigaction(signal, &programs_handler, NULL);  // the host's own fault now happens again
}

// Done for each task, because Python's faulthandler may have come since the last.
static void catch_faults(void) {
    struct sigaction ours = {.sa_handler = on_fault, .sa_flags = SA_NODEFER}, previous;
    sigaction(SIGSEGV, &ours, &previous);
    if (previous.sa_handler != on_fault) programs_handler = previous;
}

int execute(struct context *context, struct task *task) {
    for (int i = 0; i < task->pointers; i++)
        if (!may_use(context, task->arguments[i])) return ILLEGAL_ADDRESS;
    if (task->run == trap) return task->arguments[0];
    if (task->can_fault) catch_faults();
    running_tasks++;
    pthread_mutex_unlock(&mock_lock);
    sigjmp_buf here;
    volatile int status = ILLEGAL_ADDRESS;
    if (!sigsetjmp(here, 0)) {
        escape = task->can_fault ? &here : NULL;
        task->run(task->arguments);
        status = 0;
    }
    escape = NULL;
    running_tasks--;
    pthread_mutex_lock(&mock_lock);
    return status;
}

// A module is its context's id, and a function works only in the context that loaded it.
struct function {
    struct kernel *kernel;
    u64 context_id;
};

// As on a real GPU, loading waits for the device.
int cuModuleLoadData(u64 *module, const char *image) {
    LOCKED;
    TRY(usable(current()));
    TRY(unsafe_in_capture());
    if (getenv("MOCK_NO_PTX") && strstr(image, ".version")) return NO_PTX_COMPILER;
    finish_context(current());
    return *module = current()->id, 0;
}

static struct function functions[4096];

int cuModuleUnload(u64 module) {
    LOCKED;
    for (struct function *function = functions; function < functions + 4096; function++)
        if (function->context_id == module) *function = (struct function){0};
    return 0;
}

int cuModuleGetFunction(struct function **function, u64 module, const char *name) {
    LOCKED;
    struct kernel *kernel = kernels;
    while (kernel->name && strcmp(kernel->name, name)) kernel++;
    if (!kernel->name) return NOT_FOUND;
    for (*function = functions; (*function)->kernel;)
        if (++*function == functions + 4096) return OUT_OF_MEMORY;
    return **function = (struct function){kernel, module}, 0;
}

int cuFuncGetName(const char **name, struct function *function) {
    return *name = function->kernel->name, 0;
}

int cuFuncGetParamInfo(struct function *function, size_t index, size_t *offset, size_t *size) {
    if (index >= (size_t)function->kernel->argument_count) return INVALID_VALUE;
    return *offset = 8 * index, *size = 8, 0;
}

static int launch(struct function *function, void *handle, void **values) {
    struct stream *stream;
    TRY(find_stream(handle, &stream));
    if (!function || function->context_id != stream_context(stream)->id) return INVALID_HANDLE;
    struct kernel *kernel = function->kernel;
    struct task task = {kernel->run, {0}, kernel->is_slow, !kernel->is_slow, kernel->pointers};
    for (int i = 0; i < kernel->argument_count; i++) task.arguments[i] = *(u64 *)values[i];
    return submit(handle, task);
}

TWINS(cuLaunchKernel, _ptsz,
      (struct function *f, unsigned gx, unsigned gy, unsigned gz, unsigned bx, unsigned by,
       unsigned bz, unsigned shared, void *handle, void **values, void **extra),
      (f, gx, gy, gz, bx, by, bz, shared, handle, values, extra)) {
    if (!gx || !gy || !gz || !bx || !by || !bz) return INVALID_VALUE;
    return extra ? NOT_SUPPORTED : launch(f, handle ?: zero, values);
}

struct launch_config {
    unsigned shape[7];
    void *stream;
};

TWINS(cuLaunchKernelEx, _ptsz,
      (struct launch_config *config, struct function *f, void **values, void **extra),
      (config, f, values, extra)) {
    return extra ? NOT_SUPPORTED : launch(f, config->stream ?: zero, values);
}

static void call_host(u64 *a) { ((void (*)(void *))a[0])((void *)a[1]); }

TWINS(cuLaunchHostFunc, _ptsz, (void *handle, void *function, void *data),
      (handle, function, data)) {
    return submit(handle ?: zero, (struct task){call_host, {(u64)function, (u64)data}, true});
}
