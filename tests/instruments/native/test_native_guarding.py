import pytest

from gpurepro._instruments.native import Guard, Plan

MIB = 1 << 20


def guarded(**options):
    return Plan(guard=Guard(**options))


def findings(record):
    return [(each.kind, each.allocation.size, each.offset) for each in record.findings]


BUGS = {
    "overrun": ('gpu.launch("fill", a, 4 + {bug}, 1)', {}),
    "read past the end": ('gpu.launch("copy", gpu.alloc(32), a, 4 + {bug})', {}),
    "underrun": ('gpu.launch("fill", a - 4 * {bug}, 4, 1)', {"front": True}),
    "use after free": ('{bug} and gpu.free(a); gpu.alloc(16); gpu.launch("fill", a, 4, 1)', {}),
}


@pytest.mark.parametrize("bug", BUGS)
def test_a_hidden_bug_faults_and_its_fixed_twin_does_not(bench, bug):
    line, options = BUGS[bug]
    program = "gpu = Gpu(lookup=0); a = gpu.alloc(16); {}; print(gpu.status('cuCtxSynchronize'))"
    faulty, fixed = (program.format(line.format(bug=n)) for n in (1, 0))
    assert bench.python(faulty, Plan()).output == "0"
    assert bench.python(faulty, guarded(**options)).output == "700"
    outcome = bench.python(fixed, guarded(**options))
    assert (outcome.output, outcome.record.findings) == ("0", ())


@pytest.mark.parametrize("variables", [{}, {"MOCK_ASYNC": "1"}])
def test_fresh_reused_and_freed_memory_is_poison(bench, variables):
    program = """
        gpu = Gpu()
        stream, addresses = gpu.stream(), set()
        for size in [20, 4000, 36, 1 << 20] * 5:
            a = gpu.alloc(size)
            addresses.add(a >> 21)
            assert set(gpu.read(a, size // 4)) == {0xFFFFFFFF}
            gpu.launch("fill", a, size // 4, 5, stream=stream)
            gpu.free(a)
            assert set(gpu.read(a, size // 4)) == {0xFFFFFFFF}
        print(len(addresses))
    """
    outcome = bench.python(program, guarded(unmapped=range(0), quarantine=2), **variables)
    assert outcome.output == "3"
    record = outcome.record
    assert (record.guarded_count, record.peak_mapped_bytes, record.findings) == (20, 6 * MIB, ())


@pytest.mark.parametrize(
    "ending",
    [
        "gpu.free(a)",
        "gpu.call('cuMemFreeAsync', a, 0)",
        "pass",
        "assert library.gpurepro_check_memory(0) == 1; os._exit(0)",
        "library.gpurepro_check_memory(0); gpu.free(a)",
        "gpu.call('cuDevicePrimaryCtxReset_v2', 0)",
        "gpu.call('cuDevicePrimaryCtxRelease_v2', 0)",
    ],
)
def test_a_write_into_the_slack_is_found_once(bench, ending):
    program = f"gpu = Gpu()\na = gpu.alloc(20)\ngpu.launch('fill', a + 24, 1, 0)\n{ending}"
    record = bench.python(program, guarded()).record
    assert findings(record) == [("overrun", 20, 24)]
    assert record.findings[0].allocation.place.python[-1].line == 5


def test_a_write_to_poisoned_memory_is_found(bench):
    program = "gpu = Gpu(); a = gpu.alloc(64); gpu.free(a); gpu.launch('fill', a + 8, 1, 0)"
    record = bench.python(program, guarded(unmapped=range(0))).record
    assert findings(record) == [("write_after_free", 64, 8)]
    assert record.findings[0].allocation.freed_place.python[-1].line == 4


def test_locating_names_the_kernel_its_line_and_its_allocations(bench):
    program = """
        gpu = Gpu()
        innocent, to, source = gpu.alloc(160), gpu.alloc(64), gpu.alloc(32)
        gpu.launch("fill", innocent, 40, 1)
        gpu.launch("copy", to, source, 9)
        print(source + 32)
        os.abort()
    """
    outcome = bench.python(program, guarded(locate=True), MOCK_ASYNC="1", PYTHONUNBUFFERED="1")
    (record,) = outcome.records
    (failure,) = record.failures
    assert (failure.kernel, failure.status, failure.place.python[-1].line) == ("copy", 700, 8)
    assert findings(record) == [("suspect", 64, 0), ("suspect", 32, 0)]
    assert record.allocation_near(int(outcome.output)).size == 32
    assert record.allocation_near(4096) is None


