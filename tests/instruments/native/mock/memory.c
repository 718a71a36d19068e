// Device memory is host memory. A plain allocation is zeroed, rounded up to a whole page and never
// unmapped, which hides memory bugs as a real GPU does.
#include "mock.h"

#include <sys/mman.h>

struct region {
    struct region *next;
    u64 start, size;
    int device;
    enum { PLAIN, POOLED, MAPPED, PINNED } kind;
    struct context *context;  // NULL if it outlives contexts
    unsigned access;          // of mapped memory, a bit for each GPU
};

struct location {
    int type, id;
};

struct physical {
    u64 size;
    int device;
};

static struct region *regions;

static struct region *region_at(u64 address) {
    struct region *region = regions;
    while (region && address - region->start >= region->size) region = region->next;
    return region;
}

static u64 bytes_free(int device) {
    u64 used = 0;
    for (struct region *region = regions; region; region = region->next)
        if (region->device == device && region->kind != PINNED) used += region->size;
    return device_memory() - used;
}

static void add_region(struct region value) {
    value.next = regions;
    *(regions = malloc(sizeof value)) = value;
}

static void remove_region(struct region *region) {
    struct region **link = &regions;
    while (*link != region) link = &(*link)->next;
    *link = region->next;
    free(region);
}

static u64 map_pages(u64 at, size_t size, int protection) {
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (at ? MAP_FIXED : 0);
    void *start = mmap((void *)at, size, protection, flags, -1, 0);
    if (start == MAP_FAILED) abort();
    return (u64)start;
}

bool may_use(struct context *context, u64 address) {
    struct region *region = region_at(address);
    if (!region || region->kind == PINNED) return true;  // the page tables decide
    if (region->kind == MAPPED) return region->access >> context->device & 1;
    return region->device == context->device || context->peers >> region->device & 1;
}

void drop_memory(struct context *context) {
    for (struct region *region = regions, *next; region; region = next) {
        next = region->next;
        if (region->context == context) remove_region(region);
    }
}

static int allocate(u64 *address, size_t size, struct context *context, int kind) {
    TRY(usable(context));
    if (!size) return INVALID_VALUE;
    if (size > bytes_free(context->device)) return OUT_OF_MEMORY;
    *address = map_pages(0, size + 2 * PAGE, PROT_READ | PROT_WRITE) + PAGE;
    add_region((struct region){NULL, *address, size, context->device, kind,
                               kind == POOLED ? NULL : context});
    return 0;
}

static int release(u64 address) {
    struct region *region = region_at(address);
    if (!region || region->start != address || region->kind == MAPPED) return INVALID_VALUE;
    return remove_region(region), 0;
}

int cuMemAlloc_v2(u64 *address, size_t size) {
    LOCKED;
    TRY(unsafe_in_capture());
    return allocate(address, size, current(), PLAIN);
}

int cuMemAllocManaged(u64 *address, size_t size, unsigned flags) {
    return cuMemAlloc_v2(address, size);
}

int cuMemAllocHost_v2(u64 *address, size_t size) {
    LOCKED;
    return allocate(address, size, current(), PINNED);
}

int cuMemFree_v2(u64 address) {
    LOCKED;
    TRY(usable(current()));
    TRY(unsafe_in_capture());
    finish_context(current());
    TRY(current()->error);
    return address ? release(address) : 0;
}

int cuMemFreeHost(u64 address) { return cuMemFree_v2(address); }

TWINS(cuMemAllocAsync, _ptsz, (u64 *address, size_t size, void *handle), (address, size, handle)) {
    struct stream *stream;
    TRY(find_stream(handle ?: zero, &stream));
    return allocate(address, size, stream_context(stream), POOLED);
}

TWINS(cuMemFreeAsync, _ptsz, (u64 address, void *handle), (address, handle)) {
    struct stream *stream;
    TRY(find_stream(handle ?: zero, &stream));
    return release(address);
}

int cuMemGetInfo_v2(size_t *available, size_t *total) {
    LOCKED;
    TRY(usable(current()));
    return *available = bytes_free(current()->device), *total = device_memory(), 0;
}

