// Streams, events and graph capture.
//
// Quick work that nothing stands before is run at once by the thread that submits it, as if the
// GPU were infinitely fast. So a race never shows unless a stream is held, whatever the load on
// the machine. All other work runs on its stream's own thread.
#include "mock.h"

enum { MAX_STREAMS = 256, NON_BLOCKING = 1, GLOBAL = 0, RELAXED = 2 };

// Passed once the stream has finished this many tasks.
struct mark {
    struct stream *stream;
    u64 count;
};

struct queued {
    struct queued *next;
    struct task task;
    int mark_count;
    struct mark marks[];
};

struct graph {
    struct stream *origin;
    pthread_t thread;
    int mode;
    bool is_invalid;
    size_t count;
    struct task *tasks;
};

struct stream {
    struct context *context;
    bool exists, is_blocking, has_thread;
    enum { CREATED, LEGACY, PER_THREAD } kind;
    u64 owner, submitted, finished;
    struct queued *first, *last;
    struct graph *capture;
};

struct event {
    struct mark mark;
    struct graph *capture;
};

static struct stream streams[MAX_STREAMS], *streams_end = streams;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static _Thread_local int thread_mode = GLOBAL;

#define EACH(name) for (struct stream *name = streams; name < streams_end; name++)

static struct mark end_of(struct stream *stream) {
    return (struct mark){stream, stream->submitted};
}

static bool has_passed(struct mark mark) {
    return !mark.stream || mark.stream->finished >= mark.count;
}

static void wait_for(struct mark mark) {
    while (!has_passed(mark)) pthread_cond_wait(&changed, &mock_lock);
}

// Takes the first free slot, so that a destroyed stream's handle comes back.
static struct stream *new_stream(struct context *context, int kind, bool is_blocking) {
    struct stream *stream = streams;
    while (stream < streams_end && (stream->exists || !has_passed(end_of(stream)))) stream++;
    if (stream == streams + MAX_STREAMS) abort();
    streams_end += stream == streams_end;
    stream->context = context, stream->kind = kind, stream->is_blocking = is_blocking;
    stream->exists = true, stream->capture = NULL;
    return stream;
}

int find_stream(void *handle, struct stream **found) {
    static u64 threads;
    static _Thread_local u64 thread;
    if ((uintptr_t)handle > PER_THREAD) {
        *found = handle;
        return (*found)->exists ? usable((*found)->context) : INVALID_HANDLE;
    }
    TRY(usable(current()));
    if (!thread) thread = ++threads;
    unsigned kind = (uintptr_t)handle == PER_THREAD ? PER_THREAD : LEGACY;
    EACH(stream)
        if (stream->exists && stream->context == current() && stream->kind == kind &&
            (kind == LEGACY || stream->owner == thread))
            return *found = stream, 0;
    *found = new_stream(current(), kind, true);
    (*found)->owner = thread;
    return 0;
}

struct context *stream_context(struct stream *stream) { return stream->context; }

// The legacy stream and the blocking streams of its context wait for each other.
static bool are_linked(struct stream *a, struct stream *b) {
    return a != b && a->context == b->context && a->is_blocking && b->is_blocking &&
           (a->kind == LEGACY || b->kind == LEGACY);
}

static struct graph *linked_capture(struct stream *stream) {
    EACH(other) if (other->capture && are_linked(stream, other)) return other->capture;
    return NULL;
}

static int invalidate(struct graph *capture, int status) {
    return capture ? (capture->is_invalid = true, status) : 0;
}

int unsafe_in_capture(void) {
    EACH(stream) {
        struct graph *capture = stream->capture;
        if (!capture || thread_mode == RELAXED || capture->mode == RELAXED) continue;
        if (pthread_equal(capture->thread, pthread_self()) ||
            (capture->mode == GLOBAL && thread_mode == GLOBAL))
            return invalidate(capture, CAPTURE_UNSUPPORTED);
    }
    return 0;
}

