// Maps, finds, reuses and unmaps blocks, within the plan's memory budget.
#include "blocks.h"

#include <string.h>

// Limits on the addresses that stay reserved for freed allocations.
enum { MAX_UNMAPPED = 4096 };
#define MAX_UNMAPPED_BYTES (1ull << 40)

TAILQ_HEAD(queue, block);

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct block blocks[MAX_BLOCKS];
static size_t blocks_made;
static struct block *by_address[MAX_BLOCKS];  // sorted
static size_t address_count;
static word frees, unmapped_count, unmapped_bytes;
static word live_bytes, peak_live_bytes;  // as the program asked for them, without rounding

// The blocks in each state, oldest first.
#define QUEUE(state) [state] = TAILQ_HEAD_INITIALIZER(queues[state])
static struct queue queues[] = {
    QUEUE(UNUSED), QUEUE(BUSY), QUEUE(IN_USE), QUEUE(PENDING), QUEUE(IDLE), QUEUE(UNMAPPED),
};

// The functions from here to `unused_block` need the lock.

static struct block *move(struct block *block, enum block_state state) {
    TAILQ_REMOVE(&queues[block->state], block, link);
    TAILQ_INSERT_TAIL(&queues[state], block, link);
    if (block->state == IN_USE) live_bytes -= block->allocation.size;
    if (state == IN_USE) live_bytes += block->allocation.size;
    if (live_bytes > peak_live_bytes) peak_live_bytes = live_bytes;
    block->state = state;
    return block;
}

// How many blocks begin at or before the address. Their guard pages count as part of them.
static size_t rank_of(CUdeviceptr address) {
    size_t low = 0, high = address_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        struct block *block = by_address[middle];
        if (block->start - block->context->page <= address) low = middle + 1;
        else high = middle;
    }
    return low;
}

static struct block *block_at(CUdeviceptr address) {
    size_t rank = rank_of(address);
    struct block *block = rank ? by_address[rank - 1] : NULL;
    return block && address < block->start + block->size + block->context->page ? block : NULL;
}

static void add_address(struct block *block) {
    size_t rank = rank_of(block->start);
    memmove(by_address + rank + 1, by_address + rank, (address_count++ - rank) * sizeof block);
    by_address[rank] = block;
}

static void remove_address(struct block *block) {
    size_t rank = rank_of(block->start);
    memmove(by_address + rank - 1, by_address + rank, (address_count-- - rank) * sizeof block);
}

static CUresult allow(struct block *block, CUdevice device) {
    CUmemAccessDesc access = {
        .location = {CU_MEM_LOCATION_TYPE_DEVICE, device},
        .flags = CU_MEM_ACCESS_FLAGS_PROT_READWRITE,
    };
    return REAL(cuMemSetAccess)(block->start, block->size, &access, 1);
}

// Enabling peer access does not reach mapped memory, so each block is opened to each peer.
static void allow_peers(struct block *block) {
    word added = LOAD(block->context->peers) & ~block->peers;
    for (CUdevice device = 0; added && device < MAX_DEVICES; device++)
        if (added >> device & 1) allow(block, device);
    block->peers |= added;
}

static struct block *unused_block(void) {
    if (!TAILQ_EMPTY(&queues[UNUSED])) return move(TAILQ_FIRST(&queues[UNUSED]), BUSY);
    if (blocks_made == MAX_BLOCKS) return NULL;
    struct block *block = &blocks[blocks_made++];
    block->state = BUSY;
    TAILQ_INSERT_TAIL(&queues[BUSY], block, link);
    return block;
}

void block_set(struct block *block, enum block_state state, const struct allocation *allocation) {
    LOCK(lock);
    block->allocation = *allocation;
    record_entry(&record->allocations[block - blocks], allocation, sizeof *allocation);
    if (state == IN_USE) allow_peers(block);
    else block->freed_at = ADD(frees, 1);
    move(block, state);
}

word blocks_freed(void) { return LOAD(frees); }