int cuMemGetAllocationGranularity(size_t *size, const void *kind, int option) {
    return getenv("MOCK_NO_MAPPING") ? NOT_SUPPORTED : (*size = PAGE, 0);
}

int cuMemAddressReserve(u64 *start, size_t size, size_t alignment, u64 wish, u64 flags) {
    if (size % PAGE) return INVALID_VALUE;
    u64 room = map_pages(0, size + PAGE, PROT_NONE);
    *start = (room + PAGE - 1) / PAGE * PAGE;
    munmap((void *)room, *start - room);
    munmap((void *)(*start + size), room + PAGE - *start);
    return 0;
}

int cuMemAddressFree(u64 start, size_t size) { return munmap((void *)start, size), 0; }

int cuMemCreate(struct physical **memory, size_t size, const struct location *kind, u64 flags) {
    LOCKED;
    TRY(unsafe_in_capture());
    struct location where = kind[1];  // the location follows two other 32-bit fields
    if (size % PAGE || kind->type != 1 || where.type != 1) return INVALID_VALUE;
    if (size > bytes_free(where.id)) return OUT_OF_MEMORY;
    *(*memory = malloc(sizeof **memory)) = (struct physical){size, where.id};
    return 0;
}

int cuMemRelease(struct physical *memory) { return free(memory), 0; }

int cuMemMap(u64 start, size_t size, size_t offset, struct physical *memory, u64 flags) {
    LOCKED;
    if (start % PAGE || offset || size != memory->size || region_at(start)) return INVALID_VALUE;
    return add_region((struct region){NULL, start, size, memory->device, MAPPED}), 0;
}

static struct region *mapping(u64 start, size_t size) {
    struct region *region = region_at(start);
    return region && region->kind == MAPPED && region->start == start && region->size == size
               ? region : NULL;
}

int cuMemSetAccess(u64 start, size_t size, const struct location *user, size_t count) {
    LOCKED;
    if (!mapping(start, size) || count != 1) return INVALID_VALUE;
    mapping(start, size)->access |= 1u << user->id;
    return mprotect((void *)start, size, PROT_READ | PROT_WRITE);
}

// It does not wait for the GPU, so a caller that forgets to gets a fault.
int cuMemUnmap(u64 start, size_t size) {
    LOCKED;
    if (!mapping(start, size)) return INVALID_VALUE;
    remove_region(mapping(start, size));
    return map_pages(start, size, PROT_NONE), 0;
}

int cuMemGetAddressRange_v2(u64 *start, size_t *size, u64 address) {
    LOCKED;
    struct region *region = region_at(address);
    if (!region) return NOT_FOUND;
    if (start) *start = region->start;
    if (size) *size = region->size;
    return 0;
}

int cuPointerGetAttribute(void *value, int attribute, u64 address) {
    enum { CONTEXT = 1, TYPE = 2, DEVICE = 9, RANGE_START = 11, RANGE_SIZE = 12 };
    LOCKED;
    struct region *region = region_at(address);
    if (!region) return INVALID_VALUE;
    if (attribute == CONTEXT) *(void **)value = region->context;
    else if (attribute == TYPE) *(int *)value = region->kind == PINNED ? 1 : 2;
    else if (attribute == DEVICE) *(int *)value = region->device;
    else if (attribute == RANGE_START) *(u64 *)value = region->start;
    else if (attribute == RANGE_SIZE) *(u64 *)value = region->size;
    else return NOT_SUPPORTED;
    return 0;
}

int cuPointerGetAttributes(unsigned count, int *attributes, void **values, u64 address) {
    for (unsigned i = 0; i < count; i++)
        TRY(cuPointerGetAttribute(values[i], attributes[i], address));
    return 0;
}

int cuIpcGetMemHandle(u64 *handle, u64 address) {
    LOCKED;
    struct region *region = region_at(address);
    return region && region->kind == PLAIN ? (*handle = region->start, 0) : INVALID_VALUE;
}