def test_what_is_not_guarded_is_counted_by_its_reason(bench):
    source = bench.folder / "libnccl.c"
    source.write_text(
        "int cuMemAlloc_v2(long *, long);\nint grab(void) { long a; return -cuMemAlloc_v2(&a, 8); }"
    )
    nccl = bench.compile(source, "-shared", "-fPIC")
    program = f"""
        gpu = Gpu()
        gpu.alloc(8), gpu.alloc(24), gpu.get("cuMemAllocManaged", 8, 1)
        assert ctypes.CDLL("{nccl}").grab() == 0
        stream = gpu.stream()
        gpu.begin_capture(stream, RELAXED)
        gpu.alloc(8), gpu.get("cuMemAllocAsync", 8, stream)
        gpu.end_capture(stream)
        for address in [gpu.alloc(8) for _ in range(5)]:
            gpu.free(address)
    """
    plan = guarded(budget=4 * MIB, spared_sizes=(24,), guarded=range(1, 99))
    record = bench.python(program, plan).record
    assert record.unguarded == {"budget": 3, "capture": 2, "spared": 2, "library": 1, "managed": 1}
    assert [allocation.number for allocation in record.allocations] == [5, 6]
    record = bench.python("Gpu().alloc(8)", guarded(), MOCK_NO_MAPPING="1").record
    assert (record.guarded_count, record.unguarded) == (0, {"refused": 1})


def test_freed_memory_gives_way_to_the_budget_and_to_the_driver(bench):
    program = """
        gpu = Gpu()
        def available():
            return gpu.get("cuMemGetInfo_v2", ctypes.byref(ctypes.c_size_t())) >> 20
        for size in 2, 4, 6, 8:
            gpu.free(gpu.alloc(size << 20))
        print(available())
        gpu.free(gpu.alloc(15 << 20))
        gpu.alloc(4)
        for size in 15, 17:  # only the first would have fitted without the guard
            print(gpu.status("cuMemAlloc_v2", ctypes.byref(ctypes.c_uint64()), size << 20))
    """
    plan = guarded(budget=4 * MIB, unmapped=range(0))
    outcome = bench.python(program, plan, MOCK_MEMORY=str(16 * MIB))
    record = outcome.record
    assert outcome.output == "16\n2\n2"
    assert (record.guarded_count, record.peak_mapped_bytes) == (6, 16 * MIB)
    assert record.out_of_memory_count == 1


def test_the_budget_is_on_top_of_what_the_program_holds(bench):
    program = """
        gpu = Gpu()
        gpu.alloc(64 << 20), gpu.alloc(8), gpu.alloc(8), gpu.alloc(8)
        gpu.free(gpu.alloc(4 << 20))
        print(library.gpurepro_guard_overhead())
    """
    outcome = bench.python(program, guarded(budget=4 * MIB, unmapped=range(0)))
    assert (outcome.record.guarded_count, outcome.record.unguarded) == (4, {"budget": 1})
    assert int(outcome.output) == 4 * MIB - 16


@pytest.mark.parametrize("ending", ["gpu.free(a)", "gpu.free(spared)", "pass"])
def test_a_fault_that_only_a_free_or_the_exit_meets_is_recorded_and_not_raised(bench, ending):
    program = f"""
        gpu = Gpu()
        a, spared = gpu.alloc(16), gpu.alloc(16)
        gpu.launch("sleep", 20_000_000)
        gpu.launch("fill", a, 5, 1)
        {ending}
    """
    record = bench.python(program, guarded(guarded=range(1))).record
    assert [failure.status for failure in record.failures] == [700]


def test_a_free_waits_again_only_after_new_work(bench):
    program = """
        gpu = Gpu()
        a, b, c, stream = gpu.alloc(16), gpu.alloc(16), gpu.alloc(16), gpu.stream()
        gpu.launch("nothing", stream=stream)
        gpu.free(a)
        os.environ["MOCK_PENDING"] = "1"  # from here on, a wait shows in the free's status
        print(gpu.status("cuMemFree_v2", b))
        gpu.launch("nothing", stream=stream)
        print(gpu.status("cuMemFree_v2", c))
    """
    assert bench.python(program, guarded()).output.split() == ["0", "1"]


LATE_FILL = """
    gpu = Gpu()
    a, b, spare, other = gpu.alloc(16), gpu.alloc(16), gpu.alloc(16), gpu.stream()
    gpu.launch("sleep", 300_000_000)
    gpu.launch("fill", a, 4, 7)
"""


