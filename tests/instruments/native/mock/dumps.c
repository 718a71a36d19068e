// GPU core dumps and the driver's log. A dump is a copy of a file in the folder MOCK_DUMPS.
#include "mock.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

_Atomic int running_tasks;
_Atomic bool is_woken;

static bool is(const char *variable, const char *value) {
    return getenv(variable) && !strcmp(getenv(variable), value);
}

static char *path_in(const char *variable) {
    char *pattern = getenv(variable), *mark = strstr(pattern, "%p"), *path;
    return asprintf(&path, "%.*s%d%s", (int)(mark - pattern), pattern, getpid(), mark + 2) < 0 ? 0 : path;
}

static void log_line(const char *format, int status) {
    FILE *log = getenv("CUDA_LOG_FILE") ? fopen(getenv("CUDA_LOG_FILE"), "a") : NULL;
    if (!log) return;
    fprintf(log, "[12:00:00.000][%d][CUDA][E] ", gettid());
    fprintf(log, format, status);
    fclose(log);
}

static void dump(const char *name) {
    char *source, *target = path_in("CUDA_COREDUMP_FILE");
    if (asprintf(&source, "%s/%s.dump", getenv("MOCK_DUMPS"), name) < 0) abort();
    int from = open(source, O_RDONLY), to = from < 0 ? -1 : creat(target, 0600);
    while (sendfile(to, from, NULL, 1 << 30) > 0) {}
    close(from), close(to), free(source), free(target);
    if (!getenv("MOCK_AFTER_DUMP") || is("MOCK_AFTER_DUMP", "abort")) abort();
}

static void *listen_for_request(void *pipe) {
    char byte;
    while (read((intptr_t)pipe, &byte, 1) < 1) {}
    dump(running_tasks ? "stuck" : "idle");
    is_woken = true;
    return NULL;
}

int start_dumps(void) {
    log_line("Returning %d (CUDA_ERROR_INVALID_CONTEXT) from cuCtxGetDevice\n", INVALID_CONTEXT);
    if (!is("CUDA_ENABLE_USER_TRIGGERED_COREDUMP", "1")) return 0;
    if (getenv("MOCK_REFUSES_DUMPS")) return NOT_SUPPORTED;
    char *path = path_in("CUDA_COREDUMP_PIPE");
    pthread_t thread;
    mkfifo(path, 0600);
    pthread_create(&thread, NULL, listen_for_request, (void *)(intptr_t)open(path, O_RDWR));
    return free(path), 0;
}

static _Atomic int late_status;

void notice_late_exception(void) {
    char name[16];
    sprintf(name, "%d", late_status);
    if (late_status) dump(name);
}

static void *notice_later(void *unused) {
    usleep(1000 * atoi(getenv("MOCK_NOTICES_AFTER")));
    return notice_late_exception(), NULL;
}

// Returns what the program sees of the exception.
int after_exception(int status) {
    char name[16];
    log_line("A kernel met exception %d\n", status);
    if (!is("CUDA_ENABLE_COREDUMP_ON_EXCEPTION", "1")) return status;
    if (getenv("MOCK_NOTICES_AFTER")) {
        late_status = status;
        return pthread_create(&(pthread_t){0}, NULL, notice_later, NULL);
    }
    sprintf(name, "%d", status);
    dump(name);
    return is("MOCK_AFTER_DUMP", "drop") ? 0 : status;
}
