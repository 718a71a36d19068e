// Notes where in the program the calling thread is. places.py turns the text into source lines.
//
// Python's stack comes from the dumper behind `faulthandler`, which needs no GIL. Taking the GIL
// here could deadlock, as the caller may hold a lock that the GIL's owner is waiting for.
#include "library.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { NATIVE_FRAMES = 48, PYTHON_BYTES = 6000, PLACE_BYTES = 12000, CLOSE_ON_EXEC = 1 };
#define DUMP_SIGNAL (SIGRTMAX - 3)

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int scratch = -1;  // the dumper can only write to a file
static struct stat scratch_identity;
static int (*python_is_running)(void);
static void *(*python_thread)(void);
static void (*python_dump)(int file, void *thread);
static void (*dump_handler)(int signal);

static void *optional(const char *name) {
    void *symbol = dlsym(RTLD_DEFAULT, name);
    if (!symbol) dlerror();
    return symbol;
}

static void (*handler_of_dump_signal(void))(int) {
    struct sigaction action;
    return sigaction(DUMP_SIGNAL, NULL, &action) ? SIG_DFL : action.sa_handler;
}

// Python 3.13 and 3.14 do not export the dumper. There, the main thread has faulthandler install
// it for a spare signal. The signal is never sent: its handler is called as a function.
static int register_dumper(void *unused) {
    (void)unused;
    int (*run)(const char *, void *) = optional("PyRun_SimpleStringFlags");
    if (!run || handler_of_dump_signal() != SIG_DFL) return 0;
    char code[100];
    snprintf(code, sizeof code, "__import__('faulthandler').register(%d, %d, all_threads=False)",
             DUMP_SIGNAL, scratch);
    if (!run(code, NULL)) STORE(dump_handler, handler_of_dump_signal());
    return 0;
}

void places_prepare(void) {
    void *frame;
    backtrace(&frame, 1);  // the first call loads the unwinder, which is slow

    int (*is_running)(void) = optional("Py_IsInitialized");
    int (*call_soon)(int (*)(void *), void *) = optional("Py_AddPendingCall");
    python_thread = optional("PyGILState_GetThisThreadState");
    if (!is_running || !call_soon || !python_thread || !is_running()) return;
    // conda's compilers target a C library that is older than memfd_create.
    scratch = syscall(SYS_memfd_create, "gpurepro-place", CLOSE_ON_EXEC);
    if (scratch < 0 || fstat(scratch, &scratch_identity)) return;
    python_dump = optional("PyUnstable_DumpTraceback");
    if (!python_dump) python_dump = optional("_Py_DumpTraceback");
    if (!python_dump) call_soon(register_dumper, NULL);
    STORE(python_is_running, is_running);
}

static size_t python_stack(char *text) {
    int (*is_running)(void) = LOAD(python_is_running);
    if (!is_running || !is_running() || !python_thread()) return 0;
    LOCK(lock);
    // The program may have closed the descriptor, and given its number to a file of its own.
    struct stat now;
    if (fstat(scratch, &now) || now.st_ino != scratch_identity.st_ino ||
        now.st_dev != scratch_identity.st_dev || lseek(scratch, 0, SEEK_SET))
        return 0;
    void (*handler)(int) = LOAD(dump_handler);
    if (python_dump) python_dump(scratch, python_thread());
    else if (handler && handler == handler_of_dump_signal()) handler(DUMP_SIGNAL);
    off_t written = lseek(scratch, 0, SEEK_CUR);
    ssize_t length = pread(scratch, text, written < PYTHON_BYTES ? written : PYTHON_BYTES, 0);
    return length > 0 ? length : 0;
}

struct module {
    uintptr_t address, base;
    const char *path;
};

// dladdr would also search the module's symbols, and PyTorch has hundreds of thousands.
static int find_module(struct dl_phdr_info *info, size_t size, void *data) {
    (void)size;
    struct module *module = data;
    for (int i = 0; i < info->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &info->dlpi_phdr[i];
        uintptr_t offset = module->address - info->dlpi_addr - segment->p_vaddr;
        if (segment->p_type == PT_LOAD && offset < segment->p_memsz) {
            module->base = info->dlpi_addr;
            module->path = info->dlpi_name;
            return 1;
        }
    }
    return 0;
}

static struct module module_at(void *address) {
    struct module module = {.address = (uintptr_t)address};
    dl_iterate_phdr(find_module, &module);
    return module;
}

// The file that holds this code: "" for the program itself, and NULL for generated code.
const char *module_path(void *address) { return module_at(address).path; }

word place_here(void) {
    if (LOAD(record->text_bytes) >= TEXT_BYTES) return 0;
    char text[PLACE_BYTES], program[1024] = "";
    size_t length = python_stack(text);
    if (readlink("/proc/self/exe", program, sizeof program - 1) < 0) strcpy(program, "?");

    void *frames[NATIVE_FRAMES];
    int count = backtrace(frames, NATIVE_FRAMES);
    uintptr_t own_base = module_at((void *)place_here).base;
    for (int i = 0; i < count; i++) {
        struct module module = module_at(frames[i]);
        if (!module.path || module.base == own_base) continue;
        // A return address may belong to the next line, so step back into the call.
        size_t added = snprintf(text + length, sizeof text - length, "\n@%zx %s",
                                module.address - module.base - 1,
                                *module.path ? module.path : program);
        if (added >= sizeof text - length) break;
        length += added;
    }
    return record_text(text, length);
}