@pytest.mark.parametrize(
    ("before", "waits"),
    [
        ("", False),
        ("gpu.launch('nothing', stream=other)", True),
        ("gpu.call('cuEventRecord', gpu.get('cuEventCreate', 0), 0)", True),
        ("gpu.call('cuMemcpyDtoHAsync_v2', words := (ctypes.c_int * 4)(), a, 16, 0)", True),
        ("for each in [gpu.alloc(16) for _ in range(32)]: gpu.free(each)", True),
    ],
)
def test_a_free_waits_only_if_the_program_could_tell(bench, before, waits):
    program = f"""{LATE_FILL}
    import ctypes
    {before}
    os.environ["MOCK_PENDING"] = "1"  # from here on, a wait shows in the free's status
    print(gpu.status("cuMemFree_v2", spare))
    """
    assert bench.python(program, guarded(unmapped=range(0))).output == str(int(waits))


def test_a_free_that_does_not_wait_keeps_the_order_and_the_poison(bench):
    program = f"""{LATE_FILL}
    gpu.launch("copy", spare, a, 4)
    gpu.free(a)
    gpu.launch("copy", b, spare, 1, stream=other)
    print(gpu.read(b))
    gpu.free(gpu.alloc(16))
    gpu.launch("sleep", 100_000_000)
    gpu.free(spare)
    gpu.launch("copy", b, spare, 1)
    gpu.launch("fill", spare, 1, 5)
    print(gpu.read(b))
    gpu.launch("nothing", stream=other)
    """
    outcome = bench.python(program, guarded(unmapped=range(0)))
    assert outcome.output.split() == ["[7]", f"[{2**32 - 1}]"]
    assert findings(outcome.record) == [("write_after_free", 16, 0)]


def test_a_free_waits_for_the_work_that_uses_the_memory(bench):
    program = """
        gpu = Gpu()
        a, stream = gpu.alloc(16), gpu.stream()
        gpu.launch("sleep", 100_000_000, stream=stream)
        gpu.launch("fill", a, 4, 1, stream=stream)
        gpu.free(a)
        gpu.sync()
        print(gpu.status("cuMemFree_v2", a), gpu.status("cuMemFree_v2", gpu.alloc(32) + 16))
    """
    assert bench.python(program, guarded()).output == "1 1"


def test_a_stream_ordered_free_neither_blocks_nor_comes_early(bench):
    program = """
        gpu = Gpu(lookup=2)
        flag, kept = ctypes.c_uint32(), gpu.alloc(16)
        a = gpu.get("cuMemAllocAsync", 16, 0)
        gpu.launch("wait_for_flag", ctypes.addressof(flag))
        gpu.launch("fill", a, 4, 3)
        gpu.launch("copy", kept, a, 4)
        gpu.call("cuMemFreeAsync", a, 0)
        gpu.alloc(16)
        flag.value = 1
        print(gpu.read(kept), gpu.read(a))
        gpu.alloc(16)
        gpu.launch("fill", a, 4, 3)
        print(gpu.status("cuCtxSynchronize"))
    """
    assert bench.python(program, guarded()).output == f"[3] [{2**32 - 1}]\n700"


def test_a_free_during_a_capture_is_put_off(bench):
    program = """
        gpu = Gpu()
        a, b, stream = gpu.alloc(16), gpu.alloc(16), gpu.stream()
        gpu.begin_capture(stream, RELAXED)
        gpu.free(a)
        gpu.end_capture(stream)
        gpu.begin_capture(stream)
        assert gpu.status("cuStreamSynchronize", stream) == 900
        assert gpu.status("cuStreamEndCapture", stream, ctypes.byref(ctypes.c_uint64())) == 901
        gpu.free(b)
    """
    record = bench.python(program, guarded()).record
    assert [allocation.state for allocation in record.allocations] == ["unmapped"] * 2


def test_the_driver_describes_the_allocation_and_not_its_block(bench):
    program = """
        gpu = Gpu()
        a, size = gpu.alloc(100), ctypes.c_size_t()
        assert gpu.get("cuMemGetAddressRange_v2", ctypes.byref(size), a + 99) == a
        assert size.value == 100
        expected = {1: gpu.context, 9: 0, 11: a, 12: 100}
        assert {n: gpu.get("cuPointerGetAttribute", n, a + 4) for n in expected} == expected
        values = [ctypes.c_uint64() for _ in expected]
        pointers = (ctypes.c_void_p * 4)(*map(ctypes.addressof, values))
        gpu.call("cuPointerGetAttributes", 4, (ctypes.c_int * 4)(*expected), pointers, a)
        assert [value.value for value in values] == list(expected.values())
    """
    assert bench.python(program, guarded()).record.guarded_count == 1


def test_a_refused_ipc_handle_is_blamed_on_the_guard(bench):
    program = "gpu = Gpu(); print(gpu.status('cuIpcGetMemHandle', bytes(64), gpu.alloc(48)))"
    outcome = bench.python(program, guarded())
    assert (outcome.output, findings(outcome.record)) == ("1", [("unshareable", 48, 0)])
    outcome = bench.python(program, guarded(spared_sizes=(48,)))
    assert (outcome.output, outcome.record.findings) == ("0", ())


