// The two files that the library shares with Python: the plan that plan.py writes, and the record
// that record.py reads. Each is a sequence of native 64-bit words, followed by text.
#pragma once
#include <stdint.h>

typedef uint64_t word;

#define NONE UINT64_MAX  // "any" in a plan, and "none" in a record
#define PLAN_MAGIC 0x316e616c70757067    // "gpuplan1"
#define RECORD_MAGIC 0x3163657272757067  // "gpurrec1"

struct span {
    word start, stop;
};

// A rule of no length delays nothing, and only notes where its operations were issued.
struct rule {
    word rank, pass, stream;
    struct span operations;
    word nanoseconds, only_when_idle, only_once;
};

enum { MAX_RULES = 4096, MAX_SPARED = 64 };

struct plan {
    word magic, kernel_names, delay_budget;
    word guard, front, alignment, poison, memory_budget, quarantine, locate;
    struct span guarded, unmapped, traced;
    word spared_sizes[MAX_SPARED];  // 0 where unused
    word rule_count;
    char spared_libraries[MAX_SPARED][64];  // "" where unused
    struct rule rules[MAX_RULES];           // the file ends after rule_count of them
};

enum kind {
    // Work: numbered within its stream, and so it can be held.
    KERNEL, GRAPH, HOST_FUNCTION, COPY, UPLOAD, DOWNLOAD, MEMSET, ALLOCATE_ASYNC, FREE_ASYNC,
    // Ordering on a stream.
    EVENT_RECORD, STREAM_WAIT, STREAM_SYNC,
    // Calls that have no stream.
    EVENT_SYNC, CONTEXT_SYNC, ALLOCATE, FREE,
};

enum skip { OVER_DELAY_BUDGET, WHILE_CAPTURING, DELAY_REFUSED, STREAM_TABLE_FULL, SKIP_REASONS };

enum unguarded {
    OVER_MEMORY_BUDGET, DURING_CAPTURE, SPARED, SPARED_LIBRARY, FROM_POOL, PITCHED, MANAGED,
    SELF_MAPPED, CANNOT_MAP, UNGUARDED_REASONS,
};

enum allocation_state { NO_ALLOCATION, LIVE, FREED, FREED_AND_UNMAPPED };
enum finding_kind { OVERRUN, WRITE_AFTER_FREE, SUSPECT, UNSHAREABLE };

// In each entry the first word is written last, and is 0 until then. A reader therefore skips an
// entry that a crash cut short. A place or a name is an offset into `text`, or 0.
struct operation {
    word sequence;  // from 1, over the whole process
    word kind;
    word stream;  // an index into `streams`, or NONE
    word index;   // among the stream's work, or NONE
    word thread;
    word function;  // an index into `function_names`
    word detail;    // bytes, or an event's handle
    word time;      // only while a delay is in force
    word delayed;
    word status;  // NONE until the call returns
};

struct stream_entry {
    word used, pass, number, device, handle, thread, operations, delays;
};

struct placed_operation {
    struct operation operation;
    word place, nanoseconds, by_host;
};

struct allocation {
    word state, number, address, size, device, place, freed_place;
};

struct finding {
    struct allocation allocation;
    word kind, offset;
};

enum {
    RING = 4096, MAX_STREAMS = 4096, MAX_DELAYS = 4096, MAX_MEANWHILE = 4096, MAX_FAILURES = 16,
    MAX_FUNCTIONS = 16384, MAX_BLOCKS = 16384, MAX_FINDINGS = 256, TEXT_BYTES = 2 << 20,
};

struct record {
    word magic, pid, rank, pass;
    word delay_nanoseconds, operation_count, stream_count, delay_count, meanwhile_count;
    word allocation_count, guarded_count, finding_count, out_of_memory_count, failed_check_count;
    word mapped_bytes, peak_mapped_bytes, text_bytes;
    word skipped[SKIP_REASONS];
    word unguarded[UNGUARDED_REASONS];
    struct operation ring[RING];
    struct stream_entry streams[MAX_STREAMS];
    struct placed_operation delays[MAX_DELAYS];
    struct operation meanwhile[MAX_MEANWHILE];
    struct placed_operation failures[MAX_FAILURES];
    word function_names[MAX_FUNCTIONS];
    struct allocation allocations[MAX_BLOCKS];
    struct finding findings[MAX_FINDINGS];
    char text[TEXT_BYTES];
};