CUresult block_fill(struct block *block, CUdeviceptr start, unsigned char value, size_t size) {
    struct context *context = block->context;
    CUresult status = REAL(cuMemsetD8Async)(start, value, size, context->guard_stream);
    block->fill = __atomic_add_fetch(&context->fills_begun, 1, __ATOMIC_ACQ_REL);
    return status;
}

// A fill is stream work, and would race with the program's first use of the memory.
CUresult block_wait_for_fill(struct block *block) {
    struct context *context = block->context;
    if (block->fill <= LOAD(context->fills_done) || LOAD(context->is_gone)) return CUDA_SUCCESS;
    word begun = LOAD(context->fills_begun);
    CUresult status = REAL(cuStreamSynchronize)(context->guard_stream);
    if (!status) STORE(context->fills_done, begun);
    return status;
}

static CUresult free_addresses(struct block *block) {
    size_t page = block->context->page;
    return REAL(cuMemAddressFree)(block->start - page, block->size + 2 * page);
}

void block_unmap(struct block *block) {
    ENTER(block->context);
    block_wait_for_fill(block);
    REAL(cuMemUnmap)(block->start, block->size);
    LOCK(lock);
    ADD(record->mapped_bytes, -block->size);
    if (block->allocation.state) {
        block->allocation.state = FREED_AND_UNMAPPED;
        STORE(record->allocations[block - blocks].state, FREED_AND_UNMAPPED);
    }
    move(block, UNMAPPED);
    unmapped_count++;
    unmapped_bytes += block->size;
    while (unmapped_count > MAX_UNMAPPED || unmapped_bytes > MAX_UNMAPPED_BYTES) {
        struct block *oldest = move(TAILQ_FIRST(&queues[UNMAPPED]), UNUSED);
        unmapped_count--;
        unmapped_bytes -= oldest->size;
        remove_address(oldest);
        free_addresses(oldest);
    }
}

static CUresult map(struct block *block) {
    struct context *context = block->context;
    CUdeviceptr reserved;
    CUmemGenericAllocationHandle memory;
    CUresult status = REAL(cuMemAddressReserve)(&reserved, block->size + 2 * context->page,
                                                context->page, 0, 0);
    if (status) return status;
    block->start = reserved + context->page;
    if (!(status = REAL(cuMemCreate)(&memory, block->size, &context->memory_kind, 0))) {
        status = REAL(cuMemMap)(block->start, block->size, 0, memory, 0);
        REAL(cuMemRelease)(memory);  // the mapping keeps it alive
        if (!status && ((status = allow(block, context->device)) ||
                        (status = block_fill(block, block->start, plan.poison, block->size))))
            REAL(cuMemUnmap)(block->start, block->size);
    }
    if (status) free_addresses(block);
    return status;
}

static bool unmap_oldest_idle(void) {
    struct block *block;
    {
        LOCK(lock);
        if (!(block = TAILQ_FIRST(&queues[IDLE]))) return false;
        move(block, BUSY);
    }
    block_unmap(block);
    return true;
}

bool blocks_release_idle(void) {
    bool released = false;
    while (unmap_oldest_idle()) released = true;
    return released;
}

static struct block *reuse(struct context *context, size_t size) {
    LOCK(lock);
    struct block *block;
    TAILQ_FOREACH(block, &queues[IDLE], link) {
        if (frees - block->freed_at <= plan.quarantine) break;
        if (block->context == context && block->size == size) return move(block, BUSY);
    }
    return NULL;
}

// The budget is on top of the most that the program has held, so a large program is guarded too.
static struct block *new_within_budget(struct context *context, size_t size, size_t asked) {
    LOCK(lock);
    word mapped = LOAD(record->mapped_bytes) + size;
    word own = live_bytes + asked > peak_live_bytes ? live_bytes + asked : peak_live_bytes;
    struct block *block = mapped <= own + plan.memory_budget ? unused_block() : NULL;
    if (!block) return NULL;
    *block = (struct block){.link = block->link, .state = BUSY, .context = context, .size = size};
    STORE(record->mapped_bytes, mapped);
    return block;
}