@pytest.mark.parametrize(("enabled", "status"), [(True, "0"), (False, "700")])
def test_peer_access_reaches_earlier_later_and_reused_memory(bench, enabled, status):
    program = f"""
        owner = Gpu(1)
        addresses = [owner.alloc(16)]
        owner.free(owner.alloc(16))
        user = Gpu(0)
        if {enabled}:
            user.call("cuCtxEnablePeerAccess", owner.context, 0)
        owner.use(1)
        addresses += [owner.alloc(16), owner.alloc(16)]
        user.use(0)
        for address in addresses[: 3 if {enabled} else 1]:
            user.launch("sleep", 20_000_000)
            user.launch("fill", address, 4, 1)
            user.free(address)
        print(user.status("cuCtxSynchronize"))
    """
    plan = guarded(unmapped=range(1), quarantine=0)
    assert bench.python(program, plan).output == status


@pytest.mark.parametrize("reset", ["cuDevicePrimaryCtxReset_v2", "mock_reset_unseen"])
def test_a_reset_gives_back_all_but_stream_ordered_memory(bench, reset):
    program = f"""
        gpu = Gpu()
        gpu.alloc(20)
        lasting = gpu.get("cuMemAllocAsync", 20, 0)
        gpu.call("{reset}", 0)
        gpu.use(0)
        gpu.free(gpu.alloc(20))
        gpu.launch("fill", lasting, 5, 1)
        gpu.sync()
        gpu.free(lasting)
        library.gpurepro_check_memory(1)
    """
    record = bench.python(program, guarded(unmapped=range(0))).record
    assert (record.guarded_count, record.mapped_bytes, record.findings) == (3, 0, ())


@pytest.mark.parametrize("numbers", [range(3), range(1, 2)])
def test_copies_between_gpus_work_without_peer_access(bench, numbers):
    program = """
        gpu = Gpu(0)
        near = gpu.alloc(4)
        gpu.use(1)
        far = gpu.alloc(4)
        gpu.use(0)
        back = gpu.alloc(4)
        gpu.launch("fill", near, 1, 9)
        gpu.call("cuMemcpyAsync", far, near, 4, 0)
        gpu.call("cuMemcpyDtoD_v2", back, far, 4)
        print(gpu.read(back))
    """
    assert bench.python(program, guarded(guarded=numbers)).output == "[9]"


@pytest.mark.parametrize("lookup", [0, 2])
def test_a_blocking_copy_between_gpus_waits_for_both(bench, lookup):
    program = f"""
        gpu = Gpu(1, lookup={lookup})
        far = gpu.alloc(4)
        gpu.launch("sleep", 100_000_000)
        gpu.launch("fill", far, 1, 9)
        gpu.use(0)
        near = gpu.alloc(4)
        gpu.call("cuMemcpy", near, far, 4)
        print(gpu.read(near))
    """
    assert bench.python(program, guarded()).output == "[9]"


def test_a_canary_that_cannot_be_read_is_counted(bench):
    program = "gpu = Gpu(); gpu.launch('fill', gpu.alloc(20), {}, 0)"
    records = [bench.python(program.format(words), guarded()).record for words in (5, 9)]
    assert [record.failed_check_count for record in records] == [0, 1]


def test_a_context_that_ends_unseen_costs_only_the_canaries_that_it_had(bench):
    program = "gpu = Gpu(); gpu.alloc({}); gpu.call('mock_reset_unseen', 0)"
    records = [bench.python(program.format(size), guarded()).record for size in (16, 20)]
    assert [record.failed_check_count for record in records] == [0, 1]


def test_canaries_that_were_read_at_exit_are_not_missed_when_the_driver_has_shut_down(bench):
    program = """
        import ctypes
        gpu, at_exit = Gpu(), getattr(ctypes.CDLL(None), "__cxa_atexit")
        at_exit(gpu.driver.cuDevicePrimaryCtxRelease_v2, None, None)
        at_exit(gpu.driver.mock_reset_unseen, None, None)
        gpu.launch("fill", gpu.alloc(20), 6, 0)
    """
    record = bench.python(program, guarded()).record
    assert ([each.kind for each in record.findings], record.failed_check_count) == (["overrun"], 0)


def test_a_long_run_reuses_its_slots_and_addresses(bench):
    program = """
        gpu = Gpu()
        for _ in range(4200):
            gpu.free(gpu.alloc(16))
    """
    plan = guarded(unmapped=range(9999), traced=range(0))
    record = bench.python(program, plan, MOCK_SMALL_PAGES="1").record
    assert (record.guarded_count, len(record.allocations), record.mapped_bytes) == (4200, 4097, 0)
