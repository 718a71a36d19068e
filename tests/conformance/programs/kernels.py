"""Control flow, memory spaces, cooperation between threads and the passing of arguments."""

import ctypes
import os
import tempfile

import cupy as cp
import numpy as np

from ._common import code, digest, kernel, sync


def _run(body, grid=1, block=64, size=None, before="", shared=0, dtype="i4", ctype="int"):
    out = cp.zeros(size or grid * block, dtype)
    kernel(f"{ctype}* o", body, before)((grid,), (block,), (out,), shared_mem=shared)
    return out


def thread_indices_in_three_dimensions():
    body = """int b = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
        int n = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + t;
        o[b * 60 + n] = b * 10000 + threadIdx.z * 100 + threadIdx.y * 10 + t + warpSize;"""
    out = cp.zeros(24 * 60, "i4")
    kernel("int* o", body)((2, 3, 4), (5, 4, 3), (out,))
    return digest(out)


def divergent_loops():
    body = """int n = i + 1, steps = 0;
        while (n != 1) { n = n % 2 ? 3 * n + 1 : n / 2; if (++steps > 100) break; }
        if (i % 5 == 0) return; o[i] = steps;"""
    return digest(_run(body, 3, 100))


def switch_statement():
    cases = "".join(f"case {n}: o[i] = o[(i + 64) % 128] + {n * n} + t; break;" for n in range(12))
    return digest(_run(f"switch (t % 14) {{ {cases} default: o[i] = -1; }}", size=128))


def local_array():
    body = """int a[20]; for (int j = 0; j < 20; j++) a[j] = (i * 7 + j * 13) % 31;
        for (int j = 1; j < 20; j++) for (int m = j; m && a[m - 1] > a[m]; m--)
            { int s = a[m]; a[m] = a[m - 1]; a[m - 1] = s; }
        o[i] = a[t % 20];"""
    return digest(_run(body, 2))


def device_functions():
    before = """struct P { int a; double b; char c; };
        __device__ __noinline__ P make(int a, int* p) { *p += a;
        return {a, a * .5, (char)(a * 9)}; }
        __device__ int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }"""
    body = """__shared__ int s[64]; s[t] = 1; int mine = 2;
        P p = make(t, t % 3 == 0 ? &mine : t % 3 == 1 ? s + t : o + i);
        o[i] += p.a + p.b + p.c + mine + s[t] + fib(t % 9);"""
    return _run(body, before=before)


def function_pointers():
    before = """__device__ int f(int x) { return x + 1; } __device__ int g(int x) { return x * 3; }
        __device__ int (*table[2])(int) = {f, g};"""
    return _run("o[i] = table[t & 1](t);", block=8, before=before)


def shared_memory_reduction():
    body = """__shared__ int s[128]; s[t] = i * i; __syncthreads();
        for (int n = 64; n; n /= 2) { if (t < n) s[t] += s[t + n]; __syncthreads(); }
        if (!t) o[blockIdx.x] = s[0];"""
    return _run(body, 5, 128, size=5)


def dynamic_shared_memory():
    body = """extern __shared__ int d[]; __shared__ char s[3]; if (t < 3) s[t] = t; d[t] = i;
        __syncthreads(); o[i] = d[63 - t] + s[t % 3];"""
    return digest(_run(body, 3, shared=256))


def barrier_after_early_exit():
    body = """__shared__ int s[64]; if (t >= 40) return; s[t] = t; __syncthreads();
        o[i] = s[39 - t];"""
    return _run(body)


def barrier_reductions():
    body = """o[i] = __syncthreads_count(i % 3 == 0) * 100 + !!__syncthreads_and(i < 70) * 10
        + !!__syncthreads_or(i == 70);"""
    return _run(body, 2)[::32]


def warp_shuffles():
    body = """int v = i * i; o[i] = __shfl_down_sync(~0u, v, 3);
        o[64 + i] = __shfl_up_sync(~0u, v, 2, 8);
        o[128 + i] = __shfl_xor_sync(~0u, v, 5); o[192 + i] = __shfl_sync(~0u, v, t * 3, 16);
        double d = i; for (int n = 16; n; n /= 2) d += __shfl_xor_sync(~0u, d, n);
        o[256 + i] = d;"""
    return [digest(row) for row in _run(body, size=320).reshape(5, 64)]


def warp_votes():
    body = """unsigned m = __ballot_sync(~0u, t % 3 == 0); o[i] = m;
        o[64 + i] = __any_sync(~0u, t == 40);
        o[128 + i] = __all_sync(~0u, t < 40); if (t % 3 == 0) o[192 + i] = __reduce_add_sync(m, t);
        __syncwarp(); o[256 + i] = __match_any_sync(~0u, t / 5);"""
    return [digest(row) for row in _run(body, size=320).reshape(5, 64)]