static void run(struct stream *stream, struct task *task) {
    struct context *context = stream->context;
    if (task->run) notice_late_exception();
    int status = context->error || !task->run ? 0 : execute(context, task);
    if (status) context->error = after_exception(status);
    stream->finished++;
    pthread_cond_broadcast(&changed);
}

static void *serve(void *argument) {
    struct stream *stream = argument;
    LOCKED;
    for (;;) {
        while (!stream->first) pthread_cond_wait(&changed, &mock_lock);
        struct queued *next = stream->first;
        for (int i = 0; i < next->mark_count; i++) wait_for(next->marks[i]);
        run(stream, &next->task);
        stream->first = next->next;
        free(next);
    }
    return NULL;
}

static int enqueue(struct stream *stream, struct task task, struct mark after) {
    TRY(invalidate(linked_capture(stream), CAPTURE_IMPLICIT));
    struct mark marks[MAX_STREAMS + 2];
    int count = 0;
    if (!has_passed(after)) marks[count++] = after;
    EACH(other)
        if ((other == stream || are_linked(stream, other)) && !has_passed(end_of(other)))
            marks[count++] = end_of(other);
    stream->submitted++;
    if (!count && !task.is_slow && !getenv("MOCK_ASYNC")) return run(stream, &task), 0;

    struct queued *queued = malloc(sizeof *queued + count * sizeof *marks);
    *queued = (struct queued){.task = task, .mark_count = count};
    memcpy(queued->marks, marks, count * sizeof *marks);
    *(stream->first ? &stream->last->next : &stream->first) = queued;
    stream->last = queued;
    pthread_t thread;
    if (!stream->has_thread && !pthread_create(&thread, NULL, serve, stream))
        pthread_detach(thread);
    stream->has_thread = true;
    pthread_cond_broadcast(&changed);
    return 0;
}

int submit(void *handle, struct task task) {
    struct stream *stream;
    TRY(find_stream(handle, &stream));
    struct graph *graph = stream->capture;
    if (!graph) return enqueue(stream, task, (struct mark){0});
    if (graph->is_invalid) return CAPTURE_INVALIDATED;
    graph->tasks = realloc(graph->tasks, (graph->count + 1) * sizeof task);
    graph->tasks[graph->count++] = task;
    return 0;
}

static int find_for_waiting(void *handle, struct stream **stream) {
    TRY(find_stream(handle, stream));
    TRY(invalidate((*stream)->capture, CAPTURE_UNSUPPORTED));
    TRY(invalidate(linked_capture(*stream), CAPTURE_IMPLICIT));
    return unsafe_in_capture();
}

int finish_stream(void *handle) {
    struct stream *stream;
    TRY(find_for_waiting(handle, &stream));
    EACH(other)
        if (other == stream || (stream->kind == LEGACY && are_linked(stream, other)))
            wait_for(end_of(other));
    return stream->context->error;
}

void finish_context(struct context *context) {
    EACH(stream) if (stream->context == context) wait_for(end_of(stream));
}

void drop_streams(struct context *context) {
    EACH(stream) if (stream->context == context) stream->exists = false;
}

int cuCtxSynchronize(void) {
    LOCKED;
    if (getenv("MOCK_PENDING")) return atoi(getenv("MOCK_PENDING"));
    TRY(usable(current()));
    EACH(stream)
        if (stream->context == current()) TRY(invalidate(stream->capture, CAPTURE_UNSUPPORTED));
    finish_context(current());
    return current()->error;
}

int cuStreamCreate(struct stream **stream, unsigned flags) {
    LOCKED;
    TRY(usable(current()));
    return *stream = new_stream(current(), CREATED, !(flags & NON_BLOCKING)), 0;
}

int cuStreamDestroy_v2(struct stream *stream) {
    LOCKED;
    return stream->exists = false, 0;
}

TWINS(cuStreamGetCtx, _ptsz, (void *handle, struct context **context), (handle, context)) {
    struct stream *stream;
    TRY(find_stream(handle ?: zero, &stream));
    return *context = stream->context, 0;
}