static int check_range(u64 address, size_t size) {
    struct region *region = region_at(address);
    return region && address + size <= region->start + region->size ? 0 : INVALID_VALUE;
}

static void move_bytes(u64 *a) {
    memmove((void *)a[0], (void *)a[1], a[2]);
    free((void *)a[3]);
}

static void set_bytes(u64 *a) { memset((void *)a[0], a[1], a[2]); }

static void set_words(u64 *a) {
    for (u64 i = 0; i < a[2]; i++) ((uint32_t *)a[0])[i] = a[1];
}

// Pageable memory is read before the call returns, and a copy into it blocks until it is done.
static int copy(u64 to, u64 from, size_t size, void *stream) {
    bool to_pageable = !region_at(to), from_pageable = !region_at(from);
    if (!to_pageable) TRY(check_range(to, size));
    if (!from_pageable || to_pageable) TRY(check_range(from, size));
    u64 staged = from_pageable ? (u64)memcpy(malloc(size), (void *)from, size) : 0;
    TRY(submit(stream, (struct task){move_bytes, {to, staged ?: from, size, staged}, false, true}));
    return to_pageable ? finish_stream(stream) : 0;
}

// Mapped memory has no context, so only a peer copy reaches it on a GPU that is closed to this one.
static int plain_copy(u64 to, u64 from, size_t size, void *stream) {
    TRY(usable(current()));
    struct region *a = region_at(to), *b = region_at(from);
    if (a && b && a->kind != PINNED && b->kind != PINNED &&
        ((a->kind == MAPPED && !may_use(current(), to)) ||
         (b->kind == MAPPED && !may_use(current(), from))))
        return INVALID_VALUE;
    return copy(to, from, size, stream);
}

TWINS(cuMemcpyPeerAsync, _ptsz,
      (u64 to, struct context *a, u64 from, struct context *b, size_t size, void *stream),
      (to, a, from, b, size, stream)) {
    TRY(check_range(to, size) ?: check_range(from, size) ?: usable(a) ?: usable(b));
    if (region_at(to)->device != a->device || region_at(from)->device != b->device)
        return INVALID_VALUE;
    return copy(to, from, size, stream ?: zero);
}

// It waits for both GPUs.
TWINS(cuMemcpyPeer, _ptds, (u64 to, struct context *a, u64 from, struct context *b, size_t size),
      (to, a, from, b, size)) {
    finish_context(a), finish_context(b);
    return cuMemcpyPeerAsync_body(zero, to, a, from, b, size, NULL) ?: finish_stream(zero);
}

#define COPY(blocking, async)                                                                      \
    TWINS(async, _ptsz, (u64 to, u64 from, size_t size, void *stream), (to, from, size, stream)) { \
        return plain_copy(to, from, size, stream ?: zero);                                         \
    }                                                                                              \
    TWINS(blocking, _ptds, (u64 to, u64 from, size_t size), (to, from, size)) {                    \
        return plain_copy(to, from, size, zero) ?: finish_stream(zero);                            \
    }
COPY(cuMemcpy, cuMemcpyAsync)
COPY(cuMemcpyHtoD_v2, cuMemcpyHtoDAsync_v2)
COPY(cuMemcpyDtoH_v2, cuMemcpyDtoHAsync_v2)
COPY(cuMemcpyDtoD_v2, cuMemcpyDtoDAsync_v2)

// Even the memsets without "Async" return before they are done.
#define MEMSET(plain, async, type, set)                                                            \
    TWINS(async, _ptsz, (u64 to, type value, size_t n, void *stream), (to, value, n, stream)) {    \
        TRY(check_range(to, n * sizeof value));                                                    \
        return submit(stream ?: zero, (struct task){set, {to, value, n}, false, true});            \
    }                                                                                              \
    TWINS(plain, _ptds, (u64 to, type value, size_t n), (to, value, n)) {                          \
        return async##_body(zero, to, value, n, NULL);                                             \
    }
MEMSET(cuMemsetD8_v2, cuMemsetD8Async, unsigned char, set_bytes)
MEMSET(cuMemsetD32_v2, cuMemsetD32Async, unsigned, set_words)
