// Numbers streams and threads in order of first use, so that a plan means the same in every run.
// Each pass numbers its streams from 0, because a second run of a body may get new handles.
#include "library.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct stream streams[MAX_STREAMS];  // never reused, so pointers to them stay valid
static struct stream *known[MAX_STREAMS];   // those of this pass that still exist
static size_t known_count;
static word pass, streams_in_pass;
static word generation;  // rises whenever a stream is forgotten

word current_pass(void) { return LOAD(pass); }

word thread_number(void) {
    static word count;
    static PER_THREAD word number_plus_one;
    if (!number_plus_one) number_plus_one = ADD(count, 1) + 1;
    return number_plus_one - 1;
}

static bool is_default(CUstream handle) {
    return handle == CU_STREAM_LEGACY || handle == CU_STREAM_PER_THREAD;
}

// A default stream's handle names another stream in each context, and perhaps in each thread.
static bool matches(const struct stream *stream, const struct stream *wanted) {
    return stream->handle == wanted->handle && stream->thread == wanted->thread &&
           (!is_default(wanted->handle) || stream->context == wanted->context);
}

static struct stream *find_or_add(struct stream wanted) {
    CUdevice device = -1;
    for (size_t i = 0; i < known_count; i++)
        if (matches(known[i], &wanted)) return known[i];
    word slot = record->stream_count;
    if (slot == MAX_STREAMS) {
        ADD(record->skipped[STREAM_TABLE_FULL], 1);
        return NULL;
    }
    REAL(cuCtxGetCurrent)(&wanted.context);
    REAL(cuCtxGetDevice)(&device);
    struct stream_entry entry = {
        .used = true,
        .pass = pass,
        .number = streams_in_pass++,
        .device = device,
        .handle = (uintptr_t)wanted.handle,
        .thread = thread_number(),
    };
    wanted.entry = &record->streams[slot];
    record_entry(wanted.entry, &entry, sizeof entry);
    STORE(record->stream_count, slot + 1);
    streams[slot] = wanted;
    return known[known_count++] = &streams[slot];
}

struct stream *stream_find(CUstream handle) {
    static PER_THREAD struct stream *last;
    static PER_THREAD word last_generation;
    struct stream wanted = {
        .handle = handle,
        .thread = handle == CU_STREAM_PER_THREAD ? thread_number() : NONE,
    };
    if (is_default(handle) && (REAL(cuCtxGetCurrent)(&wanted.context) || !wanted.context))
        return NULL;
    if (last && last_generation == LOAD(generation) && matches(last, &wanted)) return last;
    LOCK(lock);
    last_generation = generation;
    return last = find_or_add(wanted);
}

static void forget(CUstream handle, CUcontext context) {
    LOCK(lock);
    for (size_t i = known_count; i--;)
        if (known[i]->handle == handle || (context && known[i]->context == context))
            known[i] = known[--known_count];
    ADD(generation, 1);
}

void forget_stream(CUstream handle) {
    if (!is_default(handle)) forget(handle, NULL);
}

void forget_streams_of(CUcontext context) { forget(NULL, context); }

// For control.py. Returns the new pass's number.
EXPORT int gpurepro_begin_pass(void) {
    LOCK(lock);
    known_count = streams_in_pass = 0;
    ADD(generation, 1);
    STORE(pass, pass + 1);
    if (gpurepro_is_active()) STORE(record->pass, pass);
    return pass;
}