TWINS(cuStreamSynchronize, _ptsz, (void *handle), (handle)) {
    return finish_stream(handle ?: zero);
}

TWINS(cuStreamQuery, _ptsz, (void *handle), (handle)) {
    struct stream *stream;
    TRY(find_for_waiting(handle ?: zero, &stream));
    return has_passed(end_of(stream)) ? 0 : NOT_READY;
}

int cuEventCreate(struct event **event, unsigned flags) {
    return *event = calloc(1, sizeof **event), 0;
}

int cuEventDestroy_v2(struct event *event) { return free(event), 0; }

TWINS(cuEventRecord, _ptsz, (struct event *event, void *handle), (event, handle)) {
    struct stream *stream;
    TRY(find_stream(handle ?: zero, &stream));
    if ((event->capture = stream->capture)) return 0;
    TRY(enqueue(stream, (struct task){0}, (struct mark){0}));
    return event->mark = end_of(stream), 0;
}

TWINS(cuStreamWaitEvent, _ptsz, (void *handle, struct event *event, unsigned flags),
      (handle, event, flags)) {
    struct stream *stream;
    TRY(find_stream(handle ?: zero, &stream));
    if (event->capture) return stream->capture = event->capture, 0;
    return enqueue(stream, (struct task){0}, event->mark);
}

int cuEventQuery(struct event *event) {
    LOCKED;
    TRY(unsafe_in_capture());
    return has_passed(event->mark) ? 0 : NOT_READY;
}

int cuEventSynchronize(struct event *event) {
    LOCKED;
    TRY(unsafe_in_capture());
    wait_for(event->mark);
    return event->mark.stream ? event->mark.stream->context->error : 0;
}

int cuThreadExchangeStreamCaptureMode(int *mode) {
    int previous = thread_mode;
    return thread_mode = *mode, *mode = previous, 0;
}

TWINS(cuStreamBeginCapture_v2, _ptsz, (void *handle, int mode), (handle, mode)) {
    struct stream *stream;
    TRY(find_stream(handle ?: zero, &stream));
    if (stream->kind == LEGACY) return CAPTURE_UNSUPPORTED;
    if (stream->capture) return ILLEGAL_STATE;
    stream->capture = malloc(sizeof *stream->capture);
    *stream->capture = (struct graph){.origin = stream, .thread = pthread_self(), .mode = mode};
    return 0;
}

TWINS(cuStreamIsCapturing, _ptsz, (void *handle, int *status), (handle, status)) {
    struct stream *stream;
    TRY(find_stream(handle ?: zero, &stream));
    if (linked_capture(stream)) return CAPTURE_IMPLICIT;
    return *status = stream->capture ? 1 + stream->capture->is_invalid : 0, 0;
}

TWINS(cuStreamEndCapture, _ptsz, (void *handle, struct graph **graph), (handle, graph)) {
    struct stream *stream;
    TRY(find_stream(handle ?: zero, &stream));
    if (!(*graph = stream->capture) || (*graph)->origin != stream) return ILLEGAL_STATE;
    EACH(other) if (other->capture == *graph) other->capture = NULL;
    return (*graph)->is_invalid ? CAPTURE_INVALIDATED : 0;
}

int cuGraphGetNodes(struct graph *graph, void **nodes, size_t *count) {
    return *count = graph->count, nodes ? NOT_SUPPORTED : 0;
}

int cuGraphInstantiateWithFlags(struct graph **executable, struct graph *graph, u64 flags) {
    return *executable = graph, 0;
}

int cuGraphDestroy(struct graph *graph) { return free(graph->tasks), free(graph), 0; }

TWINS(cuGraphLaunch, _ptsz, (struct graph *graph, void *handle), (graph, handle)) {
    for (size_t i = 0; i < graph->count; i++) TRY(submit(handle ?: zero, graph->tasks[i]));
    return 0;
}
