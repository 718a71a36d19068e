// Decides when a guarded free waits for the GPU, as the driver's own free does.
//
// With pools off a framework frees after nearly every kernel, and waiting each time would double a
// training step. So the wait is put off while the program could not tell the difference: while all
// its work is kernels on the default stream, which keeps them in order with the poison.
#include "blocks.h"

enum { MOST_PUT_OFF = 32, LARGEST_PUT_OFF = 64 << 20 };  // these bound the memory that waits

// The sequence numbers of the latest call that put anything on a stream, and of the latest one
// whose end the host or another stream could see.
word last_work;
static word last_visible_work;

void note_work(const struct call *call) {
    STORE(last_work, call->operation->sequence);
    if (call->handle != CU_STREAM_LEGACY || (call->kind != KERNEL && call->kind != MEMSET))
        STORE(last_visible_work, call->operation->sequence);
}

bool settle(struct context *context, CUresult *status) {
    word freed = blocks_freed(), begun = LOAD(context->fills_begun), peers = LOAD(context->peers);
    word work = LOAD(last_work), visible = LOAD(last_visible_work);
    word owed = LOAD(context->waits_owed);
    CUresult ignored;
    for (struct context *other = first_context(); peers && other; other = other->next)
        if (!LOAD(other->is_gone) && other->device < MAX_DEVICES && peers >> other->device & 1)
            if (!synchronize_unless_capturing(other, &ignored)) return false;
    if (!synchronize_unless_capturing(context, status) || *status) return false;
    STORE(context->fills_done, begun);
    STORE(context->settled_work, work);
    STORE(context->settled_visible_work, visible);
    STORE(context->waits_made, owed);
    retire_pending(context, freed);
    return true;
}

// Frees come in runs. Waiting again would only wait for the poison of the previous one.
bool is_settled(struct context *context) {
    word freed = blocks_freed();
    if (LOAD(context->settled_work) != LOAD(last_work) || !legacy_stream_is_idle()) return false;
    retire_pending(context, freed);
    return true;
}

// Another context, another GPU, or the host through managed memory could see a kernel's results.
static bool may_put_off(struct context *context, const struct allocation *allocation) {
    return first_context() == context && !context->next && !LOAD(context->peers) &&
           !LOAD(record->unguarded[MANAGED]) && !within(plan.unmapped, allocation->number) &&
           LOAD(context->settled_visible_work) == LOAD(last_visible_work) &&
           LOAD(context->waits_owed) - LOAD(context->waits_made) < MOST_PUT_OFF &&
           allocation->size <= LARGEST_PUT_OFF;
}

bool poison_in_order(struct block *block) {
    const struct allocation *allocation = &block->allocation;
    if (!may_put_off(block->context, allocation) ||
        !fill_on_legacy_stream(allocation->address, plan.poison, allocation->size))
        return false;
    block->is_poisoned = true;
    ADD(block->context->waits_owed, 1);
    return true;
}

// Work on any other stream must come after all that a free would have waited for.
void make_owed_waits(void) {
    for (struct context *context = first_context(); context; context = context->next) {
        if (LOAD(context->waits_owed) == LOAD(context->waits_made) || LOAD(context->is_gone))
            continue;
        ENTER(context);
        CUresult ignored;  // the program's own call meets a fault too
        settle(context, &ignored);
    }
}
