"""What is ordered and what is not. A delay kernel holds one stream back."""

import time

import cupy as cp
import cupyx
import numpy as np
from cuda.bindings import driver

from ._common import NOW, Kernels, MiB, code, image, in_thread, kernel, launch, ok, read, sync

rt = cp.cuda.runtime
Stream, Event = cp.cuda.Stream, cp.cuda.Event


def _seen(k, writer, reader, between=lambda: None):
    """What `reader` finds where the delayed `writer` stores 1."""
    k.store(k.a, 0)
    sync()
    with writer:
        k.delay()
        k.store(k.a, 1)
    between()
    with reader:
        k.copy(k.b, k.a)
    sync()
    return int(k.b[0])


def _waits_for(k, stream, call):
    with stream:
        k.delay()
    call()
    done = stream.done
    sync()
    return done


def one_stream_is_in_order_and_two_are_not():
    k, first, second = Kernels(), Stream(), Stream()
    return [_seen(k, first, first), _seen(k, first, second)]


def legacy_stream_and_blocking_streams():
    k, stream = Kernels(), Stream()
    return [_seen(k, stream, Stream.null), _seen(k, Stream.null, stream)]


def legacy_stream_and_non_blocking_streams():
    k, stream = Kernels(), Stream(non_blocking=True)
    return [_seen(k, stream, Stream.null), _seen(k, Stream.null, stream)]


def per_thread_default_stream():
    k, stream = Kernels(), Stream()
    return [_seen(k, Stream.ptds, Stream.null), _seen(k, Stream.ptds, stream), Stream.ptds.ptr]


def event_orders_two_streams():
    k, first, second = Kernels(), Stream(), Stream()
    return _seen(k, first, second, lambda: second.wait_event(first.record()))


def unrecorded_event_orders_nothing():
    k, first, second, event = Kernels(), Stream(), Stream(), Event()
    seen = _seen(k, first, second, lambda: (second.wait_event(event), event.record(first)))
    return [Event().done, code(Event().synchronize), seen]


def queries():
    k, stream = Kernels(), Stream()
    with stream:
        k.delay()
    event = stream.record()
    before = [stream.done, event.done, Stream.null.done, rt.eventQuery(event.ptr)]
    while not event.done:
        time.sleep(0.001)
    return [before, stream.done]


def elapsed_time():
    k, start, end, untimed = Kernels(), Event(), Event(), Event(disable_timing=True)
    elapsed = cp.cuda.get_elapsed_time
    answers = [code(elapsed, start, end)]
    start.record(), k.delay(), end.record(), untimed.record()
    answers.append(code(elapsed, start, end))
    sync()
    return [*answers, code(elapsed, start, untimed), 200 < elapsed(start, end) < 2000]


def legacy_copy_ignores_a_non_blocking_stream():
    k, answers = Kernels(), []
    for value, stream in enumerate([Stream(), Stream(non_blocking=True)], 1):
        with stream:
            k.delay()
            k.store(k.a, value)
        answers += [read(k.a.data.ptr), k.a.get()]
    return answers


def array_operations_follow_the_current_stream():
    k, first, second = Kernels(), Stream(non_blocking=True), Stream(non_blocking=True)
    cp.add(k.a, 1, out=k.b)
    sync()
    with first:
        k.delay()
        cp.add(k.a, 1, out=k.a)
    with second:
        early = k.a.get()
    with first:
        return [early, k.a.get()]


def upload_reads_pinned_memory_late():
    k, stream, answers = Kernels(), Stream(), []
    for host in (cupyx.zeros_pinned(1, "i4"), np.zeros(1, "i4")):
        with stream:
            k.delay()
            k.a.set(host, stream=stream)
            answers.append(stream.done)
            host[0] = 1
            answers.append(k.a.get())
    return answers


def asarray_of_host_memory():
    k, stream, answers = Kernels(), Stream(), []
    for host in (cupyx.zeros_pinned(1, "i4"), np.zeros(1, "i4")):
        with stream:
            warm = [cp.asarray(host), cp.asarray(host)]
            stream.synchronize()
            del warm
            k.delay()
            array = cp.asarray(host)
            answers.append(stream.done)
            host[0] = 1
            answers.append(array.get())
    return answers


