// Holds a stream back, by putting a delay on it ahead of the program's own work. A stream may
// always be slow, so this produces only orders that CUDA allows.
#include "library.h"

#include <errno.h>
#include <time.h>

enum {
    PLACED_DELAYS = 64,        // of those made whenever a stream is idle; a place is slow to take
    MEANWHILE_PER_DELAY = 128,
};

// One thread spins on %globaltimer, since %clock64 restarts when a neighbour on the GPU faults.
// If the timer is set back, the unsigned difference is huge and the delay ends.
static const char DELAY_PTX[] =
    ".version 7.0\n"
    ".target sm_50\n"
    ".address_size 64\n"
    ".visible .entry gpurepro_delay(.param .u64 nanoseconds) {\n"
    "    .reg .u64 %length, %start, %passed;\n"
    "    .reg .pred %early;\n"
    "    ld.param.u64 %length, [nanoseconds];\n"
    "    mov.u64 %start, %globaltimer;\n"
    "again:\n"
    "    mov.u64 %passed, %globaltimer;\n"
    "    sub.u64 %passed, %passed, %start;\n"
    "    setp.lt.u64 %early, %passed, %length;\n"
    "    @%early bra again;\n"
    "    ret;\n"
    "}\n";

// The latest delay, for note_if_meanwhile.
static word window_end, window_stream;
static int64_t window_room;

word now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1000000000ull + time.tv_nsec;
}

// The context must be current. cuModuleGetFunction loads the kernel even under lazy loading.
CUfunction delay_kernel(struct context *context) {
    LOCK(context->setup);
    if (!context->tried_delay_kernel && !any_capture()) {
        context->tried_delay_kernel = true;
        CUmodule module;
        if (REAL(cuModuleLoadData)(&module, DELAY_PTX) ||
            REAL(cuModuleGetFunction)(&context->delay_kernel, module, "gpurepro_delay"))
            context->delay_kernel = NULL;
    }
    return context->delay_kernel;
}

// Loading a module can wait for the whole device, which would hide the very race that is sought.
// So it is done ahead of a context's first work, whichever stream and pass the plan holds.
struct context *load_early(CUstream stream) {
    if (any_capture() || is_capturing(stream)) return NULL;
    struct context *context = context_of_stream(stream);
    if (!context) return NULL;
    ENTER(context);
    delay_kernel(context);
    return context;
}

static void sleep_on_host(void *nanoseconds) {
    struct timespec left = {(word)nanoseconds / 1000000000, (word)nanoseconds % 1000000000};
    while (nanosleep(&left, &left) && errno == EINTR) {
    }
}

// A host function serves where the kernel cannot, as when the driver has no PTX compiler.
static bool enqueue(struct context *context, CUstream stream, struct placed_operation *delay) {
    CUfunction kernel = delay_kernel(context);
    void *values[] = {&delay->nanoseconds};
    if (kernel && !REAL(cuLaunchKernel)(kernel, 1, 1, 1, 1, 1, 1, 0, stream, values, NULL))
        return true;
    delay->by_host = true;
    return !REAL(cuLaunchHostFunc)(stream, sleep_on_host, (void *)delay->nanoseconds);
}

static bool spend(word nanoseconds) {
    word spent = LOAD(record->delay_nanoseconds);
    do {
        if (spent + nanoseconds > plan.delay_budget) return false;
    } while (!__atomic_compare_exchange_n(&record->delay_nanoseconds, &spent, spent + nanoseconds,
                                          true, __ATOMIC_RELAXED, __ATOMIC_RELAXED));
    return true;
}

static void note(const struct placed_operation *delay) {
    word slot = ADD(record->delay_count, 1);
    if (slot < MAX_DELAYS) record_entry(&record->delays[slot], delay, sizeof *delay);
}

static void skip(enum skip reason) { ADD(record->skipped[reason], 1); }

// A stream that has just begun, or just waited for another, may be busy with nothing of its own.
// It counts as idle, unless an earlier delay still holds it.
static bool is_idle(struct stream *stream, bool is_fresh) {
    return (is_fresh && now() >= LOAD(stream->held_until)) || !REAL(cuStreamQuery)(stream->handle);
}

static void delay(struct stream *stream, struct operation *operation, const struct rule *rule,
                  bool is_fresh) {
    if (rule->only_once && LOAD(stream->delayed_by) == rule) return;
    if (is_capturing(stream->handle)) return skip(WHILE_CAPTURING);
    struct context *context = context_of_stream(stream->handle);
    if (!context) return skip(DELAY_REFUSED);
    ENTER(context);
    if (rule->only_when_idle && !is_idle(stream, is_fresh)) return;
    // A delay that the record has no room for could not be replayed.
    if (LOAD(record->delay_count) >= MAX_DELAYS || !spend(rule->nanoseconds))
        return skip(OVER_DELAY_BUDGET);

    // The place is taken first, so that its cost does not use up the delay.
    struct placed_operation made = {.nanoseconds = rule->nanoseconds};
    if (!rule->only_when_idle || LOAD(record->delay_count) < PLACED_DELAYS)
        made.place = place_here();
    if (!enqueue(context, stream->handle, &made)) {
        ADD(record->delay_nanoseconds, -rule->nanoseconds);
        return skip(DELAY_REFUSED);
    }
    operation->delayed = true;
    operation->time = now();
    made.operation = *operation;
    note(&made);
    ADD(stream->entry->delays, 1);

    word end = operation->time + rule->nanoseconds;
    STORE(stream->held_until, end);
    STORE(stream->delayed_by, rule);
    STORE(window_stream, operation->stream);
    STORE(window_room, MEANWHILE_PER_DELAY);
    if (end > LOAD(window_end)) STORE(window_end, end);
}

static bool applies(const struct rule *rule, const struct stream_entry *stream, word index) {
    return (rule->stream == NONE || rule->stream == stream->number) &&
           within(rule->operations, index) && (rule->pass == NONE || rule->pass == stream->pass) &&
           (rule->rank == NONE || rule->rank == record->rank);
}

// The first rule that applies decides. plan.py puts the rules that only trace last.
void hold(struct stream *stream, struct operation *operation) {
    bool is_fresh = operation->index == 0 || LOAD(stream->has_waited);
    STORE(stream->has_waited, false);
    if (operation->index == 0 && plan.rules[0].nanoseconds) load_early(stream->handle);
    bool decided = false;
    for (const struct rule *rule = plan.rules; rule < plan.rules + plan.rule_count; rule++) {
        if (!applies(rule, stream->entry, operation->index)) continue;
        if (!rule->nanoseconds) {
            note(&(struct placed_operation){.operation = *operation, .place = place_here()});
            return;
        }
        if (!decided) delay(stream, operation, rule, is_fresh);
        decided = true;
    }
}

// The ring soon forgets, so what the program issues elsewhere during a delay is kept apart.
void note_if_meanwhile(struct operation *operation) {
    if (LOAD(window_room) <= 0) return;
    if (!operation->time) operation->time = now();
    if (operation->time >= LOAD(window_end)) {
        STORE(window_room, 0);
    } else if (operation->delayed || operation->stream != LOAD(window_stream)) {
        ADD(window_room, -1);
        word slot = ADD(record->meanwhile_count, 1);
        if (slot < MAX_MEANWHILE)
            record_entry(&record->meanwhile[slot], operation, sizeof *operation);
    }
}
