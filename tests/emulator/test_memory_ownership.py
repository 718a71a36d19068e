"""Who frees device memory, and which memory another process may be given."""

import pytest

IN_A_CYCLE = """
import gc
%s
answer = []
for value in range(3):
    holder = [cp.full(%d, value, cp.float32), cp.cuda.Stream(), cp.cuda.Event()]
    holder.append(holder)
    answer.append(holder[0][-1].get())
    del holder
    gc.collect()
answer.append(cp.get_default_memory_pool().used_bytes())
cp.get_default_memory_pool().free_all_blocks()
answer.append(rt.memGetInfo()[1] - rt.memGetInfo()[0] - before)
"""
ALLOCATORS = {
    "default": "",
    "none": "cp.cuda.set_allocator(None)",
    "own": "pool = cp.cuda.MemoryPool(); cp.cuda.set_allocator(pool.malloc)\n"
    "cp.get_default_memory_pool = lambda: pool",
}


@pytest.mark.parametrize("size", [256, 8 << 20])
@pytest.mark.parametrize("allocator", ALLOCATORS)
def test_the_collector_frees_an_array_in_a_cycle_once(emulate, allocator, size):
    set_up = f"{ALLOCATORS[allocator]}\nbefore = rt.memGetInfo()[1] - rt.memGetInfo()[0]"
    assert emulate(IN_A_CYCLE % (set_up, size)) == [0, 1, 2, 0, 0]


@pytest.mark.parametrize("size", [512, 8 << 20])
def test_stream_ordered_memory_has_no_ipc_handle(emulate, size):
    program = f"""
        from cuda.bindings import driver

        def status(pointer):
            try:
                rt.ipcGetMemHandle(pointer)
            except rt.CUDARuntimeError as error:
                return error.status
            return 0

        plain, ordered = rt.malloc({size}), rt.mallocAsync({size}, 0)
        by_driver = int(driver.cuMemAllocAsync({size}, 0)[1])
        answer = [status(at) for at in (ordered, ordered + 256, by_driver, plain)]
        rt.freeAsync(ordered, 0), sync()
        reused = rt.malloc({size})
        answer += [reused == ordered, status(reused)]
    """
    assert emulate(program) == [1, 1, 1, 0, True, 0]