def set_without_a_stream():
    k, host = Kernels(), np.ones(1, "i4")
    with Stream() as stream:
        inside = _waits_for(k, stream, lambda: k.a.set(host))
    return [inside, _waits_for(k, Stream.null, lambda: k.a.set(host))]


def download_to_pinned_memory_is_asynchronous():
    k, stream, answers = Kernels(), Stream(), []
    for host in (cupyx.zeros_pinned(1, "i4"), np.zeros(1, "i4")):
        with stream:
            k.delay()
            k.store(k.a, 4)
            k.a.get(out=host, blocking=False)
            answers += [host.copy(), sync(), host.copy()]
    return answers


def free_waits_for_the_device():
    k, stream = Kernels(), Stream(non_blocking=True)
    small, big, pinned = rt.malloc(8), rt.malloc(8 * MiB), rt.hostAlloc(8, 0)
    calls = [lambda: rt.free(small), lambda: rt.free(big), lambda: rt.freeHost(pinned)]
    return [_waits_for(k, stream, call) for call in [*calls, lambda: rt.malloc(8 * MiB)]]


def memset_and_device_copies_do_not_wait():
    k = Kernels()
    a, b = k.a.data.ptr, k.b.data.ptr
    calls = [lambda: rt.memset(a, 0, 4), lambda: rt.memcpy(a, b, 4, rt.memcpyDeviceToDevice)]
    return [_waits_for(k, Stream.null, call) for call in calls]


def loading_a_kernel_and_running_work():
    k, stream = Kernels(), Stream(non_blocking=True)
    return _waits_for(k, stream, lambda: kernel("int* p", "*p = 77;")((1,), (1,), (k.a,)))


def destroyed_stream_finishes_its_work():
    k, handle = Kernels(), rt.streamCreateWithFlags(1)
    with cp.cuda.ExternalStream(handle):
        k.delay()
        k.store(k.a, 6)
    rt.streamDestroy(handle)
    return [k.a.get(), sync(), k.a.get()]


def host_function_runs_in_order():
    k, stream, log = Kernels(), Stream(), []
    with stream:
        k.delay()
    stream.launch_host_func(log.append, "device")
    log.append("host")
    stream.synchronize()
    return log


def current_stream_is_per_thread():
    with Stream() as stream:
        other = in_thread(lambda: cp.cuda.get_current_stream().ptr)
        return [cp.cuda.get_current_stream() == stream, other, stream.is_non_blocking]


def kernel_waits_for_a_flag_from_another_stream():
    k = Kernels()
    body = "auto s = now(); while (!*flag && now() - s < 2000000000); *o = *flag;"
    wait = kernel("volatile int* flag, int* o", body, NOW)
    first, second = Stream(non_blocking=True), Stream(non_blocking=True)
    with first:
        wait((1,), (1,), (k.a, k.b))
    with second:
        k.store(k.a, 8)
    return [sync(), k.b]


def which_step_of_loading_waits():
    k, stream, cubin, made = Kernels(), Stream(non_blocking=True), image(), []
    steps = [
        lambda: made.append(ok(driver.cuModuleLoadData(cubin))),
        lambda: made.append(ok(driver.cuModuleGetFunction(made[0], b"k"))),
        lambda: launch(made[1], k.a.data.ptr, 1),
        lambda: driver.cuModuleUnload(made[0]),
    ]
    return [_waits_for(k, stream, step) for step in steps]


def large_pageable_upload_waits():
    k, stream, target = Kernels(), Stream(non_blocking=True), cp.zeros(64 * MiB, "u1")
    host = np.ones(64 * MiB, "u1")
    sizes = (64 << 10, 256 << 10, MiB, 4 * MiB, 64 * MiB)
    return [_waits_for(k, stream, lambda n=n: target[:n].set(host[:n], stream)) for n in sizes]


def blocking_upload_waits_for_the_legacy_stream():
    k, host = Kernels(), np.ones(1, "i4")
    upload = (k.a.data.ptr, host.ctypes.data, 4, rt.memcpyHostToDevice)
    started = time.monotonic()
    k.delay()
    rt.memcpy(*upload)
    return time.monotonic() - started > 0.15
