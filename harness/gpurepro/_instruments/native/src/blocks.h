// A block is mapped device memory with an unmapped page on each side. It holds one allocation at a
// time. Mapping is slow and pages are 2 MiB, so the blocks of freed allocations are reused.
#pragma once
#include "library.h"

#include <sys/queue.h>

enum block_state {
    UNUSED,
    BUSY,      // one thread owns it, and calls the driver on it with no lock held
    IN_USE,    // it holds a live allocation
    PENDING,   // freed, but the GPU may still rightly use it
    IDLE,      // freed and poisoned; reusable once its quarantine is over
    UNMAPPED,  // freed, with its addresses still reserved, so that any use faults
};

struct block {
    TAILQ_ENTRY(block) link;
    enum block_state state;
    struct context *context;
    CUdeviceptr start;  // of the mapped part
    size_t size;
    word peers;     // the other GPUs that it is mapped for
    word freed_at;  // the count of frees when it became idle
    word fill;      // the context's fills_begun after its last memset
    CUevent freed;  // marks a stream-ordered free
    bool is_stream_ordered, was_reported;
    bool is_poisoned;              // already, though it is pending
    struct allocation allocation;  // changes only through block_set
};

// Each of these returns a block that is BUSY, or NULL.
struct block *block_take(struct context *context, size_t size, enum unguarded *why_not);
struct block *block_claim(CUdeviceptr address, bool *is_guarded);
struct block *block_claim_pending(struct context *context, word freed_before);

// Each of these gives a BUSY block up.
void block_set(struct block *block, enum block_state state, const struct allocation *allocation);
void block_unmap(struct block *block);

CUresult block_fill(struct block *block, CUdeviceptr start, unsigned char value, size_t size);
CUresult block_wait_for_fill(struct block *block);
word blocks_freed(void);
void blocks_visit(struct context *context, void (*visit)(struct block *));

// guard.c

void retire_pending(struct context *context, word freed_before);

// settling.c. Each needs the context to be current, and returns false if it could not do it.

bool settle(struct context *context, CUresult *status);
bool is_settled(struct context *context);
bool poison_in_order(struct block *block);