def integer_atomics():
    body = """atomicAdd(o, i); atomicMax(o + 1, i * 7 % 101); atomicMin(o + 2, 50 - i);
        atomicSub(o + 3, 2);
        atomicOr(o + 4, 1 << i % 20); atomicXor(o + 5, i * 31); atomicInc((unsigned*)o + 6, 16);
        atomicDec((unsigned*)o + 7, 16); atomicAdd(o + 8, atomicAdd(o + 9, 1));
        if (atomicCAS(o + 10, 0, 1) == 0) atomicAdd(o + 11, 1); atomicExch(o + 12, 9);
        __shared__ int s; if (!t) s = 0; __syncthreads(); atomicAdd(&s, 1); __syncthreads();
        if (!t) atomicAdd(o + 13, s); atomicAdd(o + 14 + i % 3, 1);"""
    return _run(body, 4, 96, size=17)


def float_atomics():
    body = "atomicAdd(o + i % 4, i * 0.25f);"
    kinds = (("f4", "float"), ("f8", "double"))
    return [_run(body, 4, size=4, dtype=dtype, ctype=ctype) for dtype, ctype in kinds]


def spin_lock():
    body = """while (atomicCAS(o, 0, 1)); __threadfence(); ((volatile int*)o)[1] += 1;
        __threadfence(); atomicExch(o, 0);"""
    return _run(body, 2, 40, size=2)


def late_warp_without_a_barrier():
    body = """__shared__ volatile int s[64]; s[t] = 0; __syncthreads();
        if (t >= 32) { unsigned long long c = clock64(); while (clock64() - c < 2000000); }
        s[t] = 1; BARRIER; o[i] = s[63 - t];"""
    return [int(_run(body.replace("BARRIER", b)).sum()) for b in ("", "__syncthreads()")]


def vector_loads():
    body = """float4 v = __ldg(x + i); o[i] = make_float4(v.w, v.z, v.y + 1, v.x);
        uchar4 c = b[i]; b[i] = make_uchar4(c.y, c.x, c.w + 200, c.z);"""
    x, out, raw = cp.arange(64, dtype="f4"), cp.zeros(64, "f4"), cp.arange(64, dtype="u1")
    kernel("const float4* x, float4* o, uchar4* b", body)((1,), (16,), (x, out, raw))
    return [digest(out), digest(raw)]


def scalar_arguments():
    parameters = "double* o, char a, short b, float c, double d, bool e, long long f, float2 g"
    body = "o[0] = a; o[1] = b; o[2] = c; o[3] = d; o[4] = e; o[5] = f; o[6] = g.y;"
    out = cp.zeros(7)
    values = (np.int8(-3), np.int16(-300), np.float32(1.5), 2.25, True, 1 << 40, np.complex64(2j))
    kernel(parameters, body)((1,), (1,), (out, *values))
    return out


def arguments_of_the_wrong_type_are_reinterpreted():
    out = cp.zeros(3)
    k = kernel("double* o, float a, int b, int c", "o[0] = a; o[1] = b; o[2] = c;")
    k((1,), (1,), (out, 2.0, (1 << 32) + 5, np.float32(1)))
    refused = [code(k, (1,), (1,), (out, bad, 1, 1)) for bad in ("text", [1], np.zeros(3))]
    return [out, refused]


def struct_argument():
    layout = np.dtype([("a", "i1"), ("b", "f8"), ("c", "i4", 3)], align=True)
    value, out = np.array([(1, 2.5, (3, 4, 5))], layout), cp.zeros(3)
    before = "struct S { char a; double b; int c[3]; };"
    kernel("S s, double* o", "o[t] = s.a + s.b + s.c[t];", before)((1,), (3,), (value, out))
    return out


def module_variables():
    source = """__constant__ float scale[3] = {1.5f, 2, -3}; __device__ int calls = 5;
        extern "C" __global__ void k(float* o) { o[threadIdx.x] = scale[threadIdx.x] * 2;
            atomicAdd(&calls, 1); }"""
    module, out = cp.RawModule(code=source), cp.zeros(3, "f4")
    module.get_function("k")((1,), (3,), (out,))
    first = out.get()
    cp.ndarray(3, "f4", module.get_global("scale"))[...] = cp.arange(3)
    module.get_function("k")((1,), (3,), (out,))
    calls = cp.ndarray(1, "i4", module.get_global("calls"))
    return [first, out, calls, code(module.get_function, "no"), code(module.get_global, "no")]


def templates():
    source = "template <class T, int N> __global__ void k(T* o) { o[threadIdx.x] = T(7) / N; }"
    names = ["k<float, 2>", "k<int, 3>"]
    module = cp.RawModule(code=source, options=("-std=c++17",), name_expressions=names)
    outs = [cp.zeros(2, "f4"), cp.zeros(2, "i4")]
    for name, out in zip(names, outs, strict=True):
        module.get_function(name)((1,), (2,), (out,))
    return outs