// The context must be current. The block is full of poison, once its fill is done.
struct block *block_take(struct context *context, size_t asked, enum unguarded *why_not) {
    *why_not = CANNOT_MAP;
    if (asked > MAX_UNMAPPED_BYTES) return NULL;
    *why_not = OVER_MEMORY_BUDGET;
    size_t size = (asked + context->page - 1) / context->page * context->page;
    struct block *block = reuse(context, size);
    if (block) return block;
    while (!(block = new_within_budget(context, size, asked)))
        if (!unmap_oldest_idle()) return NULL;

    CUresult status = map(block);
    if (status == CUDA_ERROR_OUT_OF_MEMORY && blocks_release_idle()) status = map(block);
    LOCK(lock);
    if (status) {
        *why_not = CANNOT_MAP;
        ADD(record->mapped_bytes, -size);
        move(block, UNUSED);
        return NULL;
    }
    if (record->mapped_bytes > record->peak_mapped_bytes)
        STORE(record->peak_mapped_bytes, record->mapped_bytes);
    add_address(block);
    return block;
}

// Takes the block whose live allocation begins at the address.
struct block *block_claim(CUdeviceptr address, bool *is_guarded) {
    LOCK(lock);
    struct block *block = block_at(address);
    *is_guarded = block;
    if (!block || block->state != IN_USE || block->allocation.address != address) return NULL;
    return move(block, BUSY);
}

// Takes a pending block that the GPU has finished with: either its event has passed, or it is
// among the first `freed_before` frees, which the caller has waited for.
struct block *block_claim_pending(struct context *context, word freed_before) {
    LOCK(lock);
    struct block *block;
    TAILQ_FOREACH(block, &queues[PENDING], link) {
        if (block->context != context) continue;
        if (block->freed ? !REAL(cuEventQuery)(block->freed) : block->freed_at < freed_before)
            return move(block, BUSY);
        if (block->freed && !freed_before) break;  // later ones are unlikely to be ready
    }
    return NULL;
}

// The allocation, live or freed, whose block or guard pages hold the address.
bool guard_describe(CUdeviceptr address, struct allocation *allocation, CUcontext *context) {
    if (!plan.guard) return false;
    LOCK(lock);
    struct block *block = block_at(address);
    if (!block || block->state == BUSY || !block->allocation.state) return false;
    *allocation = block->allocation;
    if (context) *context = block->context->handle;
    return true;
}

// Visits the context's mapped blocks, with the lock held.
void blocks_visit(struct context *context, void (*visit)(struct block *)) {
    LOCK(lock);
    struct block *block;
    for (enum block_state state = IN_USE; state <= IDLE; state++)
        TAILQ_FOREACH(block, &queues[state], link)
            if (block->context == context) visit(block);
}

void blocks_share(struct context *owner, CUdevice peer) {
    if (peer == owner->device || peer < 0 || peer >= MAX_DEVICES) return;
    __atomic_fetch_or(&owner->peers, 1ull << peer, __ATOMIC_ACQ_REL);
    ENTER(owner);
    blocks_visit(owner, allow_peers);
}

// What is mapped beyond what the program holds.
size_t blocks_extra_bytes(void) {
    LOCK(lock);
    return record->mapped_bytes - live_bytes;
}

size_t blocks_idle_bytes(struct context *context) {
    LOCK(lock);
    size_t bytes = 0;
    struct block *block;
    TAILQ_FOREACH(block, &queues[IDLE], link)
        if (block->context->device == context->device) bytes += block->size;
    return bytes;
}

// A context's allocations end with it, except those that are stream-ordered.
void blocks_forget(struct context *context) {
    for (size_t i = 0; plan.guard && i < MAX_BLOCKS; i++) {
        struct block *block = &blocks[i];
        {
            LOCK(lock);
            if (i >= blocks_made) return;
            if (block->state < IN_USE || block->state > IDLE || block->context != context) continue;
            if (block->state == IN_USE && block->is_stream_ordered) continue;
            move(block, BUSY);
        }
        block_unmap(block);
    }
}