def printf_output():
    k = kernel(
        "", r'printf("%d %5.2f %s %llu %#x %c%%\n", -t - 1, 2.5f, "hi", 1ull << 40, 255, 65);'
    )
    with tempfile.TemporaryFile() as file:
        os.dup2(file.fileno(), 1)
        k((1,), (1,), ())
        sync()
        ctypes.CDLL(None).fflush(None)
        file.seek(0)
        return file.read().decode()


def device_malloc():
    body = "int* p = (int*)malloc(64); p[3] = t; o[i] = ((volatile int*)p)[3]; free(p);"
    too_big = _run("o[0] = malloc(64 << 20) == 0;", block=1)
    return [_run(body, block=8), too_big]


def elementwise_kernel():
    add = cp.ElementwiseKernel("T x, T y, float32 s", "T z", "z = (x + y) * s + i", "add")
    flip = cp.ElementwiseKernel("raw T x", "T z", "z = x[_ind.size() - 1 - i]", "flip")
    x = cp.arange(6, dtype="f4").reshape(2, 3)
    return [add(x, x[0], 2), add(x.T, 1, 0.5), flip(x, cp.empty(6, "f4"))]


def function_attributes():
    k = kernel("int* o", "__shared__ int s[100]; s[t] = i; __syncthreads(); o[i] = s[99 - t];")
    return k.attributes


def compile_error():
    try:
        kernel("", "nonsense;")
    except cp.cuda.compiler.CompileException as error:
        return [type(error).__module__, "nonsense" in str(error)]


def tiled_matrix_product():
    body = """__shared__ float a[8][9], b[8][9]; int y = threadIdx.y; float sum = 0;
        int row = blockIdx.y * 8 + y;
        for (int s = 0; s < n; s += 8) {
            a[y][t] = row < n && s + t < n ? x[row * n + s + t] : 0;
            b[y][t] = i < n && s + y < n ? x[(s + y) * n + i] : 0; __syncthreads();
            for (int j = 0; j < 8; j++) sum += a[y][j] * b[j][t];
            __syncthreads(); }
        if (row < n && i < n) o[row * n + i] = sum;"""
    x, out = cp.asarray(np.arange(400, dtype="f4") / 7), cp.zeros(400, "f4")
    kernel("const float* __restrict__ x, int n, float* o", body)((3, 3), (8, 8), (x, 20, out))
    return digest(out)


def mandelbrot_and_a_random_generator():
    body = """float x = 0, y = 0, cx = i % 32 / 12.f - 2, cy = i / 32 / 8.f - 1; int n = 0;
        while (x * x + y * y < 4 && n < 60) { float z = x * x - y * y + cx; y = 2 * x * y + cy;
            x = z; n++; }
        unsigned long long s = i + 1; for (int j = 0; j < n; j++) { s ^= s << 13; s ^= s >> 7; }
        o[i] = n + s % 1000003 * 100;"""
    return digest(_run(body, 4, 128))


def classes_and_bit_fields():
    before = """struct Bits { int a : 5; unsigned b : 9; int c : 18; };
        struct Shape { __device__ virtual int area() = 0; };
        struct Box : Shape { int w; __device__ Box(int w) : w(w) {}
            __device__ int area() { return w * w; } };
        __device__ __noinline__ int area(Shape* s) { return s->area(); }"""
    body = """Bits b = {t - 9, (unsigned)t * 77, -t}; memcpy(o + 64 + i, &b, 4); Box box(t);
        auto twice = [&](int v) { return 2 * v + b.a; }; o[i] = twice(area(&box)) + b.c;"""
    return digest(_run(body, size=128, before=before))


def subnormals_are_flushed():
    x = cp.asarray(np.array([1e-40, 1e-30], "f4"))
    kernel("float* x", "x[i] = x[i] * (i ? 1e-10f : 1e10f);")((1,), (2,), (x,))
    return x


def reduction_kernel():
    norm = cp.ReductionKernel("T x", "T y", "x * x", "a + b", "y = sqrt(a)", "0", "l2")
    x = cp.arange(30, dtype="f4").reshape(2, 3, 5)
    return [norm(x), norm(x, axis=1), norm(x, axis=(0, 2), keepdims=True)]


def integers_of_128_bits():
    body = "__int128 a = (__int128)(t - 9) << 70; o[i] = (a / (t + 3) - a * 77 % 1000003) >> 50;"
    out = cp.zeros(64, "i8")
    kernel("long long* o", body, options=("--device-int128",))((1,), (64,), (out,))
    return digest(out)


def fast_maths_and_debug_builds():
    outs = cp.zeros((2, 8), "i4")
    for out, option in zip(outs, ("--use_fast_math", "-G"), strict=True):
        body = "__shared__ int s[8]; s[t] = 99.5f / (t + 1); __syncthreads(); o[i] = s[7 - t];"
        kernel("int* o", body, options=(option,))((1,), (8,), (out,))
    return outs
