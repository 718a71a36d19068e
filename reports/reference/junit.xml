<?xml version='1.0' encoding='utf-8'?>
<testsuites>
  <testsuite name="gpurepro" tests="408" failures="0" errors="0" skipped="24" time="1540.645">
    <testcase classname="cases.binaries.test_cache_ignores_header" name="test_cache_ignores_header[faulty-g01-t01-p01-CUPY_CACHE_IN_MEMORY.0]" time="1.531">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: wrong result: version 1 ran in place of version 2
first in rank 0, process 0, repro/binaries/cache_ignores_header.py:42: assert ran == version, f"version {ran} ran in place of version {version}"
    cases/binaries/test_cache_ignores_header.py:15 in test_cache_ignores_header
        cache_ignores_header.run(fixed)
    repro/binaries/cache_ignores_header.py:42 in run
        assert ran == version, f"version {ran} ran in place of version {version}"
    AssertionError: version 1 ran in place of version 2
    assert 1 == 2
rerun: gpurepro run 'cases/binaries/test_cache_ignores_header.py::test_cache_ignores_header[faulty-g01-t01-p01-CUPY_CACHE_IN_MEMORY.0]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.binaries.test_cache_ignores_header" name="test_cache_ignores_header[fixed-g01-t01-p01-CUPY_CACHE_IN_MEMORY.0]" time="1.828">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.binaries.test_cache_ignores_header" name="test_cache_ignores_header[faulty-g01-t01-p01-CUPY_CACHE_IN_MEMORY.1]" time="1.810">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.binaries.test_cache_ignores_header" name="test_cache_ignores_header[fixed-g01-t01-p01-CUPY_CACHE_IN_MEMORY.1]" time="1.671">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.binaries.test_dropped_launch_error" name="test_dropped_launch_error[faulty-g01-t01-p01-CUDA_FORCE_PTX_JIT.0-CUPY_ACCELERATORS.unset]" time="1.490">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.binaries.test_dropped_launch_error" name="test_dropped_launch_error[fixed-g01-t01-p01-CUDA_FORCE_PTX_JIT.0-CUPY_ACCELERATORS.unset]" time="1.777">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.binaries.test_dropped_launch_error" name="test_dropped_launch_error[faulty-g01-t01-p01-CUDA_FORCE_PTX_JIT.1-CUPY_ACCELERATORS.unset]" time="1.376">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: wrong result: the sum is 0.0, not 499500.0
first in rank 0, process 0, repro/binaries/dropped_launch_error.py:31: assert total == values.sum(), f"the sum is {total}, not {values.sum()}"
    cases/binaries/test_dropped_launch_error.py:15 in test_dropped_launch_error
        dropped_launch_error.run(fixed)
    repro/binaries/dropped_launch_error.py:31 in run
        assert total == values.sum(), f"the sum is {total}, not {values.sum()}"
    AssertionError: the sum is 0.0, not 499500.0
    assert array(0.) == array([  0.,   1.,   2.,   3.,   4.,   5.,   6.,   7.,   8...90., 991., 992., 993., 994., 995., 996., 997., 998., 999.]).sum()
rerun: gpurepro run 'cases/binaries/test_dropped_launch_error.py::test_dropped_launch_error[faulty-g01-t01-p01-CUDA_FORCE_PTX_JIT.1-CUPY_ACCELERATORS.unset]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.binaries.test_dropped_launch_error" name="test_dropped_launch_error[fixed-g01-t01-p01-CUDA_FORCE_PTX_JIT.1-CUPY_ACCELERATORS.unset]" time="1.885">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[faulty-g01-t01-p01-image.other_cubin-api.load-CUDA_DISABLE_PTX_JIT.0-CUDA_CACHE_DISABLE.1]" time="0.935">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorNoKernelImageForDevice (209) from cuModuleLoadData
first in rank 0, process 0, repro/binaries/missing_binary.py:68: module = call(driver.cuModuleLoadData, image)
    cases/binaries/test_missing_binary.py:22 in test_missing_binary
        missing_binary.run(fixed, rank.cell.params["image"], link=rank.cell.params["api"] == "link")
    repro/binaries/missing_binary.py:68 in run
        module = call(driver.cuModuleLoadData, image)
    StatusError: cuModuleLoadData returned CUDA_ERROR_NO_BINARY_FOR_GPU
rerun: gpurepro run 'cases/binaries/test_missing_binary.py::test_missing_binary[faulty-g01-t01-p01-image.other_cubin-api.load-CUDA_DISABLE_PTX_JIT.0-CUDA_CACHE_DISABLE.1]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[fixed-g01-t01-p01-image.other_cubin-api.load-CUDA_DISABLE_PTX_JIT.0-CUDA_CACHE_DISABLE.1]" time="0.809">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[faulty-g01-t01-p01-image.other_cubin-api.load-CUDA_DISABLE_PTX_JIT.1-CUDA_CACHE_DISABLE.1]" time="0.501">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorNoKernelImageForDevice (209) from cuModuleLoadData
first in rank 0, process 0, repro/binaries/missing_binary.py:68: module = call(driver.cuModuleLoadData, image)
    cases/binaries/test_missing_binary.py:22 in test_missing_binary
        missing_binary.run(fixed, rank.cell.params["image"], link=rank.cell.params["api"] == "link")
    repro/binaries/missing_binary.py:68 in run
        module = call(driver.cuModuleLoadData, image)
    StatusError: cuModuleLoadData returned CUDA_ERROR_NO_BINARY_FOR_GPU
rerun: gpurepro run 'cases/binaries/test_missing_binary.py::test_missing_binary[faulty-g01-t01-p01-image.other_cubin-api.load-CUDA_DISABLE_PTX_JIT.1-CUDA_CACHE_DISABLE.1]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[fixed-g01-t01-p01-image.other_cubin-api.load-CUDA_DISABLE_PTX_JIT.1-CUDA_CACHE_DISABLE.1]" time="0.724">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[faulty-g01-t01-p01-image.other_cubin-api.link-CUDA_DISABLE_PTX_JIT.0-CUDA_CACHE_DISABLE.1]" time="0.537">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorNoKernelImageForDevice (209) from cuLinkAddData
first in rank 0, process 0, repro/binaries/missing_binary.py:66: call(driver.cuLinkAddData, linker, form, image, len(image), b"answer", 0, [], [])
    cases/binaries/test_missing_binary.py:22 in test_missing_binary
        missing_binary.run(fixed, rank.cell.params["image"], link=rank.cell.params["api"] == "link")
    repro/binaries/missing_binary.py:66 in run
        call(driver.cuLinkAddData, linker, form, image, len(image), b"answer", 0, [], [])
    StatusError: cuLinkAddData returned CUDA_ERROR_NO_BINARY_FOR_GPU
rerun: gpurepro run 'cases/binaries/test_missing_binary.py::test_missing_binary[faulty-g01-t01-p01-image.other_cubin-api.link-CUDA_DISABLE_PTX_JIT.0-CUDA_CACHE_DISABLE.1]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[fixed-g01-t01-p01-image.other_cubin-api.link-CUDA_DISABLE_PTX_JIT.0-CUDA_CACHE_DISABLE.1]" time="0.667">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[faulty-g01-t01-p01-image.other_cubin-api.link-CUDA_DISABLE_PTX_JIT.1-CUDA_CACHE_DISABLE.1]" time="0.621">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorNoKernelImageForDevice (209) from cuLinkAddData
first in rank 0, process 0, repro/binaries/missing_binary.py:66: call(driver.cuLinkAddData, linker, form, image, len(image), b"answer", 0, [], [])
    cases/binaries/test_missing_binary.py:22 in test_missing_binary
        missing_binary.run(fixed, rank.cell.params["image"], link=rank.cell.params["api"] == "link")
    repro/binaries/missing_binary.py:66 in run
        call(driver.cuLinkAddData, linker, form, image, len(image), b"answer", 0, [], [])
    StatusError: cuLinkAddData returned CUDA_ERROR_NO_BINARY_FOR_GPU
rerun: gpurepro run 'cases/binaries/test_missing_binary.py::test_missing_binary[faulty-g01-t01-p01-image.other_cubin-api.link-CUDA_DISABLE_PTX_JIT.1-CUDA_CACHE_DISABLE.1]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[fixed-g01-t01-p01-image.other_cubin-api.link-CUDA_DISABLE_PTX_JIT.1-CUDA_CACHE_DISABLE.1]" time="0.679">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[faulty-g01-t01-p01-image.newer_ptx-api.load-CUDA_DISABLE_PTX_JIT.0-CUDA_CACHE_DISABLE.1]" time="0.575">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorUnsupportedPtxVersion (222) from cuModuleLoadData
first in rank 0, process 0, repro/binaries/missing_binary.py:68: module = call(driver.cuModuleLoadData, image)
    cases/binaries/test_missing_binary.py:22 in test_missing_binary
        missing_binary.run(fixed, rank.cell.params["image"], link=rank.cell.params["api"] == "link")
    repro/binaries/missing_binary.py:68 in run
        module = call(driver.cuModuleLoadData, image)
    StatusError: cuModuleLoadData returned CUDA_ERROR_UNSUPPORTED_PTX_VERSION
rerun: gpurepro run 'cases/binaries/test_missing_binary.py::test_missing_binary[faulty-g01-t01-p01-image.newer_ptx-api.load-CUDA_DISABLE_PTX_JIT.0-CUDA_CACHE_DISABLE.1]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[fixed-g01-t01-p01-image.newer_ptx-api.load-CUDA_DISABLE_PTX_JIT.0-CUDA_CACHE_DISABLE.1]" time="0.746">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[faulty-g01-t01-p01-image.newer_ptx-api.load-CUDA_DISABLE_PTX_JIT.1-CUDA_CACHE_DISABLE.1]" time="0.545">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorJitCompilationDisabled (223) from cuModuleLoadData
first in rank 0, process 0, repro/binaries/missing_binary.py:68: module = call(driver.cuModuleLoadData, image)
    cases/binaries/test_missing_binary.py:22 in test_missing_binary
        missing_binary.run(fixed, rank.cell.params["image"], link=rank.cell.params["api"] == "link")
    repro/binaries/missing_binary.py:68 in run
        module = call(driver.cuModuleLoadData, image)
    StatusError: cuModuleLoadData returned CUDA_ERROR_JIT_COMPILATION_DISABLED
rerun: gpurepro run 'cases/binaries/test_missing_binary.py::test_missing_binary[faulty-g01-t01-p01-image.newer_ptx-api.load-CUDA_DISABLE_PTX_JIT.1-CUDA_CACHE_DISABLE.1]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[fixed-g01-t01-p01-image.newer_ptx-api.load-CUDA_DISABLE_PTX_JIT.1-CUDA_CACHE_DISABLE.1]" time="0.640">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[faulty-g01-t01-p01-image.newer_ptx-api.link-CUDA_DISABLE_PTX_JIT.0-CUDA_CACHE_DISABLE.1]" time="1.156">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorUnsupportedPtxVersion (222) from cuLinkAddData
first in rank 0, process 0, repro/binaries/missing_binary.py:66: call(driver.cuLinkAddData, linker, form, image, len(image), b"answer", 0, [], [])
    cases/binaries/test_missing_binary.py:22 in test_missing_binary
        missing_binary.run(fixed, rank.cell.params["image"], link=rank.cell.params["api"] == "link")
    repro/binaries/missing_binary.py:66 in run
        call(driver.cuLinkAddData, linker, form, image, len(image), b"answer", 0, [], [])
    StatusError: cuLinkAddData returned CUDA_ERROR_UNSUPPORTED_PTX_VERSION
rerun: gpurepro run 'cases/binaries/test_missing_binary.py::test_missing_binary[faulty-g01-t01-p01-image.newer_ptx-api.link-CUDA_DISABLE_PTX_JIT.0-CUDA_CACHE_DISABLE.1]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[fixed-g01-t01-p01-image.newer_ptx-api.link-CUDA_DISABLE_PTX_JIT.0-CUDA_CACHE_DISABLE.1]" time="1.238">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[faulty-g01-t01-p01-image.newer_ptx-api.link-CUDA_DISABLE_PTX_JIT.1-CUDA_CACHE_DISABLE.1]" time="1.219">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorJitCompilationDisabled (223) from cuLinkAddData
first in rank 0, process 0, repro/binaries/missing_binary.py:66: call(driver.cuLinkAddData, linker, form, image, len(image), b"answer", 0, [], [])
    cases/binaries/test_missing_binary.py:22 in test_missing_binary
        missing_binary.run(fixed, rank.cell.params["image"], link=rank.cell.params["api"] == "link")
    repro/binaries/missing_binary.py:66 in run
        call(driver.cuLinkAddData, linker, form, image, len(image), b"answer", 0, [], [])
    StatusError: cuLinkAddData returned CUDA_ERROR_JIT_COMPILATION_DISABLED
rerun: gpurepro run 'cases/binaries/test_missing_binary.py::test_missing_binary[faulty-g01-t01-p01-image.newer_ptx-api.link-CUDA_DISABLE_PTX_JIT.1-CUDA_CACHE_DISABLE.1]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[fixed-g01-t01-p01-image.newer_ptx-api.link-CUDA_DISABLE_PTX_JIT.1-CUDA_CACHE_DISABLE.1]" time="0.940">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[faulty-g01-t01-p01-image.ptx-api.load-CUDA_DISABLE_PTX_JIT.0-CUDA_CACHE_DISABLE.1]" time="0.877">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[fixed-g01-t01-p01-image.ptx-api.load-CUDA_DISABLE_PTX_JIT.0-CUDA_CACHE_DISABLE.1]" time="0.825">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[faulty-g01-t01-p01-image.ptx-api.load-CUDA_DISABLE_PTX_JIT.1-CUDA_CACHE_DISABLE.1]" time="0.628">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorJitCompilationDisabled (223) from cuModuleLoadData
first in rank 0, process 0, repro/binaries/missing_binary.py:68: module = call(driver.cuModuleLoadData, image)
    cases/binaries/test_missing_binary.py:22 in test_missing_binary
        missing_binary.run(fixed, rank.cell.params["image"], link=rank.cell.params["api"] == "link")
    repro/binaries/missing_binary.py:68 in run
        module = call(driver.cuModuleLoadData, image)
    StatusError: cuModuleLoadData returned CUDA_ERROR_JIT_COMPILATION_DISABLED
rerun: gpurepro run 'cases/binaries/test_missing_binary.py::test_missing_binary[faulty-g01-t01-p01-image.ptx-api.load-CUDA_DISABLE_PTX_JIT.1-CUDA_CACHE_DISABLE.1]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[fixed-g01-t01-p01-image.ptx-api.load-CUDA_DISABLE_PTX_JIT.1-CUDA_CACHE_DISABLE.1]" time="0.797">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[faulty-g01-t01-p01-image.ptx-api.link-CUDA_DISABLE_PTX_JIT.0-CUDA_CACHE_DISABLE.1]" time="0.828">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[fixed-g01-t01-p01-image.ptx-api.link-CUDA_DISABLE_PTX_JIT.0-CUDA_CACHE_DISABLE.1]" time="0.886">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[faulty-g01-t01-p01-image.ptx-api.link-CUDA_DISABLE_PTX_JIT.1-CUDA_CACHE_DISABLE.1]" time="0.848">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorJitCompilationDisabled (223) from cuLinkAddData
first in rank 0, process 0, repro/binaries/missing_binary.py:66: call(driver.cuLinkAddData, linker, form, image, len(image), b"answer", 0, [], [])
    cases/binaries/test_missing_binary.py:22 in test_missing_binary
        missing_binary.run(fixed, rank.cell.params["image"], link=rank.cell.params["api"] == "link")
    repro/binaries/missing_binary.py:66 in run
        call(driver.cuLinkAddData, linker, form, image, len(image), b"answer", 0, [], [])
    StatusError: cuLinkAddData returned CUDA_ERROR_JIT_COMPILATION_DISABLED
rerun: gpurepro run 'cases/binaries/test_missing_binary.py::test_missing_binary[faulty-g01-t01-p01-image.ptx-api.link-CUDA_DISABLE_PTX_JIT.1-CUDA_CACHE_DISABLE.1]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[fixed-g01-t01-p01-image.ptx-api.link-CUDA_DISABLE_PTX_JIT.1-CUDA_CACHE_DISABLE.1]" time="1.108">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.compilers.test_argument_of_one_is_constant" name="test_argument_of_one_is_constant[faulty-g01-t01-p01-stride.2]" time="3.917">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.compilers.test_argument_of_one_is_constant" name="test_argument_of_one_is_constant[fixed-g01-t01-p01-stride.2]" time="3.935">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.compilers.test_argument_of_one_is_constant" name="test_argument_of_one_is_constant[faulty-g01-t01-p01-stride.1]" time="2.952">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: CompilationError: at 3:55:
first in rank 0, process 0, repro/compilers/argument_of_one_is_constant.py:27: kernel[(1,)](values, out, stride, SIZE)
    cases/compilers/test_argument_of_one_is_constant.py:17 in test_argument_of_one_is_constant
        argument_of_one_is_constant.run(fixed, rank.cell.params["stride"])
    repro/compilers/argument_of_one_is_constant.py:27 in run
        kernel[(1,)](values, out, stride, SIZE)
    triton/runtime/jit.py:370 in &lt;lambda&gt;
        return lambda *args, **kwargs: self.run(grid=grid, warmup=False, *args, **kwargs)
    triton/runtime/jit.py:720 in run
        kernel = self._do_compile(key, signature, device, constexprs, options, attrs, warmup)
    triton/runtime/jit.py:849 in _do_compile
        kernel = self.compile(src, target=target, options=options.__dict__)
    triton/compiler/compiler.py:304 in compile
        module = src.make_ir(target, options, codegen_fns, module_map, context)
    triton/compiler/compiler.py:80 in make_ir
        return ast_to_ttir(self.fn, self, context=context, options=options, codegen_fns=codegen_fns,
    CompilationError: at 3:55:
    def gather(values: tl.tensor, out: tl.tensor, stride: tl.tensor, SIZE: tl.constexpr) -&gt; None:
        offsets = tl.arange(0, SIZE)
        tl.store(out + offsets, tl.load(values + offsets * stride.to(tl.int64)))
                                                           ^
    AttributeError("'int' object has no attribute 'to'")
rerun: gpurepro run 'cases/compilers/test_argument_of_one_is_constant.py::test_argument_of_one_is_constant[faulty-g01-t01-p01-stride.1]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.compilers.test_argument_of_one_is_constant" name="test_argument_of_one_is_constant[fixed-g01-t01-p01-stride.1]" time="2.590">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.compilers.test_autotune_repeats_side_effects" name="test_autotune_repeats_side_effects[faulty-g01-t01-p01-configs.1]" time="4.003">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.compilers.test_autotune_repeats_side_effects" name="test_autotune_repeats_side_effects[fixed-g01-t01-p01-configs.1]" time="3.843">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.compilers.test_autotune_repeats_side_effects" name="test_autotune_repeats_side_effects[faulty-g01-t01-p01-configs.2]" time="3.058">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: wrong result: the sum includes the timing runs
first in rank 0, process 0, repro/compilers/autotune_repeats_side_effects.py:29: assert total.item() == SIZE, "the sum includes the timing runs"
    cases/compilers/test_autotune_repeats_side_effects.py:12 in test_autotune_repeats_side_effects
        autotune_repeats_side_effects.run(fixed, [64, 128][: rank.cell.params["configs"]])
    repro/compilers/autotune_repeats_side_effects.py:29 in run
        assert total.item() == SIZE, "the sum includes the timing runs"
    AssertionError: the sum includes the timing runs
    assert tensor([997888.], device='cuda:0').item() == 256
rerun: gpurepro run 'cases/compilers/test_autotune_repeats_side_effects.py::test_autotune_repeats_side_effects[faulty-g01-t01-p01-configs.2]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.compilers.test_autotune_repeats_side_effects" name="test_autotune_repeats_side_effects[fixed-g01-t01-p01-configs.2]" time="2.963">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.compilers.test_autotuner_clones_none" name="test_autotuner_clones_none[faulty-g01-t01-p01-cache.True]" time="2.229">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.compilers.test_autotuner_clones_none" name="test_autotuner_clones_none[fixed-g01-t01-p01-cache.True]" time="2.941">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.compilers.test_autotuner_clones_none" name="test_autotuner_clones_none[faulty-g01-t01-p01-cache.False]" time="1.102">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: AttributeError: 'NoneType' object has no attribute 'clone'
first in rank 0, process 0, repro/compilers/autotuner_clones_none.py:31: triton.autotune(configs, key=[], restore_value=restored)(step)[(1,)](out, cache)
    cases/compilers/test_autotuner_clones_none.py:13 in test_autotuner_clones_none
        autotuner_clones_none.run(fixed, rank.cell.params["cache"])
    repro/compilers/autotuner_clones_none.py:31 in run
        triton.autotune(configs, key=[], restore_value=restored)(step)[(1,)](out, cache)
    triton/runtime/jit.py:370 in &lt;lambda&gt;
        return lambda *args, **kwargs: self.run(grid=grid, warmup=False, *args, **kwargs)
    triton/runtime/autotuner.py:240 in run
        benchmark()
    triton/runtime/autotuner.py:229 in benchmark
        timings = {config: self._bench(*args, config=config, **kwargs) for config in pruned_configs}
    triton/runtime/autotuner.py:164 in _bench
        return self.do_bench(kernel_call, quantiles=(0.5, 0.2, 0.8))
    triton/testing.py:149 in do_bench
        fn()
    triton/runtime/autotuner.py:148 in kernel_call
        self.pre_hook(full_nargs)
    triton/runtime/autotuner.py:63 in _pre_hook
        self.restore_copies = {name: kwargs[name].clone() for name in self.restore_value}
    AttributeError: 'NoneType' object has no attribute 'clone'
rerun: gpurepro run 'cases/compilers/test_autotuner_clones_none.py::test_autotuner_clones_none[faulty-g01-t01-p01-cache.False]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.compilers.test_autotuner_clones_none" name="test_autotuner_clones_none[fixed-g01-t01-p01-cache.False]" time="2.677">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.compilers.test_autotuner_shared_by_threads" name="test_autotuner_shared_by_threads[faulty-g01-t01-p01]" time="2.478">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: TypeError: 'NoneType' object is not a mapping
first in rank 0, process 0, repro/compilers/autotuner_shared_by_threads.py:48: ours[(1,)](outputs[0])
    cases/compilers/test_autotuner_shared_by_threads.py:12 in test_autotuner_shared_by_threads
        autotuner_shared_by_threads.run(fixed)
    repro/compilers/autotuner_shared_by_threads.py:48 in run
        ours[(1,)](outputs[0])
    triton/runtime/jit.py:370 in &lt;lambda&gt;
        return lambda *args, **kwargs: self.run(grid=grid, warmup=False, *args, **kwargs)
    triton/runtime/autotuner.py:240 in run
        benchmark()
    triton/runtime/autotuner.py:229 in benchmark
        timings = {config: self._bench(*args, config=config, **kwargs) for config in pruned_configs}
    triton/runtime/autotuner.py:143 in _bench
        full_nargs = {**self.nargs, **current}
    TypeError: 'NoneType' object is not a mapping
rerun: gpurepro run 'cases/compilers/test_autotuner_shared_by_threads.py::test_autotuner_shared_by_threads[faulty-g01-t01-p01]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.compilers.test_autotuner_shared_by_threads" name="test_autotuner_shared_by_threads[fixed-g01-t01-p01]" time="2.754">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.compilers.test_dot_rounds_to_tf32" name="test_dot_rounds_to_tf32[faulty-g01-t01-p01-TRITON_F32_DEFAULT.unset]" time="2.693">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: wrong result: multiplying by the identity changed the matrix
first in rank 0, process 0, repro/compilers/dot_rounds_to_tf32.py:35: assert out.equal(left), "multiplying by the identity changed the matrix"
    cases/compilers/test_dot_rounds_to_tf32.py:12 in test_dot_rounds_to_tf32
        dot_rounds_to_tf32.run(fixed)
    repro/compilers/dot_rounds_to_tf32.py:35 in run
        assert out.equal(left), "multiplying by the identity changed the matrix"
    AssertionError: multiplying by the identity changed the matrix
    assert tensor([[1., 1., 1.,  ..., 1., 1., 1.], [1., 1., 1..., [1., 1., 1.,  ..., 1., 1., 1.]], device='cuda:0').equal(tensor([[1.0000, 1.0000, 1.0000,  ..., 1.0000, 1.0000, 1.0...00,  ..., 1.0000, 1.0000, 1.0000]], device='cuda:0'))
rerun: gpurepro run 'cases/compilers/test_dot_rounds_to_tf32.py::test_dot_rounds_to_tf32[faulty-g01-t01-p01-TRITON_F32_DEFAULT.unset]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.compilers.test_dot_rounds_to_tf32" name="test_dot_rounds_to_tf32[fixed-g01-t01-p01-TRITON_F32_DEFAULT.unset]" time="2.623">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.compilers.test_negative_quotients_merged" name="test_negative_quotients_merged[faulty-g01-t01-p01-start.0]" time="1.856">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.compilers.test_negative_quotients_merged" name="test_negative_quotients_merged[fixed-g01-t01-p01-start.0]" time="2.474">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.compilers.test_negative_quotients_merged" name="test_negative_quotients_merged[faulty-g01-t01-p01-start.-64]" time="1.692">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: wrong result: some quotients are their neighbour's
first in rank 0, process 0, repro/compilers/negative_quotients_merged.py:39: assert out.tolist() == wanted, "some quotients are their neighbour's"
    cases/compilers/test_negative_quotients_merged.py:13 in test_negative_quotients_merged
        negative_quotients_merged.run(fixed, rank.cell.params["start"])
    repro/compilers/negative_quotients_merged.py:39 in run
        assert out.tolist() == wanted, "some quotients are their neighbour's"
    AssertionError: some quotients are their neighbour's
    assert tensor([-2, -2, -2, -2, -1, -1, -1, -1, -1, -1, -1, -1, -1...1,  1, 1,  1], device='cuda:0', dtype=torch.int32).tolist() == [-2, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, ...]
rerun: gpurepro run 'cases/compilers/test_negative_quotients_merged.py::test_negative_quotients_merged[faulty-g01-t01-p01-start.-64]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.compilers.test_negative_quotients_merged" name="test_negative_quotients_merged[fixed-g01-t01-p01-start.-64]" time="2.442">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.devices.test_cross_device_add" name="test_cross_device_add[faulty-g02-t01-p01-order.low_first-peer.off]" time="0.000">
      <skipped type="skipped" message="skipped [not placed]: needs 2 GPUs, and this machine has 1">skipped [not placed]: needs 2 GPUs, and this machine has 1
rerun: gpurepro run 'cases/devices/test_cross_device_add.py::test_cross_device_add[faulty-g02-t01-p01-order.low_first-peer.off]' --device cuda</skipped>
      <system-out>verdict: skipped
device: </system-out>
    </testcase>
    <testcase classname="cases.devices.test_cross_device_add" name="test_cross_device_add[fixed-g02-t01-p01-order.low_first-peer.off]" time="0.000">
      <skipped type="skipped" message="skipped [not placed]: needs 2 GPUs, and this machine has 1">skipped [not placed]: needs 2 GPUs, and this machine has 1
rerun: gpurepro run 'cases/devices/test_cross_device_add.py::test_cross_device_add[fixed-g02-t01-p01-order.low_first-peer.off]' --device cuda</skipped>
      <system-out>verdict: skipped
device: </system-out>
    </testcase>
    <testcase classname="cases.devices.test_cross_device_add" name="test_cross_device_add[faulty-g02-t01-p01-order.low_first-peer.on]" time="0.000">
      <skipped type="skipped" message="skipped [not placed]: needs 2 GPUs, and this machine has 1">skipped [not placed]: needs 2 GPUs, and this machine has 1
rerun: gpurepro run 'cases/devices/test_cross_device_add.py::test_cross_device_add[faulty-g02-t01-p01-order.low_first-peer.on]' --device cuda</skipped>
      <system-out>verdict: skipped
device: </system-out>
    </testcase>
    <testcase classname="cases.devices.test_cross_device_add" name="test_cross_device_add[fixed-g02-t01-p01-order.low_first-peer.on]" time="0.000">
      <skipped type="skipped" message="skipped [not placed]: needs 2 GPUs, and this machine has 1">skipped [not placed]: needs 2 GPUs, and this machine has 1
rerun: gpurepro run 'cases/devices/test_cross_device_add.py::test_cross_device_add[fixed-g02-t01-p01-order.low_first-peer.on]' --device cuda</skipped>
      <system-out>verdict: skipped
device: </system-out>
    </testcase>
    <testcase classname="cases.devices.test_cross_device_add" name="test_cross_device_add[faulty-g02-t01-p01-order.high_first-peer.off]" time="0.000">
      <skipped type="skipped" message="skipped [not placed]: needs 2 GPUs, and this machine has 1">skipped [not placed]: needs 2 GPUs, and this machine has 1
rerun: gpurepro run 'cases/devices/test_cross_device_add.py::test_cross_device_add[faulty-g02-t01-p01-order.high_first-peer.off]' --device cuda</skipped>
      <system-out>verdict: skipped
device: </system-out>
    </testcase>
    <testcase classname="cases.devices.test_cross_device_add" name="test_cross_device_add[fixed-g02-t01-p01-order.high_first-peer.off]" time="0.000">
      <skipped type="skipped" message="skipped [not placed]: needs 2 GPUs, and this machine has 1">skipped [not placed]: needs 2 GPUs, and this machine has 1
rerun: gpurepro run 'cases/devices/test_cross_device_add.py::test_cross_device_add[fixed-g02-t01-p01-order.high_first-peer.off]' --device cuda</skipped>
      <system-out>verdict: skipped
device: </system-out>
    </testcase>
    <testcase classname="cases.devices.test_cross_device_add" name="test_cross_device_add[faulty-g02-t01-p01-order.high_first-peer.on]" time="0.000">
      <skipped type="skipped" message="skipped [not placed]: needs 2 GPUs, and this machine has 1">skipped [not placed]: needs 2 GPUs, and this machine has 1
rerun: gpurepro run 'cases/devices/test_cross_device_add.py::test_cross_device_add[faulty-g02-t01-p01-order.high_first-peer.on]' --device cuda</skipped>
      <system-out>verdict: skipped
device: </system-out>
    </testcase>
    <testcase classname="cases.devices.test_cross_device_add" name="test_cross_device_add[fixed-g02-t01-p01-order.high_first-peer.on]" time="0.000">
      <skipped type="skipped" message="skipped [not placed]: needs 2 GPUs, and this machine has 1">skipped [not placed]: needs 2 GPUs, and this machine has 1
rerun: gpurepro run 'cases/devices/test_cross_device_add.py::test_cross_device_add[fixed-g02-t01-p01-order.high_first-peer.on]' --device cuda</skipped>
      <system-out>verdict: skipped
device: </system-out>
    </testcase>
    <testcase classname="cases.devices.test_cross_device_add" name="test_cross_device_add[faulty-g04-t01-p01-order.low_first-peer.off]" time="0.000">
      <skipped type="skipped" message="skipped [not placed]: needs 4 GPUs, and this machine has 1">skipped [not placed]: needs 4 GPUs, and this machine has 1
rerun: gpurepro run 'cases/devices/test_cross_device_add.py::test_cross_device_add[faulty-g04-t01-p01-order.low_first-peer.off]' --device cuda</skipped>
      <system-out>verdict: skipped
device: </system-out>
    </testcase>
    <testcase classname="cases.devices.test_cross_device_add" name="test_cross_device_add[fixed-g04-t01-p01-order.low_first-peer.off]" time="0.000">
      <skipped type="skipped" message="skipped [not placed]: needs 4 GPUs, and this machine has 1">skipped [not placed]: needs 4 GPUs, and this machine has 1
rerun: gpurepro run 'cases/devices/test_cross_device_add.py::test_cross_device_add[fixed-g04-t01-p01-order.low_first-peer.off]' --device cuda</skipped>
      <system-out>verdict: skipped
device: </system-out>
    </testcase>
    <testcase classname="cases.devices.test_cross_device_add" name="test_cross_device_add[faulty-g04-t01-p01-order.low_first-peer.on]" time="0.000">
      <skipped type="skipped" message="skipped [not placed]: needs 4 GPUs, and this machine has 1">skipped [not placed]: needs 4 GPUs, and this machine has 1
rerun: gpurepro run 'cases/devices/test_cross_device_add.py::test_cross_device_add[faulty-g04-t01-p01-order.low_first-peer.on]' --device cuda</skipped>
      <system-out>verdict: skipped
device: </system-out>
    </testcase>
    <testcase classname="cases.devices.test_cross_device_add" name="test_cross_device_add[fixed-g04-t01-p01-order.low_first-peer.on]" time="0.000">
      <skipped type="skipped" message="skipped [not placed]: needs 4 GPUs, and this machine has 1">skipped [not placed]: needs 4 GPUs, and this machine has 1
rerun: gpurepro run 'cases/devices/test_cross_device_add.py::test_cross_device_add[fixed-g04-t01-p01-order.low_first-peer.on]' --device cuda</skipped>
      <system-out>verdict: skipped
device: </system-out>
    </testcase>
    <testcase classname="cases.devices.test_cross_device_add" name="test_cross_device_add[faulty-g04-t01-p01-order.high_first-peer.off]" time="0.000">
      <skipped type="skipped" message="skipped [not placed]: needs 4 GPUs, and this machine has 1">skipped [not placed]: needs 4 GPUs, and this machine has 1
rerun: gpurepro run 'cases/devices/test_cross_device_add.py::test_cross_device_add[faulty-g04-t01-p01-order.high_first-peer.off]' --device cuda</skipped>
      <system-out>verdict: skipped
device: </system-out>
    </testcase>
    <testcase classname="cases.devices.test_cross_device_add" name="test_cross_device_add[fixed-g04-t01-p01-order.high_first-peer.off]" time="0.000">
      <skipped type="skipped" message="skipped [not placed]: needs 4 GPUs, and this machine has 1">skipped [not placed]: needs 4 GPUs, and this machine has 1
rerun: gpurepro run 'cases/devices/test_cross_device_add.py::test_cross_device_add[fixed-g04-t01-p01-order.high_first-peer.off]' --device cuda</skipped>
      <system-out>verdict: skipped
device: </system-out>
    </testcase>
    <testcase classname="cases.devices.test_cross_device_add" name="test_cross_device_add[faulty-g04-t01-p01-order.high_first-peer.on]" time="0.000">
      <skipped type="skipped" message="skipped [not placed]: needs 4 GPUs, and this machine has 1">skipped [not placed]: needs 4 GPUs, and this machine has 1
rerun: gpurepro run 'cases/devices/test_cross_device_add.py::test_cross_device_add[faulty-g04-t01-p01-order.high_first-peer.on]' --device cuda</skipped>
      <system-out>verdict: skipped
device: </system-out>
    </testcase>
    <testcase classname="cases.devices.test_cross_device_add" name="test_cross_device_add[fixed-g04-t01-p01-order.high_first-peer.on]" time="0.000">
      <skipped type="skipped" message="skipped [not placed]: needs 4 GPUs, and this machine has 1">skipped [not placed]: needs 4 GPUs, and this machine has 1
rerun: gpurepro run 'cases/devices/test_cross_device_add.py::test_cross_device_add[fixed-g04-t01-p01-order.high_first-peer.on]' --device cuda</skipped>
      <system-out>verdict: skipped
device: </system-out>
    </testcase>
    <testcase classname="cases.devices.test_cross_device_add" name="test_cross_device_add_operator[plain-g02-t01-p01-order.low_first]" time="0.000">
      <skipped type="skipped" message="skipped [not placed]: needs 2 GPUs, and this machine has 1">skipped [not placed]: needs 2 GPUs, and this machine has 1
rerun: gpurepro run 'cases/devices/test_cross_device_add.py::test_cross_device_add_operator[plain-g02-t01-p01-order.low_first]' --device cuda</skipped>
      <system-out>verdict: skipped
device: </system-out>
    </testcase>
    <testcase classname="cases.devices.test_cross_device_add" name="test_cross_device_add_operator[plain-g02-t01-p01-order.high_first]" time="0.000">
      <skipped type="skipped" message="skipped [not placed]: needs 2 GPUs, and this machine has 1">skipped [not placed]: needs 2 GPUs, and this machine has 1
rerun: gpurepro run 'cases/devices/test_cross_device_add.py::test_cross_device_add_operator[plain-g02-t01-p01-order.high_first]' --device cuda</skipped>
      <system-out>verdict: skipped
device: </system-out>
    </testcase>
    <testcase classname="cases.devices.test_cross_device_add" name="test_cross_device_add_operator[plain-g04-t01-p01-order.low_first]" time="0.000">
      <skipped type="skipped" message="skipped [not placed]: needs 4 GPUs, and this machine has 1">skipped [not placed]: needs 4 GPUs, and this machine has 1
rerun: gpurepro run 'cases/devices/test_cross_device_add.py::test_cross_device_add_operator[plain-g04-t01-p01-order.low_first]' --device cuda</skipped>
      <system-out>verdict: skipped
device: </system-out>
    </testcase>
    <testcase classname="cases.devices.test_cross_device_add" name="test_cross_device_add_operator[plain-g04-t01-p01-order.high_first]" time="0.000">
      <skipped type="skipped" message="skipped [not placed]: needs 4 GPUs, and this machine has 1">skipped [not placed]: needs 4 GPUs, and this machine has 1
rerun: gpurepro run 'cases/devices/test_cross_device_add.py::test_cross_device_add_operator[plain-g04-t01-p01-order.high_first]' --device cuda</skipped>
      <system-out>verdict: skipped
device: </system-out>
    </testcase>
    <testcase classname="cases.devices.test_event_pool_shared_by_gpus" name="test_event_pool_shared_by_gpus[faulty-g01-t01-p01]" time="0.716">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.devices.test_event_pool_shared_by_gpus" name="test_event_pool_shared_by_gpus[fixed-g01-t01-p01]" time="0.761">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.devices.test_event_pool_shared_by_gpus" name="test_event_pool_shared_by_gpus[faulty-g02-t01-p01]" time="0.000">
      <skipped type="skipped" message="skipped [not placed]: needs 2 GPUs, and this machine has 1">skipped [not placed]: needs 2 GPUs, and this machine has 1
rerun: gpurepro run 'cases/devices/test_event_pool_shared_by_gpus.py::test_event_pool_shared_by_gpus[faulty-g02-t01-p01]' --device cuda</skipped>
      <system-out>verdict: skipped
device: </system-out>
    </testcase>
    <testcase classname="cases.devices.test_event_pool_shared_by_gpus" name="test_event_pool_shared_by_gpus[fixed-g02-t01-p01]" time="0.000">
      <skipped type="skipped" message="skipped [not placed]: needs 2 GPUs, and this machine has 1">skipped [not placed]: needs 2 GPUs, and this machine has 1
rerun: gpurepro run 'cases/devices/test_event_pool_shared_by_gpus.py::test_event_pool_shared_by_gpus[fixed-g02-t01-p01]' --device cuda</skipped>
      <system-out>verdict: skipped
device: </system-out>
    </testcase>
    <testcase classname="cases.devices.test_unmapped_peer_memory" name="test_unmapped_peer_memory[faulty-g01-t01-p01]" time="0.828">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorIllegalAddress (700) from runtime.memcpyAsync
first in rank 0, process 0, repro/devices/unmapped_peer_memory.py:49: np.testing.assert_array_equal(out.get(), np.arange(SIZE))
    cases/devices/test_unmapped_peer_memory.py:10 in test_unmapped_peer_memory
        unmapped_peer_memory.run(fixed, rank.device)
    repro/devices/unmapped_peer_memory.py:49 in run
        np.testing.assert_array_equal(out.get(), np.arange(SIZE))
    cupy/_core/core.pyx:2098 in cupy._core.core._ndarray_base.get
    cupy/_core/core.pyx:2203 in cupy._core.core._ndarray_base.get
    cupy/cuda/memory.pyx:722 in cupy.cuda.memory.MemoryPointer.copy_to_host_async
    cupy_backends/cuda/api/runtime.pyx:627 in cupy_backends.cuda.api.runtime.memcpyAsync
    cupy_backends/cuda/api/runtime.pyx:146 in cupy_backends.cuda.api.runtime.check_status
    CUDARuntimeError: cudaErrorIllegalAddress: an illegal memory access was encountered
rerun: gpurepro run 'cases/devices/test_unmapped_peer_memory.py::test_unmapped_peer_memory[faulty-g01-t01-p01]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.devices.test_unmapped_peer_memory" name="test_unmapped_peer_memory[fixed-g01-t01-p01]" time="1.363">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.graphs.test_engine_reads_early" name="test_engine_reads_early[faulty-g01-t01-p01]" time="10.713">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: wrong result: Arrays are not equal in 4 of 6 trials
first in rank 0, process 0, repro/graphs/engine_reads_early.py:40: np.testing.assert_array_equal(audio.get(), wanted, "the engine read an old input")
    cases/graphs/test_engine_reads_early.py:11 in test_engine_reads_early
        engine_reads_early.run(fixed)
    repro/graphs/engine_reads_early.py:40 in run
        np.testing.assert_array_equal(audio.get(), wanted, "the engine read an old input")
    AssertionError: Arrays are not equal
    the engine read an old input
    Mismatched elements: 1024 / 1024 (100%)
    First 5 mismatches are at indices:
     [0]: 0.0 (ACTUAL), 2.0 (DESIRED)
     [1]: 0.0 (ACTUAL), 2.0 (DESIRED)
     [2]: 0.0 (ACTUAL), 2.0 (DESIRED)
     [3]: 0.0 (ACTUAL), 2.0 (DESIRED)
     [4]: 0.0 (ACTUAL), 2.0 (DESIRED)
    Max absolute difference among violations: 2.
    Max relative difference among violations: 1.
     ACTUAL: array([0., 0., 0., ..., 0., 0., 0.], shape=(1024,), dtype=float32)
     DESIRED: array([2., 2., 2., ..., 2., 2., 2.], shape=(1024,), dtype=float32)
note: Plan 1 of 6 held back stream 0, with the body run twice: 3 delays, 0.3 s in all.
rerun: gpurepro run 'cases/graphs/test_engine_reads_early.py::test_engine_reads_early[faulty-g01-t01-p01]' --shake --device cuda</system-out>
    </testcase>
    <testcase classname="cases.graphs.test_engine_reads_early" name="test_engine_reads_early[fixed-g01-t01-p01]" time="16.399">
      <system-out>verdict: pass
device: hardware
note: Plan 1 of 6 held back stream 0, with the body run twice: 27 delays, 2.7 s in all.</system-out>
    </testcase>
    <testcase classname="cases.graphs.test_graph_frozen_seed" name="test_graph_frozen_seed[faulty-g01-t01-p01-seed.1]" time="1.343">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.graphs.test_graph_frozen_seed" name="test_graph_frozen_seed[fixed-g01-t01-p01-seed.1]" time="0.915">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.graphs.test_graph_frozen_seed" name="test_graph_frozen_seed[faulty-g01-t01-p01-seed.2]" time="0.839">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: wrong result: Arrays are not equal
first in rank 0, process 0, repro/graphs/graph_frozen_seed.py:36: np.testing.assert_array_equal(out.get(), expected, "the replay ignored the new seed")
    cases/graphs/test_graph_frozen_seed.py:13 in test_graph_frozen_seed
        graph_frozen_seed.run(fixed, **rank.cell.params)
    repro/graphs/graph_frozen_seed.py:36 in run
        np.testing.assert_array_equal(out.get(), expected, "the replay ignored the new seed")
    AssertionError: Arrays are not equal
    the replay ignored the new seed
    Mismatched elements: 32 / 32 (100%)
    First 5 mismatches are at indices:
     [0]: 2654435761 (ACTUAL), 1013904226 (DESIRED)
     [1]: 1013904226 (ACTUAL), 3668339987 (DESIRED)
     [2]: 3668339987 (ACTUAL), 2027808452 (DESIRED)
     [3]: 2027808452 (ACTUAL), 387276917 (DESIRED)
     [4]: 387276917 (ACTUAL), 3041712678 (DESIRED)
    Max absolute difference among violations: 1640531535
    Max relative difference among violations: 11.09017828
     ACTUAL: array([2654435761, 1013904226, 3668339987, 2027808452,  387276917,
           3041712678, 1401181143, 4055616904, 2415085369,  774553834,
           3428989595, 1788458060,  147926525, 2802362286, 1161830751,...
     DESIRED: array([1013904226, 3668339987, 2027808452,  387276917, 3041712678,
           1401181143, 4055616904, 2415085369,  774553834, 3428989595,
           1788458060,  147926525, 2802362286, 1161830751, 3816266512,...
rerun: gpurepro run 'cases/graphs/test_graph_frozen_seed.py::test_graph_frozen_seed[faulty-g01-t01-p01-seed.2]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.graphs.test_graph_frozen_seed" name="test_graph_frozen_seed[fixed-g01-t01-p01-seed.2]" time="1.201">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.graphs.test_graph_shared_by_streams" name="test_graph_shared_by_streams[faulty-g01-t01-p01]" time="22.664">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: wrong result: the reply is for another request in 8 of 8 trials
first in rank 0, process 0, repro/graphs/graph_shared_by_streams.py:49: assert reply.equal(request * 2), "the reply is for another request"
    cases/graphs/test_graph_shared_by_streams.py:12 in test_graph_shared_by_streams
        graph_shared_by_streams.run(fixed)
    repro/graphs/graph_shared_by_streams.py:49 in run
        assert reply.equal(request * 2), "the reply is for another request"
    AssertionError: the reply is for another request
note: Plan 1 of 8 held back stream 0, with the body run twice: 30 delays, 1.25 s in all.
rerun: gpurepro run 'cases/graphs/test_graph_shared_by_streams.py::test_graph_shared_by_streams[faulty-g01-t01-p01]' --shake --device cuda</system-out>
    </testcase>
    <testcase classname="cases.graphs.test_graph_shared_by_streams" name="test_graph_shared_by_streams[fixed-g01-t01-p01]" time="24.071">
      <system-out>verdict: pass
device: hardware
note: Plan 1 of 8 held back stream 0, with the body run twice: 19 delays, 0.833 s in all.</system-out>
    </testcase>
    <testcase classname="cases.graphs.test_graph_stale_pointer" name="test_graph_stale_pointer[faulty-g01-t01-p01-batch.1-pool.releases]" time="1.248">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.graphs.test_graph_stale_pointer" name="test_graph_stale_pointer[fixed-g01-t01-p01-batch.1-pool.releases]" time="1.086">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.graphs.test_graph_stale_pointer" name="test_graph_stale_pointer[faulty-g01-t01-p01-batch.2-pool.reuses]" time="1.136">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: wrong result: Arrays are not equal
first in rank 0, process 0, repro/graphs/graph_stale_pointer.py:56: np.testing.assert_array_equal(replayed.get(), 1, "the replay read another array's data")
    cases/graphs/test_graph_stale_pointer.py:21 in test_graph_stale_pointer
        graph_stale_pointer.run(fixed, params["batch"], release=params["pool"] == "releases")
    repro/graphs/graph_stale_pointer.py:56 in run
        np.testing.assert_array_equal(replayed.get(), 1, "the replay read another array's data")
    AssertionError: Arrays are not equal
    the replay read another array's data
    Mismatched elements: 32 / 32 (100%)
    First 5 mismatches are at indices:
     [0]: 10 (ACTUAL), 1 (DESIRED)
     [1]: 10 (ACTUAL), 1 (DESIRED)
     [2]: 10 (ACTUAL), 1 (DESIRED)
     [3]: 10 (ACTUAL), 1 (DESIRED)
     [4]: 10 (ACTUAL), 1 (DESIRED)
    Max absolute difference among violations: 9
    Max relative difference among violations: 9.
     ACTUAL: array([10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10,
           10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10],
          dtype=int32)
     DESIRED: array(1)
rerun: gpurepro run 'cases/graphs/test_graph_stale_pointer.py::test_graph_stale_pointer[faulty-g01-t01-p01-batch.2-pool.reuses]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.graphs.test_graph_stale_pointer" name="test_graph_stale_pointer[fixed-g01-t01-p01-batch.2-pool.reuses]" time="0.892">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.graphs.test_graph_stale_pointer" name="test_graph_stale_pointer[faulty-g01-t01-p01-batch.2-pool.releases]" time="1.530">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorIllegalAddress (700) from runtime.memcpyAsync
first in rank 0, process 0, repro/graphs/graph_stale_pointer.py:56: np.testing.assert_array_equal(replayed.get(), 1, "the replay read another array's data")
    cases/graphs/test_graph_stale_pointer.py:21 in test_graph_stale_pointer
        graph_stale_pointer.run(fixed, params["batch"], release=params["pool"] == "releases")
    repro/graphs/graph_stale_pointer.py:56 in run
        np.testing.assert_array_equal(replayed.get(), 1, "the replay read another array's data")
    cupy/_core/core.pyx:2098 in cupy._core.core._ndarray_base.get
    cupy/_core/core.pyx:2203 in cupy._core.core._ndarray_base.get
    cupy/cuda/memory.pyx:722 in cupy.cuda.memory.MemoryPointer.copy_to_host_async
    cupy_backends/cuda/api/runtime.pyx:627 in cupy_backends.cuda.api.runtime.memcpyAsync
    cupy_backends/cuda/api/runtime.pyx:146 in cupy_backends.cuda.api.runtime.check_status
    CUDARuntimeError: cudaErrorIllegalAddress: an illegal memory access was encountered
rerun: gpurepro run 'cases/graphs/test_graph_stale_pointer.py::test_graph_stale_pointer[faulty-g01-t01-p01-batch.2-pool.releases]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.graphs.test_graph_stale_pointer" name="test_graph_stale_pointer[fixed-g01-t01-p01-batch.2-pool.releases]" time="1.556">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.graphs.test_kernel_escapes_capture" name="test_kernel_escapes_capture[faulty-g01-t01-p01-stream.non_blocking]" time="0.969">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: wrong result: Arrays are not equal
first in rank 0, process 0, repro/graphs/kernel_escapes_capture.py:42: np.testing.assert_array_equal(out.get(stream), 20, "the replay left out a step")
    cases/graphs/test_kernel_escapes_capture.py:15 in test_kernel_escapes_capture
        kernel_escapes_capture.run(fixed, blocking=rank.cell.params["stream"] == "blocking")
    repro/graphs/kernel_escapes_capture.py:42 in run
        np.testing.assert_array_equal(out.get(stream), 20, "the replay left out a step")
    AssertionError: Arrays are not equal
    the replay left out a step
    Mismatched elements: 32 / 32 (100%)
    First 5 mismatches are at indices:
     [0]: 4 (ACTUAL), 20 (DESIRED)
     [1]: 4 (ACTUAL), 20 (DESIRED)
     [2]: 4 (ACTUAL), 20 (DESIRED)
     [3]: 4 (ACTUAL), 20 (DESIRED)
     [4]: 4 (ACTUAL), 20 (DESIRED)
    Max absolute difference among violations: 16
    Max relative difference among violations: 0.8
     ACTUAL: array([4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4,
           4, 4, 4, 4, 4, 4, 4, 4, 4, 4], dtype=int32)
     DESIRED: array(20)
rerun: gpurepro run 'cases/graphs/test_kernel_escapes_capture.py::test_kernel_escapes_capture[faulty-g01-t01-p01-stream.non_blocking]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.graphs.test_kernel_escapes_capture" name="test_kernel_escapes_capture[fixed-g01-t01-p01-stream.non_blocking]" time="0.906">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.graphs.test_kernel_escapes_capture" name="test_kernel_escapes_capture[faulty-g01-t01-p01-stream.blocking]" time="0.787">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorStreamCaptureImplicit (906) from driver.launchKernel
first in rank 0, process 0, repro/graphs/kernel_escapes_capture.py:35: TWICE((1,), (SIZE,), (residual, preconditioned), stream=helper_stream)
    cases/graphs/test_kernel_escapes_capture.py:15 in test_kernel_escapes_capture
        kernel_escapes_capture.run(fixed, blocking=rank.cell.params["stream"] == "blocking")
    repro/graphs/kernel_escapes_capture.py:35 in run
        TWICE((1,), (SIZE,), (residual, preconditioned), stream=helper_stream)
    cupy/_core/raw.pyx:101 in cupy._core.raw.RawKernel.__call__
    cupy/cuda/function.pyx:147 in cupy.cuda.function.Function.__call__
    cupy/cuda/function.pyx:129 in cupy.cuda.function._launch
    cupy_backends/cuda/api/driver.pyx:286 in cupy_backends.cuda.api.driver.launchKernel
    cupy_backends/cuda/api/driver.pyx:73 in cupy_backends.cuda.api.driver.check_status
    CUDADriverError: CUDA_ERROR_STREAM_CAPTURE_IMPLICIT: operation would make the legacy stream depend on a capturing blocking stream
rerun: gpurepro run 'cases/graphs/test_kernel_escapes_capture.py::test_kernel_escapes_capture[faulty-g01-t01-p01-stream.blocking]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.graphs.test_kernel_escapes_capture" name="test_kernel_escapes_capture[fixed-g01-t01-p01-stream.blocking]" time="1.641">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.graphs.test_legacy_stream_in_capture" name="test_legacy_stream_in_capture[faulty-g01-t01-p01]" time="1.051">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.graphs.test_legacy_stream_in_capture" name="test_legacy_stream_in_capture[fixed-g01-t01-p01]" time="1.313">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.graphs.test_legacy_stream_in_capture" name="test_legacy_stream_in_capture[faulty-g01-t02-p01]" time="1.353">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorStreamCaptureImplicit (906) from driver.launchKernel
first in rank 1, process 0, repro/graphs/legacy_stream_in_capture.py:43: STEP((1,), (SIZE,), (state,), stream=cp.cuda.Stream.null)
    cases/graphs/test_legacy_stream_in_capture.py:13 in test_legacy_stream_in_capture
        legacy_stream_in_capture.run(rank, fixed)
    repro/graphs/legacy_stream_in_capture.py:43 in run
        STEP((1,), (SIZE,), (state,), stream=cp.cuda.Stream.null)
    cupy/_core/raw.pyx:101 in cupy._core.raw.RawKernel.__call__
    cupy/cuda/function.pyx:147 in cupy.cuda.function.Function.__call__
    cupy/cuda/function.pyx:129 in cupy.cuda.function._launch
    cupy_backends/cuda/api/driver.pyx:286 in cupy_backends.cuda.api.driver.launchKernel
    cupy_backends/cuda/api/driver.pyx:73 in cupy_backends.cuda.api.driver.check_status
    CUDADriverError: CUDA_ERROR_STREAM_CAPTURE_IMPLICIT: operation would make the legacy stream depend on a capturing blocking stream
ranks left waiting: 0
rerun: gpurepro run 'cases/graphs/test_legacy_stream_in_capture.py::test_legacy_stream_in_capture[faulty-g01-t02-p01]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.graphs.test_legacy_stream_in_capture" name="test_legacy_stream_in_capture[fixed-g01-t02-p01]" time="1.318">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.graphs.test_other_thread_query_in_capture" name="test_other_thread_query_in_capture[faulty-g01-t02-p01-mode.global]" time="1.548">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorStreamCaptureUnsupported (900) from cuEventQuery
first in rank 1, process 0, repro/graphs/other_thread_query_in_capture.py:48: call(driver.cuEventQuery, earlier_work.ptr)  # CuPy's `done` would hide the status
    cases/graphs/test_other_thread_query_in_capture.py:17 in test_other_thread_query_in_capture
        other_thread_query_in_capture.run(rank, fixed, rank.cell.params["mode"] == "global")
    repro/graphs/other_thread_query_in_capture.py:60 in run
        watch(rank, earlier_work, fixed)
    repro/graphs/other_thread_query_in_capture.py:48 in watch
        call(driver.cuEventQuery, earlier_work.ptr)  # CuPy's `done` would hide the status
    StatusError: cuEventQuery returned CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED
ranks left waiting: 0
rerun: gpurepro run 'cases/graphs/test_other_thread_query_in_capture.py::test_other_thread_query_in_capture[faulty-g01-t02-p01-mode.global]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.graphs.test_other_thread_query_in_capture" name="test_other_thread_query_in_capture[fixed-g01-t02-p01-mode.global]" time="1.540">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.graphs.test_other_thread_query_in_capture" name="test_other_thread_query_in_capture[faulty-g01-t02-p01-mode.thread_local]" time="1.192">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.graphs.test_other_thread_query_in_capture" name="test_other_thread_query_in_capture[fixed-g01-t02-p01-mode.thread_local]" time="1.321">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.graphs.test_sync_during_capture" name="test_sync_during_capture[faulty-g01-t01-p01-graph.on]" time="1.259">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorStreamCaptureUnsupported (900) from runtime.streamSynchronize
first in rank 0, process 0, repro/graphs/sync_during_capture.py:25: stream.synchronize()
    cases/graphs/test_sync_during_capture.py:13 in test_sync_during_capture
        sync_during_capture.run(fixed, graph=rank.cell.params["graph"] == "on")
    repro/graphs/sync_during_capture.py:34 in run
        infer(state, stream, fixed)
    repro/graphs/sync_during_capture.py:25 in infer
        stream.synchronize()
    cupy/cuda/stream.pyx:272 in cupy.cuda.stream._BaseStream.synchronize
    cupy_backends/cuda/api/runtime.pyx:941 in cupy_backends.cuda.api.runtime.streamSynchronize
    cupy_backends/cuda/api/runtime.pyx:146 in cupy_backends.cuda.api.runtime.check_status
    CUDARuntimeError: cudaErrorStreamCaptureUnsupported: operation not permitted when stream is capturing
rerun: gpurepro run 'cases/graphs/test_sync_during_capture.py::test_sync_during_capture[faulty-g01-t01-p01-graph.on]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.graphs.test_sync_during_capture" name="test_sync_during_capture[fixed-g01-t01-p01-graph.on]" time="1.589">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.graphs.test_sync_during_capture" name="test_sync_during_capture[faulty-g01-t01-p01-graph.off]" time="1.463">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.graphs.test_sync_during_capture" name="test_sync_during_capture[fixed-g01-t01-p01-graph.off]" time="1.228">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.graphs.test_unjoined_side_stream" name="test_unjoined_side_stream[faulty-g01-t01-p01-streams.1]" time="1.755">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.graphs.test_unjoined_side_stream" name="test_unjoined_side_stream[fixed-g01-t01-p01-streams.1]" time="1.408">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.graphs.test_unjoined_side_stream" name="test_unjoined_side_stream[faulty-g01-t01-p01-streams.2]" time="1.208">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorStreamCaptureUnjoined (904) from runtime.streamEndCapture
first in rank 0, process 0, repro/graphs/unjoined_side_stream.py:32: graph = origin.end_capture()
    cases/graphs/test_unjoined_side_stream.py:13 in test_unjoined_side_stream
        unjoined_side_stream.run(fixed, **rank.cell.params)
    repro/graphs/unjoined_side_stream.py:32 in run
        graph = origin.end_capture()
    cupy/cuda/stream.pyx:424 in cupy.cuda.stream._BaseStream.end_capture
    cupy_backends/cuda/api/runtime.pyx:1032 in cupy_backends.cuda.api.runtime.streamEndCapture
    cupy_backends/cuda/api/runtime.pyx:146 in cupy_backends.cuda.api.runtime.check_status
    CUDARuntimeError: cudaErrorStreamCaptureUnjoined: capturing stream has unjoined work
rerun: gpurepro run 'cases/graphs/test_unjoined_side_stream.py::test_unjoined_side_stream[faulty-g01-t01-p01-streams.2]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.graphs.test_unjoined_side_stream" name="test_unjoined_side_stream[fixed-g01-t01-p01-streams.2]" time="1.120">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.graphs.test_workspace_made_in_capture" name="test_workspace_made_in_capture[faulty-g01-t01-p01]" time="1.501">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: wrong result: a temporary overwrote the counters
first in rank 0, process 0, repro/graphs/workspace_made_in_capture.py:33: assert counters().eq(1).all(), "a temporary overwrote the counters"
    cases/graphs/test_workspace_made_in_capture.py:11 in test_workspace_made_in_capture
        workspace_made_in_capture.run(fixed)
    repro/graphs/workspace_made_in_capture.py:33 in run
        assert counters().eq(1).all(), "a temporary overwrote the counters"
    AssertionError: a temporary overwrote the counters
rerun: gpurepro run 'cases/graphs/test_workspace_made_in_capture.py::test_workspace_made_in_capture[faulty-g01-t01-p01]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.graphs.test_workspace_made_in_capture" name="test_workspace_made_in_capture[fixed-g01-t01-p01]" time="1.851">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.kernels.test_device_heap_exhausted" name="test_device_heap_exhausted[faulty-g01-t01-p01-launches.8]" time="1.342">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.kernels.test_device_heap_exhausted" name="test_device_heap_exhausted[fixed-g01-t01-p01-launches.8]" time="1.254">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.kernels.test_device_heap_exhausted" name="test_device_heap_exhausted[faulty-g01-t01-p01-launches.64]" time="1.159">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorIllegalAddress (700) from runtime.memcpyAsync
first in rank 0, process 0, repro/kernels/device_heap_exhausted.py:34: np.testing.assert_array_equal(out.get(), launches * np.arange(THREADS))
    cases/kernels/test_device_heap_exhausted.py:14 in test_device_heap_exhausted
        device_heap_exhausted.run(fixed, **rank.cell.params)
    repro/kernels/device_heap_exhausted.py:34 in run
        np.testing.assert_array_equal(out.get(), launches * np.arange(THREADS))
    cupy/_core/core.pyx:2098 in cupy._core.core._ndarray_base.get
    cupy/_core/core.pyx:2203 in cupy._core.core._ndarray_base.get
    cupy/cuda/memory.pyx:722 in cupy.cuda.memory.MemoryPointer.copy_to_host_async
    cupy_backends/cuda/api/runtime.pyx:627 in cupy_backends.cuda.api.runtime.memcpyAsync
    cupy_backends/cuda/api/runtime.pyx:146 in cupy_backends.cuda.api.runtime.check_status
    CUDARuntimeError: cudaErrorIllegalAddress: an illegal memory access was encountered
rerun: gpurepro run 'cases/kernels/test_device_heap_exhausted.py::test_device_heap_exhausted[faulty-g01-t01-p01-launches.64]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.kernels.test_device_heap_exhausted" name="test_device_heap_exhausted[fixed-g01-t01-p01-launches.64]" time="1.445">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.kernels.test_embedding_assert" name="test_embedding_assert[faulty-g01-t01-p01-padding.0]" time="1.293">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.kernels.test_embedding_assert" name="test_embedding_assert[fixed-g01-t01-p01-padding.0]" time="1.281">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.kernels.test_embedding_assert" name="test_embedding_assert[faulty-g01-t01-p01-padding.1]" time="1.199">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorAssert (710) from runtime.memcpyAsync
first in rank 0, process 0, repro/kernels/embedding_assert.py:36: np.testing.assert_array_equal(out.get(), table[ids])
    cases/kernels/test_embedding_assert.py:11 in test_embedding_assert
        embedding_assert.run(fixed, **rank.cell.params)
    repro/kernels/embedding_assert.py:36 in run
        np.testing.assert_array_equal(out.get(), table[ids])
    cupy/_core/core.pyx:2098 in cupy._core.core._ndarray_base.get
    cupy/_core/core.pyx:2203 in cupy._core.core._ndarray_base.get
    cupy/cuda/memory.pyx:722 in cupy.cuda.memory.MemoryPointer.copy_to_host_async
    cupy_backends/cuda/api/runtime.pyx:627 in cupy_backends.cuda.api.runtime.memcpyAsync
    cupy_backends/cuda/api/runtime.pyx:146 in cupy_backends.cuda.api.runtime.check_status
    CUDARuntimeError: cudaErrorAssert: device-side assert triggered
log: logs/test_embedding_assert_faulty-g01-t01-p01-padding.1_da22876c/trial0-process0.log
rerun: gpurepro run 'cases/kernels/test_embedding_assert.py::test_embedding_assert[faulty-g01-t01-p01-padding.1]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.kernels.test_embedding_assert" name="test_embedding_assert[fixed-g01-t01-p01-padding.1]" time="1.417">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.kernels.test_fixed_capacity_counter" name="test_fixed_capacity_counter[faulty-g01-t01-p01-tracks.32768]" time="1.277">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.kernels.test_fixed_capacity_counter" name="test_fixed_capacity_counter[fixed-g01-t01-p01-tracks.32768]" time="1.439">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.kernels.test_fixed_capacity_counter" name="test_fixed_capacity_counter[faulty-g01-t01-p01-tracks.32769]" time="1.549">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorAssert (710) from runtime.memcpyAsync
first in rank 0, process 0, repro/kernels/fixed_capacity_counter.py:40: np.testing.assert_array_equal(hits.get()[:tracks], 4)
    cases/kernels/test_fixed_capacity_counter.py:11 in test_fixed_capacity_counter
        fixed_capacity_counter.run(fixed, **rank.cell.params)
    repro/kernels/fixed_capacity_counter.py:40 in run
        np.testing.assert_array_equal(hits.get()[:tracks], 4)
    cupy/_core/core.pyx:2098 in cupy._core.core._ndarray_base.get
    cupy/_core/core.pyx:2203 in cupy._core.core._ndarray_base.get
    cupy/cuda/memory.pyx:722 in cupy.cuda.memory.MemoryPointer.copy_to_host_async
    cupy_backends/cuda/api/runtime.pyx:627 in cupy_backends.cuda.api.runtime.memcpyAsync
    cupy_backends/cuda/api/runtime.pyx:146 in cupy_backends.cuda.api.runtime.check_status
    CUDARuntimeError: cudaErrorAssert: device-side assert triggered
log: logs/test_fixed_capacity_counter_faulty-g01-t01-p01-tracks.32769_6171a4cb/trial0-process0.log
rerun: gpurepro run 'cases/kernels/test_fixed_capacity_counter.py::test_fixed_capacity_counter[faulty-g01-t01-p01-tracks.32769]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.kernels.test_fixed_capacity_counter" name="test_fixed_capacity_counter[fixed-g01-t01-p01-tracks.32769]" time="1.310">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.kernels.test_int32_byte_offset" name="test_int32_byte_offset[faulty-g01-t01-p01-elements.536870912]" time="0.555">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.kernels.test_int32_byte_offset" name="test_int32_byte_offset[fixed-g01-t01-p01-elements.536870912]" time="0.551">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.kernels.test_int32_byte_offset" name="test_int32_byte_offset[faulty-g01-t01-p01-elements.536870913]" time="0.448">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorIllegalAddress (700) from runtime.memcpyAsync
first in rank 0, process 0, repro/kernels/int32_byte_offset.py:32: np.testing.assert_array_equal(out.get(), 42)
    cases/kernels/test_int32_byte_offset.py:14 in test_int32_byte_offset
        int32_byte_offset.run(fixed, **rank.cell.params)
    repro/kernels/int32_byte_offset.py:32 in run
        np.testing.assert_array_equal(out.get(), 42)
    cupy/_core/core.pyx:2098 in cupy._core.core._ndarray_base.get
    cupy/_core/core.pyx:2203 in cupy._core.core._ndarray_base.get
    cupy/cuda/memory.pyx:722 in cupy.cuda.memory.MemoryPointer.copy_to_host_async
    cupy_backends/cuda/api/runtime.pyx:627 in cupy_backends.cuda.api.runtime.memcpyAsync
    cupy_backends/cuda/api/runtime.pyx:146 in cupy_backends.cuda.api.runtime.check_status
    CUDARuntimeError: cudaErrorIllegalAddress: an illegal memory access was encountered
Xid: 31
rerun: gpurepro run 'cases/kernels/test_int32_byte_offset.py::test_int32_byte_offset[faulty-g01-t01-p01-elements.536870913]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.kernels.test_int32_byte_offset" name="test_int32_byte_offset[fixed-g01-t01-p01-elements.536870913]" time="0.488">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.kernels.test_misaligned_shared_carve" name="test_misaligned_shared_carve[faulty-g01-t01-p01-warps.3]" time="1.689">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorMisalignedAddress (716) from runtime.memcpyAsync
first in rank 0, process 0, repro/kernels/misaligned_shared_carve.py:46: np.testing.assert_allclose(out.get(), row / row.sum(), rtol=1e-5)
    cases/kernels/test_misaligned_shared_carve.py:14 in test_misaligned_shared_carve
        misaligned_shared_carve.run(fixed, **rank.cell.params)
    repro/kernels/misaligned_shared_carve.py:46 in run
        np.testing.assert_allclose(out.get(), row / row.sum(), rtol=1e-5)
    cupy/_core/core.pyx:2098 in cupy._core.core._ndarray_base.get
    cupy/_core/core.pyx:2203 in cupy._core.core._ndarray_base.get
    cupy/cuda/memory.pyx:722 in cupy.cuda.memory.MemoryPointer.copy_to_host_async
    cupy_backends/cuda/api/runtime.pyx:627 in cupy_backends.cuda.api.runtime.memcpyAsync
    cupy_backends/cuda/api/runtime.pyx:146 in cupy_backends.cuda.api.runtime.check_status
    CUDARuntimeError: cudaErrorMisalignedAddress: misaligned address
rerun: gpurepro run 'cases/kernels/test_misaligned_shared_carve.py::test_misaligned_shared_carve[faulty-g01-t01-p01-warps.3]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.kernels.test_misaligned_shared_carve" name="test_misaligned_shared_carve[fixed-g01-t01-p01-warps.3]" time="2.089">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.kernels.test_misaligned_shared_carve" name="test_misaligned_shared_carve[faulty-g01-t01-p01-warps.4]" time="1.829">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.kernels.test_misaligned_shared_carve" name="test_misaligned_shared_carve[fixed-g01-t01-p01-warps.4]" time="1.724">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.kernels.test_misaligned_vector_load" name="test_misaligned_vector_load[faulty-g01-t01-p01-start.1]" time="1.631">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorMisalignedAddress (716) from runtime.memcpyAsync
first in rank 0, process 0, repro/kernels/misaligned_vector_load.py:38: np.testing.assert_array_equal(out.get(), halves[start:])
    cases/kernels/test_misaligned_vector_load.py:14 in test_misaligned_vector_load
        misaligned_vector_load.run(fixed, **rank.cell.params)
    repro/kernels/misaligned_vector_load.py:38 in run
        np.testing.assert_array_equal(out.get(), halves[start:])
    cupy/_core/core.pyx:2098 in cupy._core.core._ndarray_base.get
    cupy/_core/core.pyx:2203 in cupy._core.core._ndarray_base.get
    cupy/cuda/memory.pyx:722 in cupy.cuda.memory.MemoryPointer.copy_to_host_async
    cupy_backends/cuda/api/runtime.pyx:627 in cupy_backends.cuda.api.runtime.memcpyAsync
    cupy_backends/cuda/api/runtime.pyx:146 in cupy_backends.cuda.api.runtime.check_status
    CUDARuntimeError: cudaErrorMisalignedAddress: misaligned address
rerun: gpurepro run 'cases/kernels/test_misaligned_vector_load.py::test_misaligned_vector_load[faulty-g01-t01-p01-start.1]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.kernels.test_misaligned_vector_load" name="test_misaligned_vector_load[fixed-g01-t01-p01-start.1]" time="1.587">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.kernels.test_misaligned_vector_load" name="test_misaligned_vector_load[faulty-g01-t01-p01-start.2]" time="1.743">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.kernels.test_misaligned_vector_load" name="test_misaligned_vector_load[fixed-g01-t01-p01-start.2]" time="1.742">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.kernels.test_missing_syncthreads" name="test_missing_syncthreads[faulty-g01-t01-p01-warps.1]" time="1.793">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.kernels.test_missing_syncthreads" name="test_missing_syncthreads[fixed-g01-t01-p01-warps.1]" time="1.722">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.kernels.test_missing_syncthreads" name="test_missing_syncthreads[faulty-g01-t01-p01-warps.2]" time="1.649">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: wrong result: Arrays are not equal
first in rank 0, process 0, repro/kernels/missing_syncthreads.py:41: np.testing.assert_array_equal(out.get()[destinations], items, "items went to stale places")
    cases/kernels/test_missing_syncthreads.py:11 in test_missing_syncthreads
        missing_syncthreads.run(fixed, **rank.cell.params)
    repro/kernels/missing_syncthreads.py:41 in run
        np.testing.assert_array_equal(out.get()[destinations], items, "items went to stale places")
    AssertionError: Arrays are not equal
    items went to stale places
    Mismatched elements: 32 / 64 (50%)
    First 5 mismatches are at indices:
     [32]: 0 (ACTUAL), 32 (DESIRED)
     [33]: 32 (ACTUAL), 33 (DESIRED)
     [34]: 33 (ACTUAL), 34 (DESIRED)
     [35]: 34 (ACTUAL), 35 (DESIRED)
     [36]: 35 (ACTUAL), 36 (DESIRED)
    Max absolute difference among violations: 32
    Max relative difference among violations: 1.
     ACTUAL: array([ 0,  1,  2,  3,  4,  5,  6,  7,  8,  9, 10, 11, 12, 13, 14, 15, 16,
           17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31,  0, 32,
           33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49,
           50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62], dtype=int32)
     DESIRED: array([ 0,  1,  2,  3,  4,  5,  6,  7,  8,  9, 10, 11, 12, 13, 14, 15, 16,
           17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33,
           34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50,
           51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63], dtype=int32)
rerun: gpurepro run 'cases/kernels/test_missing_syncthreads.py::test_missing_syncthreads[faulty-g01-t01-p01-warps.2]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.kernels.test_missing_syncthreads" name="test_missing_syncthreads[fixed-g01-t01-p01-warps.2]" time="1.523">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.kernels.test_recursion_stack_overflow" name="test_recursion_stack_overflow[faulty-g01-t01-p01-depth.4]" time="1.723">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.kernels.test_recursion_stack_overflow" name="test_recursion_stack_overflow[fixed-g01-t01-p01-depth.4]" time="1.395">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.kernels.test_recursion_stack_overflow" name="test_recursion_stack_overflow[faulty-g01-t01-p01-depth.24]" time="1.224">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorIllegalAddress (700) from runtime.memcpyAsync
first in rank 0, process 0, repro/kernels/recursion_stack_overflow.py:38: np.testing.assert_array_equal(out.get(), sum(range(depth + 1)))
    cases/kernels/test_recursion_stack_overflow.py:11 in test_recursion_stack_overflow
        recursion_stack_overflow.run(fixed, **rank.cell.params)
    repro/kernels/recursion_stack_overflow.py:38 in run
        np.testing.assert_array_equal(out.get(), sum(range(depth + 1)))
    cupy/_core/core.pyx:2098 in cupy._core.core._ndarray_base.get
    cupy/_core/core.pyx:2203 in cupy._core.core._ndarray_base.get
    cupy/cuda/memory.pyx:722 in cupy.cuda.memory.MemoryPointer.copy_to_host_async
    cupy_backends/cuda/api/runtime.pyx:627 in cupy_backends.cuda.api.runtime.memcpyAsync
    cupy_backends/cuda/api/runtime.pyx:146 in cupy_backends.cuda.api.runtime.check_status
    CUDARuntimeError: cudaErrorIllegalAddress: an illegal memory access was encountered
rerun: gpurepro run 'cases/kernels/test_recursion_stack_overflow.py::test_recursion_stack_overflow[faulty-g01-t01-p01-depth.24]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.kernels.test_recursion_stack_overflow" name="test_recursion_stack_overflow[fixed-g01-t01-p01-depth.24]" time="1.541">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.kernels.test_scatter_repeats_an_index" name="test_scatter_repeats_an_index[faulty-g01-t01-p01]" time="2.965">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: wrong result: Arrays are not equal
first in rank 0, process 0, repro/kernels/scatter_repeats_an_index.py:29: np.testing.assert_array_equal(table, values[-SLOTS:], "an earlier update won")
    cases/kernels/test_scatter_repeats_an_index.py:12 in test_scatter_repeats_an_index
        scatter_repeats_an_index.run(fixed)
    repro/kernels/scatter_repeats_an_index.py:29 in run
        np.testing.assert_array_equal(table, values[-SLOTS:], "an earlier update won")
    AssertionError: Arrays are not equal
    an earlier update won
    Mismatched elements: 8 / 8 (100%)
    First 5 mismatches are at indices:
     [0]: 2144.0 (ACTUAL), 4088.0 (DESIRED)
     [1]: 2145.0 (ACTUAL), 4089.0 (DESIRED)
     [2]: 2146.0 (ACTUAL), 4090.0 (DESIRED)
     [3]: 2147.0 (ACTUAL), 4091.0 (DESIRED)
     [4]: 2148.0 (ACTUAL), 4092.0 (DESIRED)
    Max absolute difference among violations: 1944.
    Max relative difference among violations: 0.47553816
     ACTUAL: array([2144., 2145., 2146., 2147., 2148., 2149., 2150., 2151.],
          dtype=float32)
     DESIRED: array([4088., 4089., 4090., 4091., 4092., 4093., 4094., 4095.],
          dtype=float32)
rerun: gpurepro run 'cases/kernels/test_scatter_repeats_an_index.py::test_scatter_repeats_an_index[faulty-g01-t01-p01]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.kernels.test_scatter_repeats_an_index" name="test_scatter_repeats_an_index[fixed-g01-t01-p01]" time="3.411">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.kernels.test_strides_ignored" name="test_strides_ignored[faulty-g01-t01-p01-experts.2]" time="2.682">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.kernels.test_strides_ignored" name="test_strides_ignored[fixed-g01-t01-p01-experts.2]" time="2.318">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.kernels.test_strides_ignored" name="test_strides_ignored[faulty-g01-t01-p01-experts.1]" time="1.604">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: wrong result: the kernel read the gaps
first in rank 0, process 0, repro/kernels/strides_ignored.py:29: assert seen.equal(ours), "the kernel read the gaps"
    cases/kernels/test_strides_ignored.py:12 in test_strides_ignored
        strides_ignored.run(fixed, rank.cell.params["experts"])
    repro/kernels/strides_ignored.py:29 in run
        assert seen.equal(ours), "the kernel read the gaps"
    AssertionError: the kernel read the gaps
    assert tensor([0, 1, 2, 3], device='cuda:0').equal(tensor([ 0,  4,  8, 12], device='cuda:0'))
rerun: gpurepro run 'cases/kernels/test_strides_ignored.py::test_strides_ignored[faulty-g01-t01-p01-experts.1]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.kernels.test_strides_ignored" name="test_strides_ignored[fixed-g01-t01-p01-experts.1]" time="2.209">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.launch.test_cooperative_grid_too_large" name="test_cooperative_grid_too_large[faulty-g01-t01-p01-excess.0]" time="1.570">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.launch.test_cooperative_grid_too_large" name="test_cooperative_grid_too_large[fixed-g01-t01-p01-excess.0]" time="0.754">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.launch.test_cooperative_grid_too_large" name="test_cooperative_grid_too_large[faulty-g01-t01-p01-excess.1]" time="0.479">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorCooperativeLaunchTooLarge (720) from cuLaunchCooperativeKernel
first in rank 0, process 0, repro/launch/cooperative_grid_too_large.py:43: call(driver.cuLaunchCooperativeKernel, kernel, blocks, 1, 1, BLOCK, 1, 1, 0, 0, arguments)
    cases/launch/test_cooperative_grid_too_large.py:13 in test_cooperative_grid_too_large
        cooperative_grid_too_large.run(fixed, **rank.cell.params)
    repro/launch/cooperative_grid_too_large.py:43 in run
        call(driver.cuLaunchCooperativeKernel, kernel, blocks, 1, 1, BLOCK, 1, 1, 0, 0, arguments)
    StatusError: cuLaunchCooperativeKernel returned CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE
rerun: gpurepro run 'cases/launch/test_cooperative_grid_too_large.py::test_cooperative_grid_too_large[faulty-g01-t01-p01-excess.1]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.launch.test_cooperative_grid_too_large" name="test_cooperative_grid_too_large[fixed-g01-t01-p01-excess.1]" time="0.522">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.launch.test_first_launch_waits_for_gate" name="test_first_launch_waits_for_gate[faulty-g01-t01-p01-CUDA_MODULE_LOADING.LAZY]" time="4.077">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: wrong result: the launch waited until the gate gave up
first in rank 0, process 0, repro/launch/first_launch_waits_for_gate.py:37: assert was_opened.item(), "the launch waited until the gate gave up"
    cases/launch/test_first_launch_waits_for_gate.py:14 in test_first_launch_waits_for_gate
        first_launch_waits_for_gate.run(fixed)
    repro/launch/first_launch_waits_for_gate.py:37 in run
        assert was_opened.item(), "the launch waited until the gate gave up"
    AssertionError: the launch waited until the gate gave up
    assert tensor([0], device='cuda:0', dtype=torch.int32).item()
rerun: gpurepro run 'cases/launch/test_first_launch_waits_for_gate.py::test_first_launch_waits_for_gate[faulty-g01-t01-p01-CUDA_MODULE_LOADING.LAZY]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.launch.test_first_launch_waits_for_gate" name="test_first_launch_waits_for_gate[fixed-g01-t01-p01-CUDA_MODULE_LOADING.LAZY]" time="2.472">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.launch.test_grid_y_limit" name="test_grid_y_limit[faulty-g01-t01-p01-rows.65535]" time="0.654">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.launch.test_grid_y_limit" name="test_grid_y_limit[fixed-g01-t01-p01-rows.65535]" time="1.338">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.launch.test_grid_y_limit" name="test_grid_y_limit[faulty-g01-t01-p01-rows.65536]" time="1.211">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorInvalidValue (1) from driver.launchKernel
first in rank 0, process 0, repro/launch/grid_y_limit.py:29: GATHER(grid, (1,), (cp.asarray(values), cp.bool_(fixed), out))
    cases/launch/test_grid_y_limit.py:13 in test_grid_y_limit
        grid_y_limit.run(fixed, **rank.cell.params)
    repro/launch/grid_y_limit.py:29 in run
        GATHER(grid, (1,), (cp.asarray(values), cp.bool_(fixed), out))
    cupy/_core/raw.pyx:101 in cupy._core.raw.RawKernel.__call__
    cupy/cuda/function.pyx:147 in cupy.cuda.function.Function.__call__
    cupy/cuda/function.pyx:129 in cupy.cuda.function._launch
    cupy_backends/cuda/api/driver.pyx:286 in cupy_backends.cuda.api.driver.launchKernel
    cupy_backends/cuda/api/driver.pyx:73 in cupy_backends.cuda.api.driver.check_status
    CUDADriverError: CUDA_ERROR_INVALID_VALUE: invalid argument
rerun: gpurepro run 'cases/launch/test_grid_y_limit.py::test_grid_y_limit[faulty-g01-t01-p01-rows.65536]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.launch.test_grid_y_limit" name="test_grid_y_limit[fixed-g01-t01-p01-rows.65536]" time="1.451">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.launch.test_shared_mem_limit_lowered" name="test_shared_mem_limit_lowered[faulty-g01-t01-p01]" time="1.226">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.launch.test_shared_mem_limit_lowered" name="test_shared_mem_limit_lowered[fixed-g01-t01-p01]" time="1.363">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.launch.test_shared_mem_limit_lowered" name="test_shared_mem_limit_lowered[faulty-g01-t02-p01]" time="1.310">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorInvalidValue (1) from driver.launchKernel
first in rank 0, process 0, repro/launch/shared_mem_limit_lowered.py:52: REVERSE((1,), (THREADS,), (cp.int32(needed // 4), out), shared_mem=needed)
    cases/launch/test_shared_mem_limit_lowered.py:13 in test_shared_mem_limit_lowered
        shared_mem_limit_lowered.run(rank, fixed)
    repro/launch/shared_mem_limit_lowered.py:52 in run
        REVERSE((1,), (THREADS,), (cp.int32(needed // 4), out), shared_mem=needed)
    cupy/_core/raw.pyx:101 in cupy._core.raw.RawKernel.__call__
    cupy/cuda/function.pyx:147 in cupy.cuda.function.Function.__call__
    cupy/cuda/function.pyx:129 in cupy.cuda.function._launch
    cupy_backends/cuda/api/driver.pyx:286 in cupy_backends.cuda.api.driver.launchKernel
    cupy_backends/cuda/api/driver.pyx:73 in cupy_backends.cuda.api.driver.check_status
    CUDADriverError: CUDA_ERROR_INVALID_VALUE: invalid argument
rerun: gpurepro run 'cases/launch/test_shared_mem_limit_lowered.py::test_shared_mem_limit_lowered[faulty-g01-t02-p01]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.launch.test_shared_mem_limit_lowered" name="test_shared_mem_limit_lowered[fixed-g01-t02-p01]" time="1.332">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.launch.test_shared_mem_opt_in" name="test_shared_mem_opt_in[faulty-g01-t01-p01-kib.47]" time="1.299">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.launch.test_shared_mem_opt_in" name="test_shared_mem_opt_in[fixed-g01-t01-p01-kib.47]" time="1.314">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.launch.test_shared_mem_opt_in" name="test_shared_mem_opt_in[faulty-g01-t01-p01-kib.48]" time="1.411">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorInvalidValue (1) from driver.launchKernel
first in rank 0, process 0, repro/launch/shared_mem_opt_in.py:36: mirror((1,), (THREADS,), (cp.int32(dynamic // 4), out), shared_mem=dynamic)
    cases/launch/test_shared_mem_opt_in.py:12 in test_shared_mem_opt_in
        shared_mem_opt_in.run(fixed, **rank.cell.params)
    repro/launch/shared_mem_opt_in.py:36 in run
        mirror((1,), (THREADS,), (cp.int32(dynamic // 4), out), shared_mem=dynamic)
    cupy/_core/raw.pyx:101 in cupy._core.raw.RawKernel.__call__
    cupy/cuda/function.pyx:147 in cupy.cuda.function.Function.__call__
    cupy/cuda/function.pyx:129 in cupy.cuda.function._launch
    cupy_backends/cuda/api/driver.pyx:286 in cupy_backends.cuda.api.driver.launchKernel
    cupy_backends/cuda/api/driver.pyx:73 in cupy_backends.cuda.api.driver.check_status
    CUDADriverError: CUDA_ERROR_INVALID_VALUE: invalid argument
rerun: gpurepro run 'cases/launch/test_shared_mem_opt_in.py::test_shared_mem_opt_in[faulty-g01-t01-p01-kib.48]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.launch.test_shared_mem_opt_in" name="test_shared_mem_opt_in[fixed-g01-t01-p01-kib.48]" time="1.414">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.launch.test_shared_mem_opt_in" name="test_shared_mem_opt_in[faulty-g01-t01-p01-kib.49]" time="1.495">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.launch.test_shared_mem_opt_in" name="test_shared_mem_opt_in[fixed-g01-t01-p01-kib.49]" time="1.422">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.launch.test_too_many_registers" name="test_too_many_registers[faulty-g01-t01-p01-block.256]" time="1.618">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.launch.test_too_many_registers" name="test_too_many_registers[fixed-g01-t01-p01-block.256]" time="1.699">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.launch.test_too_many_registers" name="test_too_many_registers[faulty-g01-t01-p01-block.1024]" time="1.490">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorLaunchOutOfResources (701) from driver.launchKernel
first in rank 0, process 0, repro/launch/too_many_registers.py:35: tally((1,), (block,), (cp.asarray(values), cp.int32(ROWS), out))
    cases/launch/test_too_many_registers.py:13 in test_too_many_registers
        too_many_registers.run(fixed, **rank.cell.params)
    repro/launch/too_many_registers.py:35 in run
        tally((1,), (block,), (cp.asarray(values), cp.int32(ROWS), out))
    cupy/_core/raw.pyx:101 in cupy._core.raw.RawKernel.__call__
    cupy/cuda/function.pyx:147 in cupy.cuda.function.Function.__call__
    cupy/cuda/function.pyx:129 in cupy.cuda.function._launch
    cupy_backends/cuda/api/driver.pyx:286 in cupy_backends.cuda.api.driver.launchKernel
    cupy_backends/cuda/api/driver.pyx:73 in cupy_backends.cuda.api.driver.check_status
    CUDADriverError: CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES: too many resources requested for launch
rerun: gpurepro run 'cases/launch/test_too_many_registers.py::test_too_many_registers[faulty-g01-t01-p01-block.1024]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.launch.test_too_many_registers" name="test_too_many_registers[fixed-g01-t01-p01-block.1024]" time="1.296">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.launch.test_zero_blocks" name="test_zero_blocks[faulty-g01-t01-p01-keys.0]" time="1.169">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorInvalidValue (1) from cuLaunchKernel
first in rank 0, process 0, repro/launch/zero_blocks.py:37: call(driver.cuLaunchKernel, INSERT.kernel.ptr, *grid, *block, 0, 0, arguments, 0)
    cases/launch/test_zero_blocks.py:11 in test_zero_blocks
        zero_blocks.run(fixed, **rank.cell.params)
    repro/launch/zero_blocks.py:42 in run
        insert(keys, size, fixed)
    repro/launch/zero_blocks.py:37 in insert
        call(driver.cuLaunchKernel, INSERT.kernel.ptr, *grid, *block, 0, 0, arguments, 0)
    StatusError: cuLaunchKernel returned CUDA_ERROR_INVALID_VALUE
rerun: gpurepro run 'cases/launch/test_zero_blocks.py::test_zero_blocks[faulty-g01-t01-p01-keys.0]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.launch.test_zero_blocks" name="test_zero_blocks[fixed-g01-t01-p01-keys.0]" time="1.436">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.launch.test_zero_blocks" name="test_zero_blocks[faulty-g01-t01-p01-keys.1]" time="1.520">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.launch.test_zero_blocks" name="test_zero_blocks[fixed-g01-t01-p01-keys.1]" time="1.236">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.leaks.test_array_interface_never_released" name="test_array_interface_never_released[faulty-g01-t01-p01]" time="1.367">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: wrong result: 100 references were kept
first in rank 0, process 0, repro/leaks/array_interface_never_released.py:35: assert kept == 0, f"{kept} references were kept"
    cases/leaks/test_array_interface_never_released.py:12 in test_array_interface_never_released
        array_interface_never_released.run(fixed)
    repro/leaks/array_interface_never_released.py:35 in run
        assert kept == 0, f"{kept} references were kept"
    AssertionError: 100 references were kept
    assert 100 == 0
rerun: gpurepro run 'cases/leaks/test_array_interface_never_released.py::test_array_interface_never_released[faulty-g01-t01-p01]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.leaks.test_array_interface_never_released" name="test_array_interface_never_released[fixed-g01-t01-p01]" time="1.578">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.leaks.test_cublas_leak" name="test_cublas_leak[faulty-g01-t01-p01-operation.dot]" time="0.486">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: leak: 67,108,864 bytes per repeat, over 6 repeats
first in rank 0, process 0
    bytes in use after each repeat: 614465536, 681574400, 748683264, 815792128, 882900992, 950009856, 1017118720
rerun: gpurepro run 'cases/leaks/test_cublas_leak.py::test_cublas_leak[faulty-g01-t01-p01-operation.dot]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.leaks.test_cublas_leak" name="test_cublas_leak[fixed-g01-t01-p01-operation.dot]" time="0.521">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.leaks.test_cublas_leak" name="test_cublas_leak[faulty-g01-t01-p01-operation.gemm]" time="0.624">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: leak: 67,108,864 bytes per repeat, over 6 repeats
first in rank 0, process 0
    bytes in use after each repeat: 614465536, 681574400, 748683264, 815792128, 882900992, 950009856, 1017118720
rerun: gpurepro run 'cases/leaks/test_cublas_leak.py::test_cublas_leak[faulty-g01-t01-p01-operation.gemm]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.leaks.test_cublas_leak" name="test_cublas_leak[fixed-g01-t01-p01-operation.gemm]" time="0.607">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.leaks.test_cublas_workspace_per_stream" name="test_cublas_workspace_per_stream[faulty-g01-t01-p01]" time="0.673">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: leak: 35,651,584 bytes per repeat, over 6 repeats
first in rank 0, process 0
    bytes in use after each repeat: 817889280, 853540864, 889192448, 924844032, 960495616, 996147200, 1031798784
rerun: gpurepro run 'cases/leaks/test_cublas_workspace_per_stream.py::test_cublas_workspace_per_stream[faulty-g01-t01-p01]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.leaks.test_cublas_workspace_per_stream" name="test_cublas_workspace_per_stream[fixed-g01-t01-p01]" time="1.043">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.leaks.test_fft_plan_cache_holds_memory" name="test_fft_plan_cache_holds_memory[faulty-g01-t01-p01-shapes.same]" time="0.794">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.leaks.test_fft_plan_cache_holds_memory" name="test_fft_plan_cache_holds_memory[fixed-g01-t01-p01-shapes.same]" time="0.589">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.leaks.test_fft_plan_cache_holds_memory" name="test_fft_plan_cache_holds_memory[faulty-g01-t01-p01-shapes.new]" time="0.505">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: leak: 37,748,736 bytes per repeat, over 6 repeats
first in rank 0, process 0
    bytes in use after each repeat: 562036736, 578813952, 603979776, 637534208, 679477248, 729808896, 788529152
rerun: gpurepro run 'cases/leaks/test_fft_plan_cache_holds_memory.py::test_fft_plan_cache_holds_memory[faulty-g01-t01-p01-shapes.new]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.leaks.test_fft_plan_cache_holds_memory" name="test_fft_plan_cache_holds_memory[fixed-g01-t01-p01-shapes.new]" time="0.586">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.leaks.test_handle_per_thread_leak" name="test_handle_per_thread_leak[faulty-g01-t01-p01-thread.same]" time="0.625">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.leaks.test_handle_per_thread_leak" name="test_handle_per_thread_leak[fixed-g01-t01-p01-thread.same]" time="0.609">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.leaks.test_handle_per_thread_leak" name="test_handle_per_thread_leak[faulty-g01-t01-p01-thread.new]" time="0.592">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: leak: 67,108,864 bytes per repeat, over 6 repeats
first in rank 0, process 0
    bytes in use after each repeat: 614465536, 681574400, 748683264, 815792128, 882900992, 950009856, 1017118720
rerun: gpurepro run 'cases/leaks/test_handle_per_thread_leak.py::test_handle_per_thread_leak[faulty-g01-t01-p01-thread.new]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.leaks.test_handle_per_thread_leak" name="test_handle_per_thread_leak[fixed-g01-t01-p01-thread.new]" time="0.613">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.leaks.test_per_stream_arena_stranded" name="test_per_stream_arena_stranded[faulty-g01-t01-p01-stream.default]" time="1.273">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.leaks.test_per_stream_arena_stranded" name="test_per_stream_arena_stranded[fixed-g01-t01-p01-stream.default]" time="1.779">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.leaks.test_per_stream_arena_stranded" name="test_per_stream_arena_stranded[faulty-g01-t01-p01-stream.own]" time="1.317">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: wrong result: 16777216 bytes are stranded in the pool
first in rank 0, process 0, repro/leaks/per_stream_arena_stranded.py:30: assert stranded == 0, f"{stranded} bytes are stranded in the pool"
    cases/leaks/test_per_stream_arena_stranded.py:14 in test_per_stream_arena_stranded
        per_stream_arena_stranded.run(fixed, rank.cell.params["stream"] == "own")
    repro/leaks/per_stream_arena_stranded.py:30 in run
        assert stranded == 0, f"{stranded} bytes are stranded in the pool"
    AssertionError: 16777216 bytes are stranded in the pool
    assert 16777216 == 0
rerun: gpurepro run 'cases/leaks/test_per_stream_arena_stranded.py::test_per_stream_arena_stranded[faulty-g01-t01-p01-stream.own]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.leaks.test_per_stream_arena_stranded" name="test_per_stream_arena_stranded[fixed-g01-t01-p01-stream.own]" time="1.004">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.leaks.test_saved_exception_holds_arrays" name="test_saved_exception_holds_arrays[faulty-g01-t01-p01]" time="1.397">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: wrong result: the failed job still holds 8388608 bytes
first in rank 0, process 0, repro/leaks/saved_exception_holds_arrays.py:35: assert held == 0, f"the failed job still holds {held} bytes"
    cases/leaks/test_saved_exception_holds_arrays.py:10 in test_saved_exception_holds_arrays
        saved_exception_holds_arrays.run(fixed)
    repro/leaks/saved_exception_holds_arrays.py:35 in run
        assert held == 0, f"the failed job still holds {held} bytes"
    AssertionError: the failed job still holds 8388608 bytes
    assert 8388608 == 0
rerun: gpurepro run 'cases/leaks/test_saved_exception_holds_arrays.py::test_saved_exception_holds_arrays[faulty-g01-t01-p01]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.leaks.test_saved_exception_holds_arrays" name="test_saved_exception_holds_arrays[fixed-g01-t01-p01]" time="1.582">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.leaks.test_stale_last_error_after_oom" name="test_stale_last_error_after_oom[faulty-g01-t01-p01-request.fits]" time="1.552">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.leaks.test_stale_last_error_after_oom" name="test_stale_last_error_after_oom[fixed-g01-t01-p01-request.fits]" time="1.660">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.leaks.test_stale_last_error_after_oom" name="test_stale_last_error_after_oom[faulty-g01-t01-p01-request.too_large]" time="1.618">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorMemoryAllocation (2) from cudaGetLastError
first in rank 0, process 0, repro/leaks/stale_last_error_after_oom.py:34: call(runtime.cudaGetLastError)  # the check after a launch
    cases/leaks/test_stale_last_error_after_oom.py:15 in test_stale_last_error_after_oom
        stale_last_error_after_oom.run(fixed, fits(rank.cell))
    repro/leaks/stale_last_error_after_oom.py:34 in run
        call(runtime.cudaGetLastError)  # the check after a launch
    StatusError: cudaGetLastError returned cudaErrorMemoryAllocation
rerun: gpurepro run 'cases/leaks/test_stale_last_error_after_oom.py::test_stale_last_error_after_oom[faulty-g01-t01-p01-request.too_large]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.leaks.test_stale_last_error_after_oom" name="test_stale_last_error_after_oom[fixed-g01-t01-p01-request.too_large]" time="1.022">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.leaks.test_view_saved_with_its_base" name="test_view_saved_with_its_base[faulty-g01-t01-p01]" time="0.550">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: leak: 4,198,400 bytes per repeat, over 6 repeats
first in rank 0, process 0
    bytes in use after each repeat: 4198400, 8396800, 12595200, 16793600, 20992000, 25190400, 29388800
rerun: gpurepro run 'cases/leaks/test_view_saved_with_its_base.py::test_view_saved_with_its_base[faulty-g01-t01-p01]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.leaks.test_view_saved_with_its_base" name="test_view_saved_with_its_base[fixed-g01-t01-p01]" time="0.994">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_handle_shared" name="test_cublas_handle_shared[faulty-g01-t01-p01]" time="2.018">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_handle_shared" name="test_cublas_handle_shared[fixed-g01-t01-p01]" time="1.875">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_handle_shared" name="test_cublas_handle_shared[faulty-g01-t02-p01]" time="1.968">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: wrong result: Arrays are not equal
first in rank 0, process 0, repro/libraries/cublas_handle_shared.py:65: np.testing.assert_array_equal(copy.get(), 2, "cuBLAS did not wait for its input")
    cases/libraries/test_cublas_handle_shared.py:12 in test_cublas_handle_shared
        cublas_handle_shared.run(rank, fixed)
    repro/libraries/cublas_handle_shared.py:65 in run
        np.testing.assert_array_equal(copy.get(), 2, "cuBLAS did not wait for its input")
    AssertionError: Arrays are not equal
    cuBLAS did not wait for its input
    Mismatched elements: 256 / 256 (100%)
    First 5 mismatches are at indices:
     [0]: 1.0 (ACTUAL), 2 (DESIRED)
     [1]: 1.0 (ACTUAL), 2 (DESIRED)
     [2]: 1.0 (ACTUAL), 2 (DESIRED)
     [3]: 1.0 (ACTUAL), 2 (DESIRED)
     [4]: 1.0 (ACTUAL), 2 (DESIRED)
    Max absolute difference among violations: 1.
    Max relative difference among violations: 0.5
     ACTUAL: array([1., 1., 1., 1., 1., 1., 1., 1., 1., 1., 1., 1., 1., 1., 1., 1., 1.,
           1., 1., 1., 1., 1., 1., 1., 1., 1., 1., 1., 1., 1., 1., 1., 1., 1.,
           1., 1., 1., 1., 1., 1., 1., 1., 1., 1., 1., 1., 1., 1., 1., 1., 1.,...
     DESIRED: array(2)
rerun: gpurepro run 'cases/libraries/test_cublas_handle_shared.py::test_cublas_handle_shared[faulty-g01-t02-p01]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_handle_shared" name="test_cublas_handle_shared[fixed-g01-t02-p01]" time="2.083">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[faulty-g01-t01-p01-operation.dot-contexts.1]" time="1.785">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[fixed-g01-t01-p01-operation.dot-contexts.1]" time="1.737">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[faulty-g01-t01-p01-operation.dot-contexts.2]" time="2.886">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: CUBLAS_STATUS_MAPPING_ERROR (11) from cublas.sdot
first in rank 0, process 0, repro/libraries/cublas_stale_handle.py:39: cublas.sdot(handle, COUNT, x, 1, x, 1, host.ctypes.data)
    cases/libraries/test_cublas_stale_handle.py:27 in test_cublas_stale_handle
        cublas_stale_handle.run(fixed, rank.device, **rank.cell.params)
    repro/libraries/cublas_stale_handle.py:70 in run
        check(handle, operation)
    repro/libraries/cublas_stale_handle.py:39 in check
        cublas.sdot(handle, COUNT, x, 1, x, 1, host.ctypes.data)
    cupy_backends/cuda/libs/cublas.pyx:815 in cupy_backends.cuda.libs.cublas.sdot
    cupy_backends/cuda/libs/cublas.pyx:822 in cupy_backends.cuda.libs.cublas.sdot
    cupy_backends/cuda/libs/cublas.pyx:595 in cupy_backends.cuda.libs.cublas.check_status
    CUBLASError: CUBLAS_STATUS_MAPPING_ERROR
rerun: gpurepro run 'cases/libraries/test_cublas_stale_handle.py::test_cublas_stale_handle[faulty-g01-t01-p01-operation.dot-contexts.2]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[fixed-g01-t01-p01-operation.dot-contexts.2]" time="3.244">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[faulty-g01-t01-p01-operation.nrm2-contexts.1]" time="1.507">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[fixed-g01-t01-p01-operation.nrm2-contexts.1]" time="1.543">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[faulty-g01-t01-p01-operation.nrm2-contexts.2]" time="2.362">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: CUBLAS_STATUS_MAPPING_ERROR (11) from cublas.snrm2
first in rank 0, process 0, repro/libraries/cublas_stale_handle.py:41: getattr(cublas, f"s{operation}")(handle, COUNT, x, 1, host.ctypes.data)
    cases/libraries/test_cublas_stale_handle.py:27 in test_cublas_stale_handle
        cublas_stale_handle.run(fixed, rank.device, **rank.cell.params)
    repro/libraries/cublas_stale_handle.py:70 in run
        check(handle, operation)
    repro/libraries/cublas_stale_handle.py:41 in check
        getattr(cublas, f"s{operation}")(handle, COUNT, x, 1, host.ctypes.data)
    cupy_backends/cuda/libs/cublas.pyx:869 in cupy_backends.cuda.libs.cublas.snrm2
    cupy_backends/cuda/libs/cublas.pyx:874 in cupy_backends.cuda.libs.cublas.snrm2
    cupy_backends/cuda/libs/cublas.pyx:595 in cupy_backends.cuda.libs.cublas.check_status
    CUBLASError: CUBLAS_STATUS_MAPPING_ERROR
rerun: gpurepro run 'cases/libraries/test_cublas_stale_handle.py::test_cublas_stale_handle[faulty-g01-t01-p01-operation.nrm2-contexts.2]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[fixed-g01-t01-p01-operation.nrm2-contexts.2]" time="3.607">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[faulty-g01-t01-p01-operation.asum-contexts.1]" time="1.571">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[fixed-g01-t01-p01-operation.asum-contexts.1]" time="2.360">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[faulty-g01-t01-p01-operation.asum-contexts.2]" time="2.967">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: CUBLAS_STATUS_MAPPING_ERROR (11) from cublas.sasum
first in rank 0, process 0, repro/libraries/cublas_stale_handle.py:41: getattr(cublas, f"s{operation}")(handle, COUNT, x, 1, host.ctypes.data)
    cases/libraries/test_cublas_stale_handle.py:27 in test_cublas_stale_handle
        cublas_stale_handle.run(fixed, rank.device, **rank.cell.params)
    repro/libraries/cublas_stale_handle.py:70 in run
        check(handle, operation)
    repro/libraries/cublas_stale_handle.py:41 in check
        getattr(cublas, f"s{operation}")(handle, COUNT, x, 1, host.ctypes.data)
    cupy_backends/cuda/libs/cublas.pyx:750 in cupy_backends.cuda.libs.cublas.sasum
    cupy_backends/cuda/libs/cublas.pyx:755 in cupy_backends.cuda.libs.cublas.sasum
    cupy_backends/cuda/libs/cublas.pyx:595 in cupy_backends.cuda.libs.cublas.check_status
    CUBLASError: CUBLAS_STATUS_MAPPING_ERROR
rerun: gpurepro run 'cases/libraries/test_cublas_stale_handle.py::test_cublas_stale_handle[faulty-g01-t01-p01-operation.asum-contexts.2]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[fixed-g01-t01-p01-operation.asum-contexts.2]" time="2.599">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[faulty-g01-t01-p01-operation.scal-contexts.1]" time="1.572">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[fixed-g01-t01-p01-operation.scal-contexts.1]" time="1.167">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[faulty-g01-t01-p01-operation.scal-contexts.2]" time="2.106">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[fixed-g01-t01-p01-operation.scal-contexts.2]" time="1.635">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[faulty-g01-t01-p01-operation.gemm-contexts.1]" time="0.809">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[fixed-g01-t01-p01-operation.gemm-contexts.1]" time="0.662">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[faulty-g01-t01-p01-operation.gemm-contexts.2]" time="1.293">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[fixed-g01-t01-p01-operation.gemm-contexts.2]" time="1.513">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_zero_stride" name="test_cublas_zero_stride[faulty-g01-t01-p01-gradient.dense]" time="1.399">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_zero_stride" name="test_cublas_zero_stride[fixed-g01-t01-p01-gradient.dense]" time="1.435">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_zero_stride" name="test_cublas_zero_stride[faulty-g01-t01-p01-gradient.broadcast]" time="1.195">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: CUBLAS_STATUS_INVALID_VALUE (7) from cublas.sger
first in rank 0, process 0, repro/libraries/cublas_zero_stride.py:31: cp.cuda.cublas.sger(handle, SIZE, SIZE, one.ctypes.data, *vectors, outer.data.ptr, SIZE)
    cases/libraries/test_cublas_zero_stride.py:15 in test_cublas_zero_stride
        cublas_zero_stride.run(fixed, broadcast(rank.cell))
    repro/libraries/cublas_zero_stride.py:31 in run
        cp.cuda.cublas.sger(handle, SIZE, SIZE, one.ctypes.data, *vectors, outer.data.ptr, SIZE)
    cupy_backends/cuda/libs/cublas.pyx:987 in cupy_backends.cuda.libs.cublas.sger
    cupy_backends/cuda/libs/cublas.pyx:994 in cupy_backends.cuda.libs.cublas.sger
    cupy_backends/cuda/libs/cublas.pyx:595 in cupy_backends.cuda.libs.cublas.check_status
    CUBLASError: CUBLAS_STATUS_INVALID_VALUE
log: logs/test_cublas_zero_stride_faulty-g01-t01-p01-gradient.broadcast_752d10f5/trial0-process0.log
rerun: gpurepro run 'cases/libraries/test_cublas_zero_stride.py::test_cublas_zero_stride[faulty-g01-t01-p01-gradient.broadcast]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_zero_stride" name="test_cublas_zero_stride[fixed-g01-t01-p01-gradient.broadcast]" time="1.588">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_cudnn_attention_scores_padding" name="test_cudnn_attention_scores_padding[faulty-g01-t01-p01-length.256]" time="5.244">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_cudnn_attention_scores_padding" name="test_cudnn_attention_scores_padding[fixed-g01-t01-p01-length.256]" time="2.766">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_cudnn_attention_scores_padding" name="test_cudnn_attention_scores_padding[faulty-g01-t01-p01-length.192]" time="3.282">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: wrong result: the queries' gradient is NaN
first in rank 0, process 0, repro/libraries/cudnn_attention_scores_padding.py:31: assert inputs[0].grad.isfinite().all(), "the queries' gradient is NaN"
    cases/libraries/test_cudnn_attention_scores_padding.py:13 in test_cudnn_attention_scores_padding
        cudnn_attention_scores_padding.run(fixed, rank.cell.params["length"])
    repro/libraries/cudnn_attention_scores_padding.py:31 in run
        assert inputs[0].grad.isfinite().all(), "the queries' gradient is NaN"
    AssertionError: the queries' gradient is NaN
    assert [tensor([[[[1.0000, 0.0332, 0.1074,  ..., 0.0723, 0.0684, 0... device='cuda:0', dtype=torch.bfloat16, requires_grad=True), tensor([[[[-1.0240e+03,  1.8677e-02,  1.0303e-01,  ...,  1...='cuda:0', dtype=torch.bfloat16, requires_grad=True), tensor([[[[0.0493, 0.0124, 0.1123,  ..., 0.0356, 0.0962
rerun: gpurepro run 'cases/libraries/test_cudnn_attention_scores_padding.py::test_cudnn_attention_scores_padding[faulty-g01-t01-p01-length.192]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_cudnn_attention_scores_padding" name="test_cudnn_attention_scores_padding[fixed-g01-t01-p01-length.192]" time="2.068">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_cufft_c2r_destroys_input" name="test_cufft_c2r_destroys_input[faulty-g01-t01-p01-output.complex]" time="1.730">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_cufft_c2r_destroys_input" name="test_cufft_c2r_destroys_input[fixed-g01-t01-p01-output.complex]" time="1.481">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_cufft_c2r_destroys_input" name="test_cufft_c2r_destroys_input[faulty-g01-t01-p01-output.real]" time="0.947">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: wrong result: the transform changed its input
first in rank 0, process 0, repro/libraries/cufft_c2r_destroys_input.py:35: assert np.array_equal(spectrum.get(), original), "the transform changed its input"
    cases/libraries/test_cufft_c2r_destroys_input.py:15 in test_cufft_c2r_destroys_input
        cufft_c2r_destroys_input.run(fixed, rank.cell.params["output"] == "real")
    repro/libraries/cufft_c2r_destroys_input.py:35 in run
        assert np.array_equal(spectrum.get(), original), "the transform changed its input"
    AssertionError: the transform changed its input
    assert np.array_equal(array([[ 3.5146051e+04+0.0000000e+00j, -3.1506033e+02-2.36...46e+02-1.3241431e-04j]], shape=(256, 129), dtype=complex64).get(), array([[ 3.2776336e+04  +0.j        , -2.2607248e+01 +56.3...1 +84.15492j   ]], shape=(256, 129), dtype=complex64))
rerun: gpurepro run 'cases/libraries/test_cufft_c2r_destroys_input.py::test_cufft_c2r_destroys_input[faulty-g01-t01-p01-output.real]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_cufft_c2r_destroys_input" name="test_cufft_c2r_destroys_input[fixed-g01-t01-p01-output.real]" time="1.127">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_cufft_unaligned_real_input" name="test_cufft_unaligned_real_input[faulty-g01-t01-p01-side.35]" time="1.260">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: CUFFT_INVALID_VALUE (4) from cufft.execD2Z
first in rank 0, process 0, repro/libraries/cufft_unaligned_real_input.py:21: np.testing.assert_allclose(cp.fft.rfftn(volume).get(), np.fft.rfftn(batch[1]), atol=1e-8)
    cases/libraries/test_cufft_unaligned_real_input.py:12 in test_cufft_unaligned_real_input
        cufft_unaligned_real_input.run(fixed, **rank.cell.params)
    repro/libraries/cufft_unaligned_real_input.py:21 in run
        np.testing.assert_allclose(cp.fft.rfftn(volume).get(), np.fft.rfftn(batch[1]), atol=1e-8)
    cupy/fft/_fft.py:970 in rfftn
        return func(a, s, axes, norm, cufft.CUFFT_FORWARD, 'R2C')
    cupy/fft/_fft.py:630 in _fftn
        a = _exec_fftn(a, direction, value_type, norm=norm, axes=axes_sorted,
    cupy/fft/_fft.py:570 in _exec_fftn
        plan.fft(a, out, direction)
    cupy/cuda/cufft.pyx:923 in cupy.cuda.cufft.PlanNd.fft
        execD2Z(plan, a.data.ptr, out.data.ptr)
    cupy/cuda/cufft.pyx:1219 in cupy.cuda.cufft.execD2Z
        check_result(result)
    cupy/cuda/cufft.pyx:232 in cupy.cuda.cufft.check_result
        raise CuFFTError(result)
    CuFFTError: CUFFT_INVALID_VALUE
rerun: gpurepro run 'cases/libraries/test_cufft_unaligned_real_input.py::test_cufft_unaligned_real_input[faulty-g01-t01-p01-side.35]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_cufft_unaligned_real_input" name="test_cufft_unaligned_real_input[fixed-g01-t01-p01-side.35]" time="1.330">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_cufft_unaligned_real_input" name="test_cufft_unaligned_real_input[faulty-g01-t01-p01-side.36]" time="1.187">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_cufft_unaligned_real_input" name="test_cufft_unaligned_real_input[fixed-g01-t01-p01-side.36]" time="1.593">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_curand_odd_length" name="test_curand_odd_length[faulty-g01-t01-p01-count.4096]" time="1.019">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_curand_odd_length" name="test_curand_odd_length[fixed-g01-t01-p01-count.4096]" time="1.468">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_curand_odd_length" name="test_curand_odd_length[faulty-g01-t01-p01-count.4097]" time="1.348">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: CURAND_STATUS_LENGTH_NOT_MULTIPLE (105) from curandGenerateNormal
first in rank 0, process 0, repro/libraries/curand_odd_length.py:31: curand.call("curandGenerateNormal", generator, *arguments)
    cases/libraries/test_curand_odd_length.py:13 in test_curand_odd_length
        curand_odd_length.run(fixed, **rank.cell.params)
    repro/libraries/curand_odd_length.py:31 in run
        curand.call("curandGenerateNormal", generator, *arguments)
    LibraryError: curandGenerateNormal returned 105
rerun: gpurepro run 'cases/libraries/test_curand_odd_length.py::test_curand_odd_length[faulty-g01-t01-p01-count.4097]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_curand_odd_length" name="test_curand_odd_length[fixed-g01-t01-p01-count.4097]" time="1.288">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_cusolver_devinfo_ignored" name="test_cusolver_devinfo_ignored[faulty-g01-t01-p01-matrix.definite]" time="1.904">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_cusolver_devinfo_ignored" name="test_cusolver_devinfo_ignored[fixed-g01-t01-p01-matrix.definite]" time="1.938">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_cusolver_devinfo_ignored" name="test_cusolver_devinfo_ignored[faulty-g01-t01-p01-matrix.indefinite]" time="1.347">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: wrong result: Not equal to tolerance rtol=1e-07, atol=0
first in rank 0, process 0, repro/libraries/cusolver_devinfo_ignored.py:28: np.testing.assert_allclose(factor @ factor.T, matrix, err_msg="returned a false factor")
    cases/libraries/test_cusolver_devinfo_ignored.py:17 in test_cusolver_devinfo_ignored
        cusolver_devinfo_ignored.run(fixed, definite(rank.cell))
    repro/libraries/cusolver_devinfo_ignored.py:28 in run
        np.testing.assert_allclose(factor @ factor.T, matrix, err_msg="returned a false factor")
    AssertionError: Not equal to tolerance rtol=1e-07, atol=0
    returned a false factor
    nan location mismatch:
     ACTUAL: array([[ 4., nan],
           [nan, nan]])
     DESIRED: array([[ 4.,  2.],
           [ 2., -3.]])
rerun: gpurepro run 'cases/libraries/test_cusolver_devinfo_ignored.py::test_cusolver_devinfo_ignored[faulty-g01-t01-p01-matrix.indefinite]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_cusolver_devinfo_ignored" name="test_cusolver_devinfo_ignored[fixed-g01-t01-p01-matrix.indefinite]" time="1.304">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_delaunay_drops_determinant" name="test_delaunay_drops_determinant[faulty-g01-t01-p01]" time="9.481">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: ValueError: The input is degenerate, the extreme points are close to coplanar
first in rank 0, process 0, repro/libraries/delaunay_drops_determinant.py:26: assert len(Delaunay(cp.asarray(points)).simplices) == 2
    cases/libraries/test_delaunay_drops_determinant.py:11 in test_delaunay_drops_determinant
        delaunay_drops_determinant.run(fixed)
    repro/libraries/delaunay_drops_determinant.py:26 in run
        assert len(Delaunay(cp.asarray(points)).simplices) == 2
    cupyx/scipy/spatial/_delaunay.py:66 in __init__
        self.simplices, self.neighbors = self._triangulator.compute()
    cupyx/scipy/spatial/delaunay_2d/_tri.py:531 in compute
        self._init_for_flip()
    cupyx/scipy/spatial/delaunay_2d/_tri.py:155 in _init_for_flip
        self._construct_initial_triangles()
    cupyx/scipy/spatial/delaunay_2d/_tri.py:93 in _construct_initial_triangles
        raise ValueError(
    ValueError: The input is degenerate, the extreme points are close to coplanar
rerun: gpurepro run 'cases/libraries/test_delaunay_drops_determinant.py::test_delaunay_drops_determinant[faulty-g01-t01-p01]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_delaunay_drops_determinant" name="test_delaunay_drops_determinant[fixed-g01-t01-p01]" time="11.924">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_percentile_of_nothing" name="test_percentile_of_nothing[faulty-g01-t01-p01-size.1]" time="1.827">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_percentile_of_nothing" name="test_percentile_of_nothing[fixed-g01-t01-p01-size.1]" time="1.188">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_percentile_of_nothing" name="test_percentile_of_nothing[faulty-g01-t01-p01-size.0]" time="1.156">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorIllegalAddress (700) from runtime.memcpyAsync
first in rank 0, process 0, repro/libraries/percentile_of_nothing.py:21: return float(cp.percentile(values, 50))
    cases/libraries/test_percentile_of_nothing.py:12 in test_percentile_of_nothing
        percentile_of_nothing.run(fixed, rank.cell.params["size"])
    repro/libraries/percentile_of_nothing.py:27 in run
        result = math.nan if fixed and not values.size else median(values)
    repro/libraries/percentile_of_nothing.py:21 in median
        return float(cp.percentile(values, 50))
    cupy/_core/core.pyx:2052 in cupy._core.core._ndarray_base.__float__
    cupy/_core/core.pyx:2203 in cupy._core.core._ndarray_base.get
    cupy/cuda/memory.pyx:722 in cupy.cuda.memory.MemoryPointer.copy_to_host_async
    cupy_backends/cuda/api/runtime.pyx:627 in cupy_backends.cuda.api.runtime.memcpyAsync
    cupy_backends/cuda/api/runtime.pyx:146 in cupy_backends.cuda.api.runtime.check_status
    CUDARuntimeError: cudaErrorIllegalAddress: an illegal memory access was encountered
rerun: gpurepro run 'cases/libraries/test_percentile_of_nothing.py::test_percentile_of_nothing[faulty-g01-t01-p01-size.0]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_percentile_of_nothing" name="test_percentile_of_nothing[fixed-g01-t01-p01-size.0]" time="0.821">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_product_overwrites_its_input" name="test_product_overwrites_its_input[faulty-g01-t01-p01]" time="1.774">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: wrong result: the product read its own output
first in rank 0, process 0, repro/libraries/product_overwrites_its_input.py:20: assert product.equal(wanted), "the product read its own output"
    cases/libraries/test_product_overwrites_its_input.py:12 in test_product_overwrites_its_input
        product_overwrites_its_input.run(fixed)
    repro/libraries/product_overwrites_its_input.py:20 in run
        assert product.equal(wanted), "the product read its own output"
    AssertionError: the product read its own output
    assert tensor([[79., 78., 77.,  ..., 77., 78., 79.], [79....    [79., 78., 77.,  ..., 77., 78., 79.]], device='cuda:0').equal(tensor([[79., 78., 77.,  ...,  2.,  1.,  0.], [79....    [79., 78., 77.,  ...,  2.,  1.,  0.]], device='cuda:0'))
rerun: gpurepro run 'cases/libraries/test_product_overwrites_its_input.py::test_product_overwrites_its_input[faulty-g01-t01-p01]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_product_overwrites_its_input" name="test_product_overwrites_its_input[fixed-g01-t01-p01]" time="2.080">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_rrelu_noise_lost" name="test_rrelu_noise_lost[faulty-g01-t01-p01]" time="1.254">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: wrong result: the noise was not written
first in rank 0, process 0, repro/libraries/rrelu_noise_lost.py:27: assert outputs.equal(inputs * noise), "the noise was not written"
    cases/libraries/test_rrelu_noise_lost.py:12 in test_rrelu_noise_lost
        rrelu_noise_lost.run(fixed)
    repro/libraries/rrelu_noise_lost.py:27 in run
        assert outputs.equal(inputs * noise), "the noise was not written"
    AssertionError: the noise was not written
    assert tensor([[-0.3188, -0.4181, -0.2849, -0.4301, -0.4028, -0.4....4335, -0.4498, -0.3199, -0.3424]], device='cuda:0').equal(tensor([[-1., -1., -1., -1., -1., -1., -1., -1., -1., -1.,..., -1., -1., -1., -1., -1., -1.]], device='cuda:0') * tensor([[0., 0., 0., 0., 0., 0., 0., 0., 0., 0., 0., 0., 0.
rerun: gpurepro run 'cases/libraries/test_rrelu_noise_lost.py::test_rrelu_noise_lost[faulty-g01-t01-p01]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.libraries.test_rrelu_noise_lost" name="test_rrelu_noise_lost[fixed-g01-t01-p01]" time="1.530">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.memory.test_bound_is_inclusive" name="test_bound_is_inclusive[faulty-g01-t01-p01]" time="2.236">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: sanitizer: Write past the end, at byte 4,006 of an allocation of 4,004 bytes in 2 of 2 trials
first in rank 0, process 0
note: The allocation: 4,004 bytes, made at repro/memory/bound_is_inclusive.py:30. It was written past its end.
note: Guarded 1 of 1 allocation.
rerun: gpurepro run 'cases/memory/test_bound_is_inclusive.py::test_bound_is_inclusive[faulty-g01-t01-p01]' --guard --device cuda</system-out>
    </testcase>
    <testcase classname="cases.memory.test_bound_is_inclusive" name="test_bound_is_inclusive[fixed-g01-t01-p01]" time="1.831">
      <system-out>verdict: pass
device: hardware
note: Guarded 1 of 1 allocation.</system-out>
    </testcase>
    <testcase classname="cases.memory.test_cache_tail_masked" name="test_cache_tail_masked[faulty-g01-t01-p01]" time="12.567">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: wrong result: Tensor-likes are not close! in 2 of 2 trials
first in rank 0, process 0, repro/memory/cache_tail_masked.py:25: torch.testing.assert_close(output.cpu(), torch.full((WIDTH,), 3.0))
    cases/memory/test_cache_tail_masked.py:12 in test_cache_tail_masked
        cache_tail_masked.run(fixed)
    repro/memory/cache_tail_masked.py:25 in run
        torch.testing.assert_close(output.cpu(), torch.full((WIDTH,), 3.0))
    AssertionError: Tensor-likes are not close!

    Mismatched elements: 32 / 32 (100.0%)
    Greatest absolute difference: nan at index (0,) (up to 1e-05 allowed)
    Greatest relative difference: nan at index (0,) (up to 1.3e-06 allowed)
note: The allocation: 4,096 bytes, made at repro/memory/cache_tail_masked.py:19. It was probably read before it was written, out of bounds, or after it was freed.
note: Guarded 9 of 9 allocations.
rerun: gpurepro run 'cases/memory/test_cache_tail_masked.py::test_cache_tail_masked[faulty-g01-t01-p01]' --guard --device cuda</system-out>
    </testcase>
    <testcase classname="cases.memory.test_cache_tail_masked" name="test_cache_tail_masked[fixed-g01-t01-p01]" time="2.500">
      <system-out>verdict: pass
device: hardware
note: Guarded 9 of 9 allocations.</system-out>
    </testcase>
    <testcase classname="cases.memory.test_mask_of_longer_operand" name="test_mask_of_longer_operand[faulty-g01-t01-p01]" time="15.463">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorIllegalAddress (700) in 1 of 2 trials
first in rank 0, process 0, repro/memory/mask_of_longer_operand.py:43: assert out.item() == 6 * SIZE
    cases/memory/test_mask_of_longer_operand.py:12 in test_mask_of_longer_operand
        mask_of_longer_operand.run(fixed)
    repro/memory/mask_of_longer_operand.py:43 in run
        assert out.item() == 6 * SIZE
    AcceleratorError: CUDA error: an illegal memory access was encountered
    Search for `cudaErrorIllegalAddress' in https://docs.nvidia.com/cuda/cuda-runtime-api/group__CUDART__TYPES.html for more information.
    CUDA kernel errors might be asynchronously reported at some other API call, so the stacktrace below might be incorrect.
    For debugging consider passing CUDA_LAUNCH_BLOCKING=1
    Compile with `TORCH_USE_CUDA_DSA` to enable device-side assertions.
kernel: weighted_sum
note: The allocation: 400 bytes, made at repro/memory/mask_of_longer_operand.py:39. It was probably used past its end.
note: The work that faulted was launched at repro/memory/mask_of_longer_operand.py:42.
rerun: gpurepro run 'cases/memory/test_mask_of_longer_operand.py::test_mask_of_longer_operand[faulty-g01-t01-p01]' --guard --device cuda</system-out>
    </testcase>
    <testcase classname="cases.memory.test_mask_of_longer_operand" name="test_mask_of_longer_operand[fixed-g01-t01-p01]" time="4.995">
      <system-out>verdict: pass
device: hardware
note: Guarded 3 of 3 allocations.</system-out>
    </testcase>
    <testcase classname="cases.memory.test_padding_state_gathered" name="test_padding_state_gathered[faulty-g01-t01-p01]" time="13.440">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorIllegalAddress (700) in 1 of 2 trials
first in rank 0, process 0, repro/memory/padding_state_gathered.py:37: assert out.cpu()[:3].equal(on_host[[5, 2, 7]])
    cases/memory/test_padding_state_gathered.py:12 in test_padding_state_gathered
        padding_state_gathered.run(fixed)
    repro/memory/padding_state_gathered.py:37 in run
        assert out.cpu()[:3].equal(on_host[[5, 2, 7]])
    AcceleratorError: CUDA error: an illegal memory access was encountered
    Search for `cudaErrorIllegalAddress' in https://docs.nvidia.com/cuda/cuda-runtime-api/group__CUDART__TYPES.html for more information.
    CUDA kernel errors might be asynchronously reported at some other API call, so the stacktrace below might be incorrect.
    For debugging consider passing CUDA_LAUNCH_BLOCKING=1
    Compile with `TORCH_USE_CUDA_DSA` to enable device-side assertions.
kernel: gather
note: The allocation: 32 bytes, made at repro/memory/padding_state_gathered.py:32. It was probably used before its start.
note: The work that faulted was launched at repro/memory/padding_state_gathered.py:36.
rerun: gpurepro run 'cases/memory/test_padding_state_gathered.py::test_padding_state_gathered[faulty-g01-t01-p01]' --guard --device cuda</system-out>
    </testcase>
    <testcase classname="cases.memory.test_padding_state_gathered" name="test_padding_state_gathered[fixed-g01-t01-p01]" time="5.019">
      <system-out>verdict: pass
device: hardware
note: Guarded 4 of 4 allocations.</system-out>
    </testcase>
    <testcase classname="cases.memory.test_pointer_to_temporary" name="test_pointer_to_temporary[faulty-g01-t01-p01]" time="31.787">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorIllegalAddress (700) in 2 of 2 trials
first in rank 0, process 0, repro/memory/pointer_to_temporary.py:40: assert out.cpu().equal(torch.stack([on_host, on_host.T]))
    cases/memory/test_pointer_to_temporary.py:12 in test_pointer_to_temporary
        pointer_to_temporary.run(fixed)
    repro/memory/pointer_to_temporary.py:40 in run
        assert out.cpu().equal(torch.stack([on_host, on_host.T]))
    AcceleratorError: CUDA error: an illegal memory access was encountered
    Search for `cudaErrorIllegalAddress' in https://docs.nvidia.com/cuda/cuda-runtime-api/group__CUDART__TYPES.html for more information.
    CUDA kernel errors might be asynchronously reported at some other API call, so the stacktrace below might be incorrect.
    For debugging consider passing CUDA_LAUNCH_BLOCKING=1
    Compile with `TORCH_USE_CUDA_DSA` to enable device-side assertions.
kernel: stack
note: The allocation: 1,024 bytes, made at repro/memory/pointer_to_temporary.py:38, freed at repro/memory/pointer_to_temporary.py:38. It was probably used past its end, or after it was freed.
note: The work that faulted was launched at repro/memory/pointer_to_temporary.py:39.
rerun: gpurepro run 'cases/memory/test_pointer_to_temporary.py::test_pointer_to_temporary[faulty-g01-t01-p01]' --guard --device cuda</system-out>
    </testcase>
    <testcase classname="cases.memory.test_pointer_to_temporary" name="test_pointer_to_temporary[fixed-g01-t01-p01]" time="4.238">
      <system-out>verdict: pass
device: hardware
note: Guarded 4 of 4 allocations.</system-out>
    </testcase>
    <testcase classname="cases.memory.test_position_past_block_table" name="test_position_past_block_table[faulty-g01-t01-p01]" time="11.971">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorIllegalAddress (700) in 1 of 2 trials
first in rank 0, process 0, repro/memory/position_past_block_table.py:48: assert slots.tolist()[:-2] == [10, 11, 12, 13, 2 * longest - 2, 2 * longest - 1]
    cases/memory/test_position_past_block_table.py:12 in test_position_past_block_table
        position_past_block_table.run(fixed)
    repro/memory/position_past_block_table.py:48 in run
        assert slots.tolist()[:-2] == [10, 11, 12, 13, 2 * longest - 2, 2 * longest - 1]
    AcceleratorError: CUDA error: an illegal memory access was encountered
    Search for `cudaErrorIllegalAddress' in https://docs.nvidia.com/cuda/cuda-runtime-api/group__CUDART__TYPES.html for more information.
    CUDA kernel errors might be asynchronously reported at some other API call, so the stacktrace below might be incorrect.
    For debugging consider passing CUDA_LAUNCH_BLOCKING=1
    Compile with `TORCH_USE_CUDA_DSA` to enable device-side assertions.
kernel: find_slots
note: The allocation: 256 bytes, made at repro/memory/position_past_block_table.py:44. It was probably used past its end.
note: The work that faulted was launched at repro/memory/position_past_block_table.py:47.
rerun: gpurepro run 'cases/memory/test_position_past_block_table.py::test_position_past_block_table[faulty-g01-t01-p01]' --guard --device cuda</system-out>
    </testcase>
    <testcase classname="cases.memory.test_position_past_block_table" name="test_position_past_block_table[fixed-g01-t01-p01]" time="5.190">
      <system-out>verdict: pass
device: hardware
note: Guarded 3 of 3 allocations.</system-out>
    </testcase>
    <testcase classname="cases.memory.test_stencil_reads_before_start" name="test_stencil_reads_before_start[faulty-g01-t01-p01]" time="6.704">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorIllegalAddress (700) from runtime.memcpyAsync in 1 of 2 trials
first in rank 0, process 0, repro/memory/stencil_reads_before_start.py:33: np.testing.assert_array_equal(slopes.get()[1:], 1)
    cases/memory/test_stencil_reads_before_start.py:11 in test_stencil_reads_before_start
        stencil_reads_before_start.run(fixed)
    repro/memory/stencil_reads_before_start.py:33 in run
        np.testing.assert_array_equal(slopes.get()[1:], 1)
    cupy/_core/core.pyx:2098 in cupy._core.core._ndarray_base.get
    cupy/_core/core.pyx:2203 in cupy._core.core._ndarray_base.get
    cupy/cuda/memory.pyx:722 in cupy.cuda.memory.MemoryPointer.copy_to_host_async
    cupy_backends/cuda/api/runtime.pyx:627 in cupy_backends.cuda.api.runtime.memcpyAsync
    cupy_backends/cuda/api/runtime.pyx:146 in cupy_backends.cuda.api.runtime.check_status
    CUDARuntimeError: cudaErrorIllegalAddress: an illegal memory access was encountered
kernel: difference
note: The allocation: 1,024 bytes, made at repro/memory/stencil_reads_before_start.py:31. It was probably used before its start.
note: The work that faulted was launched at repro/memory/stencil_reads_before_start.py:32.
rerun: gpurepro run 'cases/memory/test_stencil_reads_before_start.py::test_stencil_reads_before_start[faulty-g01-t01-p01]' --guard --device cuda</system-out>
    </testcase>
    <testcase classname="cases.memory.test_stencil_reads_before_start" name="test_stencil_reads_before_start[fixed-g01-t01-p01]" time="3.060">
      <system-out>verdict: pass
device: hardware
note: Guarded 2 of 2 allocations.</system-out>
    </testcase>
    <testcase classname="cases.memory.test_truncated_rows_unwritten" name="test_truncated_rows_unwritten[faulty-g01-t01-p01]" time="22.252">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: wrong result: a truncated row has a gradient in 2 of 2 trials
first in rank 0, process 0, repro/memory/truncated_rows_unwritten.py:26: assert gradient.sum().item() == sum(kept) * WIDTH, "a truncated row has a gradient"
    cases/memory/test_truncated_rows_unwritten.py:12 in test_truncated_rows_unwritten
        truncated_rows_unwritten.run(fixed)
    repro/memory/truncated_rows_unwritten.py:26 in run
        assert gradient.sum().item() == sum(kept) * WIDTH, "a truncated row has a gradient"
    AssertionError: a truncated row has a gradient
note: The allocation: 1,792 bytes, made at repro/memory/truncated_rows_unwritten.py:22. It was probably read before it was written, out of bounds, or after it was freed.
note: Guarded 70 of 70 allocations.
rerun: gpurepro run 'cases/memory/test_truncated_rows_unwritten.py::test_truncated_rows_unwritten[faulty-g01-t01-p01]' --guard --device cuda</system-out>
    </testcase>
    <testcase classname="cases.memory.test_truncated_rows_unwritten" name="test_truncated_rows_unwritten[fixed-g01-t01-p01]" time="3.601">
      <system-out>verdict: pass
device: hardware
note: Guarded 3 of 3 allocations.</system-out>
    </testcase>
    <testcase classname="cases.nccl.test_bucket_refilled_in_reduction" name="test_bucket_refilled_in_reduction[faulty-g01-t01-p01]" time="32.824">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: wrong result: a layer got another's gradient in 3 of 7 trials
first in rank 0, process 0, repro/nccl/bucket_refilled_in_reduction.py:42: assert reduced == gradients, "a layer got another's gradient"
    cases/nccl/test_bucket_refilled_in_reduction.py:14 in test_bucket_refilled_in_reduction
        bucket_refilled_in_reduction.run(fixed)
    repro/nccl/bucket_refilled_in_reduction.py:42 in run
        assert reduced == gradients, "a layer got another's gradient"
    AssertionError: a layer got another's gradient
    assert [3.0, 4.0, 3.0, 4.0] == [1.0, 2.0, 3.0, 4.0]
     +  at index 0: 3.0 != 1.0
note: Plan 2 of 7 held back stream 1, with the body run twice: 1 delay, 0.125 s in all.
rerun: gpurepro run 'cases/nccl/test_bucket_refilled_in_reduction.py::test_bucket_refilled_in_reduction[faulty-g01-t01-p01]' --shake --device cuda</system-out>
    </testcase>
    <testcase classname="cases.nccl.test_bucket_refilled_in_reduction" name="test_bucket_refilled_in_reduction[fixed-g01-t01-p01]" time="35.200">
      <system-out>verdict: pass
device: hardware
note: Plan 1 of 7 held back stream 0, with the body run twice: 28 delays, 0.987 s in all.</system-out>
    </testcase>
    <testcase classname="cases.nccl.test_collective_mismatch (shared)" name="test_collective_mismatch[faulty-g02-t01-p02-NCCL_RUNTIME_CONNECT.0]" time="5.003">
      <system-out>verdict: reproduced
device: shared
reproduced [shared]: hang: still running at the deadline of 3 s
first in rank 0, process 0, repro/nccl/collective_mismatch.py:46: stream.synchronize()  # waits for the other ranks
    rank 0 (running):
    cases/nccl/test_collective_mismatch.py:15 in test_collective_mismatch
        collective_mismatch.run(rank, fixed)
    repro/nccl/collective_mismatch.py:46 in run
        stream.synchronize()  # waits for the other ranks
    rank 1 (waiting):
    cases/nccl/test_collective_mismatch.py:15 in test_collective_mismatch
        collective_mismatch.run(rank, fixed)
    repro/nccl/collective_mismatch.py:50 in run
        rank.barrier()
rerun: gpurepro run 'cases/nccl/test_collective_mismatch.py::test_collective_mismatch[faulty-g02-t01-p02-NCCL_RUNTIME_CONNECT.0]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.nccl.test_collective_mismatch (shared)" name="test_collective_mismatch[fixed-g02-t01-p02-NCCL_RUNTIME_CONNECT.0]" time="3.138">
      <system-out>verdict: pass
device: shared</system-out>
    </testcase>
    <testcase classname="cases.nccl.test_collective_mismatch (shared)" name="test_collective_mismatch[faulty-g03-t01-p03-NCCL_RUNTIME_CONNECT.0]" time="5.739">
      <system-out>verdict: reproduced
device: shared
reproduced [shared]: hang: still running at the deadline of 3 s
first in rank 0, process 0, repro/nccl/collective_mismatch.py:46: stream.synchronize()  # waits for the other ranks
    rank 0 (running):
    cases/nccl/test_collective_mismatch.py:15 in test_collective_mismatch
        collective_mismatch.run(rank, fixed)
    repro/nccl/collective_mismatch.py:46 in run
        stream.synchronize()  # waits for the other ranks
    ranks 1 and 2 (waiting):
    cases/nccl/test_collective_mismatch.py:15 in test_collective_mismatch
        collective_mismatch.run(rank, fixed)
    repro/nccl/collective_mismatch.py:50 in run
        rank.barrier()
rerun: gpurepro run 'cases/nccl/test_collective_mismatch.py::test_collective_mismatch[faulty-g03-t01-p03-NCCL_RUNTIME_CONNECT.0]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.nccl.test_collective_mismatch (shared)" name="test_collective_mismatch[fixed-g03-t01-p03-NCCL_RUNTIME_CONNECT.0]" time="3.512">
      <system-out>verdict: pass
device: shared</system-out>
    </testcase>
    <testcase classname="cases.nccl.test_collective_mismatch (shared)" name="test_collective_mismatch[faulty-g04-t01-p04-NCCL_RUNTIME_CONNECT.0]" time="5.599">
      <system-out>verdict: reproduced
device: shared
reproduced [shared]: hang: still running at the deadline of 3 s
first in rank 0, process 0, repro/nccl/collective_mismatch.py:46: stream.synchronize()  # waits for the other ranks
    rank 0 (running):
    cases/nccl/test_collective_mismatch.py:15 in test_collective_mismatch
        collective_mismatch.run(rank, fixed)
    repro/nccl/collective_mismatch.py:46 in run
        stream.synchronize()  # waits for the other ranks
    ranks 1-3 (waiting):
    cases/nccl/test_collective_mismatch.py:15 in test_collective_mismatch
        collective_mismatch.run(rank, fixed)
    repro/nccl/collective_mismatch.py:50 in run
        rank.barrier()
rerun: gpurepro run 'cases/nccl/test_collective_mismatch.py::test_collective_mismatch[faulty-g04-t01-p04-NCCL_RUNTIME_CONNECT.0]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.nccl.test_collective_mismatch (shared)" name="test_collective_mismatch[fixed-g04-t01-p04-NCCL_RUNTIME_CONNECT.0]" time="2.937">
      <system-out>verdict: pass
device: shared</system-out>
    </testcase>
    <testcase classname="cases.nccl.test_multi_gpu_reduce (shared)" name="test_multi_gpu_reduce[faulty-g02-t01-p02]" time="1.242">
      <system-out>verdict: pass
device: shared</system-out>
    </testcase>
    <testcase classname="cases.nccl.test_multi_gpu_reduce (shared)" name="test_multi_gpu_reduce[fixed-g02-t01-p02]" time="1.054">
      <system-out>verdict: pass
device: shared</system-out>
    </testcase>
    <testcase classname="cases.nccl.test_multi_gpu_reduce (shared)" name="test_multi_gpu_reduce[faulty-g03-t01-p03]" time="1.272">
      <system-out>verdict: reproduced
device: shared
reproduced [shared]: cudaErrorIllegalAddress (700) from runtime.memcpyAsync
first in rank 1, process 1, repro/nccl/multi_gpu_reduce.py:52: batch.set(np.ones(batch.size, np.float32))  # innocent, and blamed
    cases/nccl/test_multi_gpu_reduce.py:15 in test_multi_gpu_reduce
        multi_gpu_reduce.run(rank, fixed)
    repro/nccl/multi_gpu_reduce.py:52 in run
        batch.set(np.ones(batch.size, np.float32))  # innocent, and blamed
    cupy/_core/core.pyx:2210 in cupy._core.core._ndarray_base.set
    cupy/_core/core.pyx:2242 in cupy._core.core._ndarray_base.set
    cupy/cuda/memory.pyx:624 in cupy.cuda.memory.MemoryPointer.copy_from_host_async
    cupy_backends/cuda/api/runtime.pyx:627 in cupy_backends.cuda.api.runtime.memcpyAsync
    cupy_backends/cuda/api/runtime.pyx:146 in cupy_backends.cuda.api.runtime.check_status
    CUDARuntimeError: cudaErrorIllegalAddress: an illegal memory access was encountered
ranks left waiting: 0, 2
rerun: gpurepro run 'cases/nccl/test_multi_gpu_reduce.py::test_multi_gpu_reduce[faulty-g03-t01-p03]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.nccl.test_multi_gpu_reduce (shared)" name="test_multi_gpu_reduce[fixed-g03-t01-p03]" time="1.024">
      <system-out>verdict: pass
device: shared</system-out>
    </testcase>
    <testcase classname="cases.nccl.test_multi_gpu_reduce (shared)" name="test_multi_gpu_reduce[faulty-g04-t01-p04]" time="1.644">
      <system-out>verdict: reproduced
device: shared
reproduced [shared]: cudaErrorIllegalAddress (700) from runtime.memcpyAsync
first in rank 1, process 1, repro/nccl/multi_gpu_reduce.py:52: batch.set(np.ones(batch.size, np.float32))  # innocent, and blamed
    cases/nccl/test_multi_gpu_reduce.py:15 in test_multi_gpu_reduce
        multi_gpu_reduce.run(rank, fixed)
    repro/nccl/multi_gpu_reduce.py:52 in run
        batch.set(np.ones(batch.size, np.float32))  # innocent, and blamed
    cupy/_core/core.pyx:2210 in cupy._core.core._ndarray_base.set
    cupy/_core/core.pyx:2242 in cupy._core.core._ndarray_base.set
    cupy/cuda/memory.pyx:624 in cupy.cuda.memory.MemoryPointer.copy_from_host_async
    cupy_backends/cuda/api/runtime.pyx:627 in cupy_backends.cuda.api.runtime.memcpyAsync
    cupy_backends/cuda/api/runtime.pyx:146 in cupy_backends.cuda.api.runtime.check_status
    CUDARuntimeError: cudaErrorIllegalAddress: an illegal memory access was encountered
ranks left waiting: 0, 2, 3
rerun: gpurepro run 'cases/nccl/test_multi_gpu_reduce.py::test_multi_gpu_reduce[faulty-g04-t01-p04]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.nccl.test_multi_gpu_reduce (shared)" name="test_multi_gpu_reduce[fixed-g04-t01-p04]" time="1.589">
      <system-out>verdict: pass
device: shared</system-out>
    </testcase>
    <testcase classname="cases.nccl.test_nccl_duplicate_gpu" name="test_nccl_duplicate_gpu[faulty-g01-t01-p01]" time="3.354">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.nccl.test_nccl_duplicate_gpu" name="test_nccl_duplicate_gpu[fixed-g01-t01-p01]" time="3.354">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.nccl.test_nccl_duplicate_gpu" name="test_nccl_duplicate_gpu[faulty-g01-t01-p02]" time="2.098">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: ncclInvalidUsage (5) from NcclCommunicator.__init__
first in rank 0, process 0, repro/nccl/nccl_duplicate_gpu.py:39: communicator = nccl.NcclCommunicator(ranks, unique_id, rank.index)
    cases/nccl/test_nccl_duplicate_gpu.py:13 in test_nccl_duplicate_gpu
        nccl_duplicate_gpu.run(rank, fixed)
    repro/nccl/nccl_duplicate_gpu.py:39 in run
        communicator = nccl.NcclCommunicator(ranks, unique_id, rank.index)
    cupy_backends/cuda/libs/nccl.pyx:346 in cupy_backends.cuda.libs.nccl.NcclCommunicator.__init__
    cupy_backends/cuda/libs/nccl.pyx:139 in cupy_backends.cuda.libs.nccl.check_status
    NcclError: NCCL_ERROR_INVALID_USAGE: invalid usage (run with NCCL_DEBUG=WARN for details)
then the same in rank 1
rerun: gpurepro run 'cases/nccl/test_nccl_duplicate_gpu.py::test_nccl_duplicate_gpu[faulty-g01-t01-p02]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.nccl.test_nccl_duplicate_gpu" name="test_nccl_duplicate_gpu[fixed-g01-t01-p02]" time="2.845">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.nccl.test_nccl_duplicate_gpu" name="test_nccl_duplicate_gpu[faulty-g02-t01-p02]" time="0.000">
      <skipped type="skipped" message="skipped [not placed]: needs 2 GPUs, and this machine has 1">skipped [not placed]: needs 2 GPUs, and this machine has 1
rerun: gpurepro run 'cases/nccl/test_nccl_duplicate_gpu.py::test_nccl_duplicate_gpu[faulty-g02-t01-p02]' --device cuda</skipped>
      <system-out>verdict: skipped
device: </system-out>
    </testcase>
    <testcase classname="cases.nccl.test_nccl_duplicate_gpu" name="test_nccl_duplicate_gpu[fixed-g02-t01-p02]" time="0.000">
      <skipped type="skipped" message="skipped [not placed]: needs 2 GPUs, and this machine has 1">skipped [not placed]: needs 2 GPUs, and this machine has 1
rerun: gpurepro run 'cases/nccl/test_nccl_duplicate_gpu.py::test_nccl_duplicate_gpu[fixed-g02-t01-p02]' --device cuda</skipped>
      <system-out>verdict: skipped
device: </system-out>
    </testcase>
    <testcase classname="cases.nccl.test_nccl_used_before_ready" name="test_nccl_used_before_ready[faulty-g01-t01-p01-blocking.0]" time="0.520">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: ncclInvalidArgument (4) from ncclAllReduce
first in rank 0, process 0, repro/nccl/nccl_used_before_ready.py:52: nccl.call("ncclAllReduce", *operands, communicator, None)
    cases/nccl/test_nccl_used_before_ready.py:11 in test_nccl_used_before_ready
        nccl_used_before_ready.run(fixed, bool(rank.cell.params["blocking"]))
    repro/nccl/nccl_used_before_ready.py:52 in run
        nccl.call("ncclAllReduce", *operands, communicator, None)
    LibraryError: ncclAllReduce returned 4
rerun: gpurepro run 'cases/nccl/test_nccl_used_before_ready.py::test_nccl_used_before_ready[faulty-g01-t01-p01-blocking.0]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.nccl.test_nccl_used_before_ready" name="test_nccl_used_before_ready[fixed-g01-t01-p01-blocking.0]" time="2.419">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.nccl.test_nccl_used_before_ready" name="test_nccl_used_before_ready[faulty-g01-t01-p01-blocking.1]" time="2.341">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.nccl.test_nccl_used_before_ready" name="test_nccl_used_before_ready[fixed-g01-t01-p01-blocking.1]" time="3.464">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.nccl.test_reduction_waits_on_wrong_stream (shared)" name="test_reduction_waits_on_wrong_stream[faulty-g02-t01-p02]" time="51.647">
      <system-out>verdict: reproduced
device: shared
reproduced [shared]: wrong result: a stale gradient was reduced in 5 of 11 trials
first in rank 0, process 0, repro/nccl/reduction_waits_on_wrong_stream.py:39: assert gradient.cpu().equal(wanted), "a stale gradient was reduced"
    cases/nccl/test_reduction_waits_on_wrong_stream.py:17 in test_reduction_waits_on_wrong_stream
        reduction_waits_on_wrong_stream.run(fixed)
    repro/nccl/reduction_waits_on_wrong_stream.py:39 in run
        assert gradient.cpu().equal(wanted), "a stale gradient was reduced"
    AssertionError: a stale gradient was reduced
    assert tensor([2., 2., 2.,  ..., 2., 2., 2.], device='cuda:0').cpu().equal(tensor([4., 4., 4.,  ..., 4., 4., 4.]))
then the same in rank 1
note: Plan 2 of 11 held back stream 1, with the body run twice: 4 delays, 0.8 s in all.
rerun: gpurepro run 'cases/nccl/test_reduction_waits_on_wrong_stream.py::test_reduction_waits_on_wrong_stream[faulty-g02-t01-p02]' --shake --device cuda</system-out>
    </testcase>
    <testcase classname="cases.nccl.test_reduction_waits_on_wrong_stream (shared)" name="test_reduction_waits_on_wrong_stream[fixed-g02-t01-p02]" time="56.246">
      <system-out>verdict: pass
device: shared
note: Plan 1 of 11 held back stream 0, with the body run twice: 22 delays, 4.4 s in all.</system-out>
    </testcase>
    <testcase classname="cases.nccl.test_send_before_receive (shared)" name="test_send_before_receive[faulty-g02-t01-p02]" time="7.392">
      <system-out>verdict: reproduced
device: shared
reproduced [shared]: hang: still running at the deadline of 5 s
first in rank 0, process 0, repro/nccl/send_before_receive.py:37: assert theirs.eq(peer).all()
    ranks 0 and 1 (running):
    cases/nccl/test_send_before_receive.py:16 in test_send_before_receive
        send_before_receive.run(rank, fixed)
    repro/nccl/send_before_receive.py:47 in run
        exchange(peer, SIZE, "grouped" if fixed else "send first")
    repro/nccl/send_before_receive.py:37 in exchange
        assert theirs.eq(peer).all()
log: logs/test_send_before_receive_faulty-g02-t01-p02_2d576e17/trial0-process0.log
log: logs/test_send_before_receive_faulty-g02-t01-p02_2d576e17/trial0-process1.log
rerun: gpurepro run 'cases/nccl/test_send_before_receive.py::test_send_before_receive[faulty-g02-t01-p02]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.nccl.test_send_before_receive (shared)" name="test_send_before_receive[fixed-g02-t01-p02]" time="3.881">
      <system-out>verdict: pass
device: shared</system-out>
    </testcase>
    <testcase classname="cases.nccl.test_strides_differ_between_ranks (shared)" name="test_strides_differ_between_ranks[faulty-g02-t01-p02]" time="2.974">
      <system-out>verdict: reproduced
device: shared
reproduced [shared]: wrong result: the matrix arrived transposed
first in rank 1, process 1, repro/nccl/strides_differ_between_ranks.py:25: assert received.equal(wanted), "the matrix arrived transposed"
    cases/nccl/test_strides_differ_between_ranks.py:17 in test_strides_differ_between_ranks
        strides_differ_between_ranks.run(fixed)
    repro/nccl/strides_differ_between_ranks.py:25 in run
        assert received.equal(wanted), "the matrix arrived transposed"
    AssertionError: the matrix arrived transposed
    assert tensor([[ 0,  1,  2,  3], [ 4,  5,  6,  7], ...8,  9, 10, 11], [12, 13, 14, 15]], device='cuda:0').equal(tensor([[ 0,  4,  8, 12], [ 1,  5,  9, 13], ...2,  6, 10, 14], [ 3,  7, 11, 15]], device='cuda:0'))
log: logs/test_strides_differ_between_ranks_faulty-g02-t01-p02_07844552/trial0-process0.log
log: logs/test_strides_differ_between_ranks_faulty-g02-t01-p02_07844552/trial0-process1.log
rerun: gpurepro run 'cases/nccl/test_strides_differ_between_ranks.py::test_strides_differ_between_ranks[faulty-g02-t01-p02]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.nccl.test_strides_differ_between_ranks (shared)" name="test_strides_differ_between_ranks[fixed-g02-t01-p02]" time="4.231">
      <system-out>verdict: pass
device: shared</system-out>
    </testcase>
    <testcase classname="cases.nccl.test_uneven_batches (shared)" name="test_uneven_batches[faulty-g02-t01-p02]" time="10.078">
      <system-out>verdict: reproduced
device: shared
reproduced [shared]: hang: still running at the deadline of 5 s; at collective 12, rank 1 entered nccl:all_reduce, rank 0 never came
first in rank 1, process 1, repro/nccl/uneven_batches.py:30: torch.cuda.synchronize()
    rank 1 (running):
    cases/nccl/test_uneven_batches.py:16 in test_uneven_batches
        uneven_batches.run(rank, fixed)
    repro/nccl/uneven_batches.py:36 in run
        train(BATCHES + rank.index)
    repro/nccl/uneven_batches.py:30 in train
        torch.cuda.synchronize()
    torch/cuda/__init__.py:1162 in synchronize
        return torch._C._cuda_synchronize()
    rank 0 (waiting):
    cases/nccl/test_uneven_batches.py:16 in test_uneven_batches
        uneven_batches.run(rank, fixed)
    repro/nccl/uneven_batches.py:37 in run
        rank.barrier()
log: logs/test_uneven_batches_faulty-g02-t01-p02_f44eed6d/trial0-process0.log
log: logs/test_uneven_batches_faulty-g02-t01-p02_f44eed6d/trial0-process1.log
rerun: gpurepro run 'cases/nccl/test_uneven_batches.py::test_uneven_batches[faulty-g02-t01-p02]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.nccl.test_uneven_batches (shared)" name="test_uneven_batches[fixed-g02-t01-p02]" time="5.777">
      <system-out>verdict: pass
device: shared</system-out>
    </testcase>
    <testcase classname="cases.process.test_fork_after_init" name="test_fork_after_init[faulty-g01-t01-p01]" time="0.791">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorInitializationError (3)
first in rank 0, process 0, repro/process/fork_after_init.py:36: values = child.submit(round_trip, device).result()
    cases/process/test_fork_after_init.py:10 in test_fork_after_init
        fork_after_init.run(fixed, rank.device)
    repro/process/fork_after_init.py:36 in run
        values = child.submit(round_trip, device).result()
    python3.12/concurrent/futures/_base.py:456 in result
        return self.__get_result()
    python3.12/concurrent/futures/_base.py:401 in __get_result
        raise self._exception
    CUDARuntimeError: cudaErrorInitializationError: initialization error
rerun: gpurepro run 'cases/process/test_fork_after_init.py::test_fork_after_init[faulty-g01-t01-p01]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.process.test_fork_after_init" name="test_fork_after_init[fixed-g01-t01-p01]" time="2.630">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.process.test_handle_from_other_context" name="test_handle_from_other_context[faulty-g01-t01-p01-library.unused]" time="1.410">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.process.test_handle_from_other_context" name="test_handle_from_other_context[fixed-g01-t01-p01-library.unused]" time="1.119">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.process.test_handle_from_other_context" name="test_handle_from_other_context[faulty-g01-t01-p01-library.used]" time="2.079">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorInvalidResourceHandle (400) from cuLaunchKernel
first in rank 0, process 0, repro/process/handle_from_other_context.py:40: call(driver.cuLaunchKernel, kernel, 1, 1, 1, 1, 1, 1, 0, 0, arguments.ctypes.data, 0)
    cases/process/test_handle_from_other_context.py:13 in test_handle_from_other_context
        handle_from_other_context.run(fixed, rank.device, rank.cell.params["library"] == "used")
    repro/process/handle_from_other_context.py:40 in run
        call(driver.cuLaunchKernel, kernel, 1, 1, 1, 1, 1, 1, 0, 0, arguments.ctypes.data, 0)
    StatusError: cuLaunchKernel returned CUDA_ERROR_INVALID_HANDLE
rerun: gpurepro run 'cases/process/test_handle_from_other_context.py::test_handle_from_other_context[faulty-g01-t01-p01-library.used]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.process.test_handle_from_other_context" name="test_handle_from_other_context[fixed-g01-t01-p01-library.used]" time="0.853">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.process.test_ipc_offset_lost" name="test_ipc_offset_lost[faulty-g01-t01-p02-start.0]" time="1.434">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.process.test_ipc_offset_lost" name="test_ipc_offset_lost[fixed-g01-t01-p02-start.0]" time="1.107">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.process.test_ipc_offset_lost" name="test_ipc_offset_lost[faulty-g01-t01-p02-start.1]" time="0.932">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: wrong result: Arrays are not equal
first in rank 1, process 1, repro/process/ipc_offset_lost.py:45: np.testing.assert_array_equal(received, start + np.arange(SIZE), "received other data")
    cases/process/test_ipc_offset_lost.py:14 in test_ipc_offset_lost
        ipc_offset_lost.run(rank, fixed, **rank.cell.params)
    repro/process/ipc_offset_lost.py:45 in run
        np.testing.assert_array_equal(received, start + np.arange(SIZE), "received other data")
    AssertionError: Arrays are not equal
    received other data
    Mismatched elements: 256 / 256 (100%)
    First 5 mismatches are at indices:
     [0]: 0 (ACTUAL), 1 (DESIRED)
     [1]: 1 (ACTUAL), 2 (DESIRED)
     [2]: 2 (ACTUAL), 3 (DESIRED)
     [3]: 3 (ACTUAL), 4 (DESIRED)
     [4]: 4 (ACTUAL), 5 (DESIRED)
    Max absolute difference among violations: 1
    Max relative difference among violations: 1.
     ACTUAL: array([  0,   1,   2,   3,   4,   5,   6,   7,   8,   9,  10,  11,  12,
            13,  14,  15,  16,  17,  18,  19,  20,  21,  22,  23,  24,  25,
            26,  27,  28,  29,  30,  31,  32,  33,  34,  35,  36,  37,  38,...
     DESIRED: array([  1,   2,   3,   4,   5,   6,   7,   8,   9,  10,  11,  12,  13,
            14,  15,  16,  17,  18,  19,  20,  21,  22,  23,  24,  25,  26,
            27,  28,  29,  30,  31,  32,  33,  34,  35,  36,  37,  38,  39,...
ranks left waiting: 0
rerun: gpurepro run 'cases/process/test_ipc_offset_lost.py::test_ipc_offset_lost[faulty-g01-t01-p02-start.1]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.process.test_ipc_offset_lost" name="test_ipc_offset_lost[fixed-g01-t01-p02-start.1]" time="1.045">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.process.test_thread_without_context" name="test_thread_without_context[faulty-g01-t01-p01-thread.same]" time="0.943">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.process.test_thread_without_context" name="test_thread_without_context[fixed-g01-t01-p01-thread.same]" time="0.812">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.process.test_thread_without_context" name="test_thread_without_context[faulty-g01-t01-p01-thread.new]" time="0.910">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorDeviceUninitialized (201) from cuLaunchKernel
first in rank 0, process 0, repro/process/thread_without_context.py:33: call(driver.cuLaunchKernel, kernel, 1, 1, 1, 1, 1, 1, 0, 0, arguments.ctypes.data, 0)
    cases/process/test_thread_without_context.py:14 in test_thread_without_context
        thread_without_context.run(fixed, rank.device, rank.cell.params["thread"] == "new")
    repro/process/thread_without_context.py:37 in run
        thread.submit(launch).result()
    python3.12/concurrent/futures/_base.py:456 in result
        return self.__get_result()
    python3.12/concurrent/futures/_base.py:401 in __get_result
        raise self._exception
    python3.12/concurrent/futures/thread.py:58 in run
        result = self.fn(*self.args, **self.kwargs)
    repro/process/thread_without_context.py:33 in launch
        call(driver.cuLaunchKernel, kernel, 1, 1, 1, 1, 1, 1, 0, 0, arguments.ctypes.data, 0)
    StatusError: cuLaunchKernel returned CUDA_ERROR_INVALID_CONTEXT
rerun: gpurepro run 'cases/process/test_thread_without_context.py::test_thread_without_context[faulty-g01-t01-p01-thread.new]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.process.test_thread_without_context" name="test_thread_without_context[fixed-g01-t01-p01-thread.new]" time="0.756">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t01-p01-window.widened-pool.on]" time="1.293">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t01-p01-window.widened-pool.on]" time="0.999">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t01-p01-window.widened-pool.off]" time="0.944">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t01-p01-window.widened-pool.off]" time="1.444">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t01-p02-window.widened-pool.on]" time="1.536">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t01-p02-window.widened-pool.on]" time="1.486">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t01-p02-window.widened-pool.off]" time="1.599">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t01-p02-window.widened-pool.off]" time="1.863">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t02-p01-window.widened-pool.on]" time="1.237">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorIllegalAddress (700) from runtime.streamSynchronize
first in rank 1, process 0, repro/streams/allocator_race.py:76: stream.synchronize()
    cases/streams/test_allocator_race.py:22 in test_allocator_race
        allocator_race.run(rank, fixed, pool, widen=not by_chance(rank.cell))
    repro/streams/allocator_race.py:76 in run
        stream.synchronize()
    cupy/cuda/stream.pyx:272 in cupy.cuda.stream._BaseStream.synchronize
    cupy_backends/cuda/api/runtime.pyx:941 in cupy_backends.cuda.api.runtime.streamSynchronize
    cupy_backends/cuda/api/runtime.pyx:146 in cupy_backends.cuda.api.runtime.check_status
    CUDARuntimeError: cudaErrorIllegalAddress: an illegal memory access was encountered
then the same in rank 0
log: logs/test_allocator_race_faulty-g01-t02-p01-window.widened-pool.on_ed67f5fd/trial0-process0.log
rerun: gpurepro run 'cases/streams/test_allocator_race.py::test_allocator_race[faulty-g01-t02-p01-window.widened-pool.on]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t02-p01-window.widened-pool.on]" time="1.914">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t02-p01-window.widened-pool.off]" time="1.337">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorIllegalAddress (700) from runtime.streamSynchronize
first in rank 1, process 0, repro/streams/allocator_race.py:76: stream.synchronize()
    cases/streams/test_allocator_race.py:22 in test_allocator_race
        allocator_race.run(rank, fixed, pool, widen=not by_chance(rank.cell))
    repro/streams/allocator_race.py:76 in run
        stream.synchronize()
    cupy/cuda/stream.pyx:272 in cupy.cuda.stream._BaseStream.synchronize
    cupy_backends/cuda/api/runtime.pyx:941 in cupy_backends.cuda.api.runtime.streamSynchronize
    cupy_backends/cuda/api/runtime.pyx:146 in cupy_backends.cuda.api.runtime.check_status
    CUDARuntimeError: cudaErrorIllegalAddress: an illegal memory access was encountered
then the same in rank 0
log: logs/test_allocator_race_faulty-g01-t02-p01-window.widened-pool.off_c19fe090/trial0-process0.log
rerun: gpurepro run 'cases/streams/test_allocator_race.py::test_allocator_race[faulty-g01-t02-p01-window.widened-pool.off]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t02-p01-window.widened-pool.off]" time="1.742">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t02-p02-window.widened-pool.on]" time="1.479">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorIllegalAddress (700) from runtime.streamSynchronize
first in rank 0, process 0, repro/streams/allocator_race.py:76: stream.synchronize()
    cases/streams/test_allocator_race.py:22 in test_allocator_race
        allocator_race.run(rank, fixed, pool, widen=not by_chance(rank.cell))
    repro/streams/allocator_race.py:76 in run
        stream.synchronize()
    cupy/cuda/stream.pyx:272 in cupy.cuda.stream._BaseStream.synchronize
    cupy_backends/cuda/api/runtime.pyx:941 in cupy_backends.cuda.api.runtime.streamSynchronize
    cupy_backends/cuda/api/runtime.pyx:146 in cupy_backends.cuda.api.runtime.check_status
    CUDARuntimeError: cudaErrorIllegalAddress: an illegal memory access was encountered
then the same in rank 1, rank 2, rank 3
log: logs/test_allocator_race_faulty-g01-t02-p02-window.widened-pool.on_17bfbac0/trial0-process0.log
log: logs/test_allocator_race_faulty-g01-t02-p02-window.widened-pool.on_17bfbac0/trial0-process1.log
rerun: gpurepro run 'cases/streams/test_allocator_race.py::test_allocator_race[faulty-g01-t02-p02-window.widened-pool.on]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t02-p02-window.widened-pool.on]" time="1.441">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t02-p02-window.widened-pool.off]" time="1.731">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorIllegalAddress (700) from runtime.streamSynchronize
first in rank 3, process 1, repro/streams/allocator_race.py:76: stream.synchronize()
    cases/streams/test_allocator_race.py:22 in test_allocator_race
        allocator_race.run(rank, fixed, pool, widen=not by_chance(rank.cell))
    repro/streams/allocator_race.py:76 in run
        stream.synchronize()
    cupy/cuda/stream.pyx:272 in cupy.cuda.stream._BaseStream.synchronize
    cupy_backends/cuda/api/runtime.pyx:941 in cupy_backends.cuda.api.runtime.streamSynchronize
    cupy_backends/cuda/api/runtime.pyx:146 in cupy_backends.cuda.api.runtime.check_status
    CUDARuntimeError: cudaErrorIllegalAddress: an illegal memory access was encountered
then the same in rank 2, rank 0, rank 1
log: logs/test_allocator_race_faulty-g01-t02-p02-window.widened-pool.off_ad6b81d9/trial0-process0.log
log: logs/test_allocator_race_faulty-g01-t02-p02-window.widened-pool.off_ad6b81d9/trial0-process1.log
rerun: gpurepro run 'cases/streams/test_allocator_race.py::test_allocator_race[faulty-g01-t02-p02-window.widened-pool.off]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t02-p02-window.widened-pool.off]" time="1.378">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t04-p01-window.widened-pool.on]" time="1.034">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorIllegalAddress (700) from runtime.streamSynchronize
first in rank 1, process 0, repro/streams/allocator_race.py:76: stream.synchronize()
    cases/streams/test_allocator_race.py:22 in test_allocator_race
        allocator_race.run(rank, fixed, pool, widen=not by_chance(rank.cell))
    repro/streams/allocator_race.py:76 in run
        stream.synchronize()
    cupy/cuda/stream.pyx:272 in cupy.cuda.stream._BaseStream.synchronize
    cupy_backends/cuda/api/runtime.pyx:941 in cupy_backends.cuda.api.runtime.streamSynchronize
    cupy_backends/cuda/api/runtime.pyx:146 in cupy_backends.cuda.api.runtime.check_status
    CUDARuntimeError: cudaErrorIllegalAddress: an illegal memory access was encountered
then the same in rank 2, rank 3, rank 0
log: logs/test_allocator_race_faulty-g01-t04-p01-window.widened-pool.on_23b7db36/trial0-process0.log
rerun: gpurepro run 'cases/streams/test_allocator_race.py::test_allocator_race[faulty-g01-t04-p01-window.widened-pool.on]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t04-p01-window.widened-pool.on]" time="1.321">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t04-p01-window.widened-pool.off]" time="1.099">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorIllegalAddress (700) from runtime.streamWaitEvent
first in rank 0, process 0, repro/streams/allocator_race.py:65: stream.wait_event(self.uploaded)
    cases/streams/test_allocator_race.py:22 in test_allocator_race
        allocator_race.run(rank, fixed, pool, widen=not by_chance(rank.cell))
    repro/streams/allocator_race.py:75 in run
        LOOK_UP((1,), (SIZE,), (shared.get(stream, fixed, widen), out), stream=stream)
    repro/streams/allocator_race.py:65 in get
        stream.wait_event(self.uploaded)
    cupy/cuda/stream.pyx:348 in cupy.cuda.stream._BaseStream.wait_event
    cupy_backends/cuda/api/runtime.pyx:1016 in cupy_backends.cuda.api.runtime.streamWaitEvent
    cupy_backends/cuda/api/runtime.pyx:146 in cupy_backends.cuda.api.runtime.check_status
    CUDARuntimeError: cudaErrorIllegalAddress: an illegal memory access was encountered
then the same in rank 1, rank 3, rank 2
log: logs/test_allocator_race_faulty-g01-t04-p01-window.widened-pool.off_784ff09f/trial0-process0.log
rerun: gpurepro run 'cases/streams/test_allocator_race.py::test_allocator_race[faulty-g01-t04-p01-window.widened-pool.off]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t04-p01-window.widened-pool.off]" time="1.034">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t04-p01-window.chance-pool.on]" time="4.709">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorIllegalAddress (700) from runtime.streamSynchronize in 4 of 5 trials
first in rank 0, process 0, repro/streams/allocator_race.py:76: stream.synchronize()
    cases/streams/test_allocator_race.py:22 in test_allocator_race
        allocator_race.run(rank, fixed, pool, widen=not by_chance(rank.cell))
    repro/streams/allocator_race.py:76 in run
        stream.synchronize()
    cupy/cuda/stream.pyx:272 in cupy.cuda.stream._BaseStream.synchronize
    cupy_backends/cuda/api/runtime.pyx:941 in cupy_backends.cuda.api.runtime.streamSynchronize
    cupy_backends/cuda/api/runtime.pyx:146 in cupy_backends.cuda.api.runtime.check_status
    CUDARuntimeError: cudaErrorIllegalAddress: an illegal memory access was encountered
then the same in rank 2, rank 3, rank 1
log: logs/test_allocator_race_faulty-g01-t04-p01-window.chance-pool.on_d7a7ad04/trial0-process0.log
rerun: gpurepro run 'cases/streams/test_allocator_race.py::test_allocator_race[faulty-g01-t04-p01-window.chance-pool.on]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t04-p01-window.chance-pool.on]" time="5.495">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t04-p02-window.widened-pool.on]" time="1.169">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorIllegalAddress (700) from runtime.streamSynchronize
first in rank 6, process 1, repro/streams/allocator_race.py:76: stream.synchronize()
    cases/streams/test_allocator_race.py:22 in test_allocator_race
        allocator_race.run(rank, fixed, pool, widen=not by_chance(rank.cell))
    repro/streams/allocator_race.py:76 in run
        stream.synchronize()
    cupy/cuda/stream.pyx:272 in cupy.cuda.stream._BaseStream.synchronize
    cupy_backends/cuda/api/runtime.pyx:941 in cupy_backends.cuda.api.runtime.streamSynchronize
    cupy_backends/cuda/api/runtime.pyx:146 in cupy_backends.cuda.api.runtime.check_status
    CUDARuntimeError: cudaErrorIllegalAddress: an illegal memory access was encountered
then the same in rank 7, rank 4, rank 5, rank 2, rank 3, rank 1, rank 0
log: logs/test_allocator_race_faulty-g01-t04-p02-window.widened-pool.on_a9c30267/trial0-process0.log
log: logs/test_allocator_race_faulty-g01-t04-p02-window.widened-pool.on_a9c30267/trial0-process1.log
rerun: gpurepro run 'cases/streams/test_allocator_race.py::test_allocator_race[faulty-g01-t04-p02-window.widened-pool.on]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t04-p02-window.widened-pool.on]" time="1.179">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t04-p02-window.widened-pool.off]" time="1.105">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorIllegalAddress (700) from runtime.streamSynchronize
first in rank 7, process 1, repro/streams/allocator_race.py:76: stream.synchronize()
    cases/streams/test_allocator_race.py:22 in test_allocator_race
        allocator_race.run(rank, fixed, pool, widen=not by_chance(rank.cell))
    repro/streams/allocator_race.py:76 in run
        stream.synchronize()
    cupy/cuda/stream.pyx:272 in cupy.cuda.stream._BaseStream.synchronize
    cupy_backends/cuda/api/runtime.pyx:941 in cupy_backends.cuda.api.runtime.streamSynchronize
    cupy_backends/cuda/api/runtime.pyx:146 in cupy_backends.cuda.api.runtime.check_status
    CUDARuntimeError: cudaErrorIllegalAddress: an illegal memory access was encountered
then the same in rank 4, rank 5, rank 6, rank 1, rank 0, rank 3, rank 2
log: logs/test_allocator_race_faulty-g01-t04-p02-window.widened-pool.off_32f5e10c/trial0-process0.log
log: logs/test_allocator_race_faulty-g01-t04-p02-window.widened-pool.off_32f5e10c/trial0-process1.log
rerun: gpurepro run 'cases/streams/test_allocator_race.py::test_allocator_race[faulty-g01-t04-p02-window.widened-pool.off]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t04-p02-window.widened-pool.off]" time="1.133">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t04-p02-window.chance-pool.on]" time="8.688">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorIllegalAddress (700) from runtime.streamSynchronize in 1 of 5 trials
first in rank 1, process 0, repro/streams/allocator_race.py:76: stream.synchronize()
    cases/streams/test_allocator_race.py:22 in test_allocator_race
        allocator_race.run(rank, fixed, pool, widen=not by_chance(rank.cell))
    repro/streams/allocator_race.py:76 in run
        stream.synchronize()
    cupy/cuda/stream.pyx:272 in cupy.cuda.stream._BaseStream.synchronize
    cupy_backends/cuda/api/runtime.pyx:941 in cupy_backends.cuda.api.runtime.streamSynchronize
    cupy_backends/cuda/api/runtime.pyx:146 in cupy_backends.cuda.api.runtime.check_status
    CUDARuntimeError: cudaErrorIllegalAddress: an illegal memory access was encountered
then the same in rank 3, rank 0, rank 2
log: logs/test_allocator_race_faulty-g01-t04-p02-window.chance-pool.on_c487e378/trial3-process0.log
rerun: gpurepro run 'cases/streams/test_allocator_race.py::test_allocator_race[faulty-g01-t04-p02-window.chance-pool.on]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t04-p02-window.chance-pool.on]" time="9.939">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t04+03-p02-window.widened-pool.on]" time="1.598">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorIllegalAddress (700) from runtime.streamSynchronize
first in rank 6, process 1, repro/streams/allocator_race.py:76: stream.synchronize()
    cases/streams/test_allocator_race.py:22 in test_allocator_race
        allocator_race.run(rank, fixed, pool, widen=not by_chance(rank.cell))
    repro/streams/allocator_race.py:76 in run
        stream.synchronize()
    cupy/cuda/stream.pyx:272 in cupy.cuda.stream._BaseStream.synchronize
    cupy_backends/cuda/api/runtime.pyx:941 in cupy_backends.cuda.api.runtime.streamSynchronize
    cupy_backends/cuda/api/runtime.pyx:146 in cupy_backends.cuda.api.runtime.check_status
    CUDARuntimeError: cudaErrorIllegalAddress: an illegal memory access was encountered
then the same in rank 4, rank 5, rank 0, rank 2, rank 1, rank 3
log: logs/test_allocator_race_faulty-g01-t04+03-p02-window.widened-pool.on_b0651d29/trial0-process0.log
log: logs/test_allocator_race_faulty-g01-t04+03-p02-window.widened-pool.on_b0651d29/trial0-process1.log
rerun: gpurepro run 'cases/streams/test_allocator_race.py::test_allocator_race[faulty-g01-t04+03-p02-window.widened-pool.on]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t04+03-p02-window.widened-pool.on]" time="1.641">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t04+03-p02-window.widened-pool.off]" time="1.872">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorIllegalAddress (700) from runtime.streamSynchronize
first in rank 1, process 0, repro/streams/allocator_race.py:76: stream.synchronize()
    cases/streams/test_allocator_race.py:22 in test_allocator_race
        allocator_race.run(rank, fixed, pool, widen=not by_chance(rank.cell))
    repro/streams/allocator_race.py:76 in run
        stream.synchronize()
    cupy/cuda/stream.pyx:272 in cupy.cuda.stream._BaseStream.synchronize
    cupy_backends/cuda/api/runtime.pyx:941 in cupy_backends.cuda.api.runtime.streamSynchronize
    cupy_backends/cuda/api/runtime.pyx:146 in cupy_backends.cuda.api.runtime.check_status
    CUDARuntimeError: cudaErrorIllegalAddress: an illegal memory access was encountered
then the same in rank 2, rank 3, rank 0, rank 6, rank 4, rank 5
log: logs/test_allocator_race_faulty-g01-t04+03-p02-window.widened-pool.off_d70aef7f/trial0-process0.log
log: logs/test_allocator_race_faulty-g01-t04+03-p02-window.widened-pool.off_d70aef7f/trial0-process1.log
rerun: gpurepro run 'cases/streams/test_allocator_race.py::test_allocator_race[faulty-g01-t04+03-p02-window.widened-pool.off]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t04+03-p02-window.widened-pool.off]" time="1.825">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t04+03-p02-window.chance-pool.on]" time="8.008">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorIllegalAddress (700) from runtime.streamSynchronize in 4 of 5 trials
first in rank 5, process 1, repro/streams/allocator_race.py:76: stream.synchronize()
    cases/streams/test_allocator_race.py:22 in test_allocator_race
        allocator_race.run(rank, fixed, pool, widen=not by_chance(rank.cell))
    repro/streams/allocator_race.py:76 in run
        stream.synchronize()
    cupy/cuda/stream.pyx:272 in cupy.cuda.stream._BaseStream.synchronize
    cupy_backends/cuda/api/runtime.pyx:941 in cupy_backends.cuda.api.runtime.streamSynchronize
    cupy_backends/cuda/api/runtime.pyx:146 in cupy_backends.cuda.api.runtime.check_status
    CUDARuntimeError: cudaErrorIllegalAddress: an illegal memory access was encountered
then the same in rank 6, rank 4
log: logs/test_allocator_race_faulty-g01-t04+03-p02-window.chance-pool.on_fe5aba08/trial0-process1.log
rerun: gpurepro run 'cases/streams/test_allocator_race.py::test_allocator_race[faulty-g01-t04+03-p02-window.chance-pool.on]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t04+03-p02-window.chance-pool.on]" time="8.488">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.streams.test_argument_buffer_shared" name="test_argument_buffer_shared[faulty-g01-t01-p01]" time="11.241">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: wrong result: Arrays are not equal in 5 of 7 trials
first in rank 0, process 0, repro/streams/argument_buffer_shared.py:37: np.testing.assert_array_equal(out.get(stream), value, "it had another's arguments")
    cases/streams/test_argument_buffer_shared.py:11 in test_argument_buffer_shared
        argument_buffer_shared.run(fixed)
    repro/streams/argument_buffer_shared.py:37 in run
        np.testing.assert_array_equal(out.get(stream), value, "it had another's arguments")
    AssertionError: Arrays are not equal
    it had another's arguments
    Mismatched elements: 256 / 256 (100%)
    First 5 mismatches are at indices:
     [0]: 2 (ACTUAL), 1 (DESIRED)
     [1]: 2 (ACTUAL), 1 (DESIRED)
     [2]: 2 (ACTUAL), 1 (DESIRED)
     [3]: 2 (ACTUAL), 1 (DESIRED)
     [4]: 2 (ACTUAL), 1 (DESIRED)
    Max absolute difference among violations: 1
    Max relative difference among violations: 1.
     ACTUAL: array([2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2,
           2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2,
           2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2,...
     DESIRED: array(1)
rerun: gpurepro run 'cases/streams/test_argument_buffer_shared.py::test_argument_buffer_shared[faulty-g01-t01-p01]' --shake --device cuda</system-out>
    </testcase>
    <testcase classname="cases.streams.test_argument_buffer_shared" name="test_argument_buffer_shared[fixed-g01-t01-p01]" time="9.398">
      <system-out>verdict: pass
device: hardware
note: Plan 1 of 6 held back stream 0, with the body run twice: 13 delays, 1.08 s in all.</system-out>
    </testcase>
    <testcase classname="cases.streams.test_bucket_has_two_writers" name="test_bucket_has_two_writers[faulty-g01-t01-p01]" time="24.679">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: wrong result: the bucket was reduced half full in 3 of 8 trials
first in rank 0, process 0, repro/streams/bucket_has_two_writers.py:42: assert total.item() == 2 * SIZE * (step + 1), "the bucket was reduced half full"
    cases/streams/test_bucket_has_two_writers.py:12 in test_bucket_has_two_writers
        bucket_has_two_writers.run(fixed)
    repro/streams/bucket_has_two_writers.py:42 in run
        assert total.item() == 2 * SIZE * (step + 1), "the bucket was reduced half full"
    AssertionError: the bucket was reduced half full
    assert tensor(3072., device='cuda:0').item() == 2 * 1024 * (1 + 1)
note: Plan 2 of 8 held back stream 1, with the body run twice: 2 delays, 0.4 s in all.
rerun: gpurepro run 'cases/streams/test_bucket_has_two_writers.py::test_bucket_has_two_writers[faulty-g01-t01-p01]' --shake --device cuda</system-out>
    </testcase>
    <testcase classname="cases.streams.test_bucket_has_two_writers" name="test_bucket_has_two_writers[fixed-g01-t01-p01]" time="26.990">
      <system-out>verdict: pass
device: hardware
note: Plan 1 of 8 held back stream 0, with the body run twice: 3 delays, 0.6 s in all.</system-out>
    </testcase>
    <testcase classname="cases.streams.test_download_read_early" name="test_download_read_early[faulty-g01-t01-p01]" time="6.162">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: wrong result: the loss was read before it arrived in 6 of 6 trials
first in rank 0, process 0, repro/streams/download_read_early.py:33: assert int(logged) == wanted, "the loss was read before it arrived"  # race
    cases/streams/test_download_read_early.py:12 in test_download_read_early
        download_read_early.run(fixed)
    repro/streams/download_read_early.py:33 in run
        assert int(logged) == wanted, "the loss was read before it arrived"  # race
    AssertionError: the loss was read before it arrived
    assert int(tensor(1620356)) == 1620356
rerun: gpurepro run 'cases/streams/test_download_read_early.py::test_download_read_early[faulty-g01-t01-p01]' --shake --device cuda</system-out>
    </testcase>
    <testcase classname="cases.streams.test_download_read_early" name="test_download_read_early[fixed-g01-t01-p01]" time="10.253">
      <system-out>verdict: pass
device: hardware
note: Plan 1 of 5 held back stream 0, with the body run twice: 25 delays, 2.03 s in all.</system-out>
    </testcase>
    <testcase classname="cases.streams.test_external_stream_zero" name="test_external_stream_zero[faulty-g01-t01-p01]" time="19.431">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: wrong result: the sum ran ahead of stream 0 in 8 of 11 trials
first in rank 0, process 0, repro/streams/external_stream_zero.py:29: assert values.sum().item() == SIZE * (step + 1), "the sum ran ahead of stream 0"
    cases/streams/test_external_stream_zero.py:14 in test_external_stream_zero
        external_stream_zero.run(fixed)
    repro/streams/external_stream_zero.py:29 in run
        assert values.sum().item() == SIZE * (step + 1), "the sum ran ahead of stream 0"
    AssertionError: the sum ran ahead of stream 0
note: Plan 1 of 11 held back stream 0, with the body run twice: 10 delays, 1.07 s in all.
rerun: gpurepro run 'cases/streams/test_external_stream_zero.py::test_external_stream_zero[faulty-g01-t01-p01]' --shake --device cuda</system-out>
    </testcase>
    <testcase classname="cases.streams.test_external_stream_zero" name="test_external_stream_zero[fixed-g01-t01-p01]" time="10.625">
      <system-out>verdict: pass
device: hardware
note: Plan 1 of 5 held back stream 0, with the body run twice: 14 delays, 1.07 s in all.</system-out>
    </testcase>
    <testcase classname="cases.streams.test_null_stream_copy_vs_nonblocking" name="test_null_stream_copy_vs_nonblocking[faulty-g01-t01-p01-copy.legacy]" time="1.331">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: wrong result: Arrays are not equal
first in rank 0, process 0, repro/streams/null_stream_copy_vs_nonblocking.py:36: np.testing.assert_array_equal(host, 7, "the copy overtook the kernel")
    cases/streams/test_null_stream_copy_vs_nonblocking.py:14 in test_null_stream_copy_vs_nonblocking
        null_stream_copy_vs_nonblocking.run(fixed, legacy=rank.cell.params["copy"] == "legacy")
    repro/streams/null_stream_copy_vs_nonblocking.py:36 in run
        np.testing.assert_array_equal(host, 7, "the copy overtook the kernel")
    AssertionError: Arrays are not equal
    the copy overtook the kernel
    Mismatched elements: 256 / 256 (100%)
    First 5 mismatches are at indices:
     [0]: 0 (ACTUAL), 7 (DESIRED)
     [1]: 0 (ACTUAL), 7 (DESIRED)
     [2]: 0 (ACTUAL), 7 (DESIRED)
     [3]: 0 (ACTUAL), 7 (DESIRED)
     [4]: 0 (ACTUAL), 7 (DESIRED)
    Max absolute difference among violations: 7
    Max relative difference among violations: 1.
     ACTUAL: array([0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
           0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
           0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,...
     DESIRED: array(7)
rerun: gpurepro run 'cases/streams/test_null_stream_copy_vs_nonblocking.py::test_null_stream_copy_vs_nonblocking[faulty-g01-t01-p01-copy.legacy]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.streams.test_null_stream_copy_vs_nonblocking" name="test_null_stream_copy_vs_nonblocking[fixed-g01-t01-p01-copy.legacy]" time="1.357">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.streams.test_null_stream_copy_vs_nonblocking" name="test_null_stream_copy_vs_nonblocking[faulty-g01-t01-p01-copy.same_stream]" time="1.493">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.streams.test_null_stream_copy_vs_nonblocking" name="test_null_stream_copy_vs_nonblocking[fixed-g01-t01-p01-copy.same_stream]" time="1.730">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.streams.test_per_thread_stream_handoff" name="test_per_thread_stream_handoff[faulty-g01-t01-p01]" time="9.761">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: wrong result: Arrays are not equal in 6 of 7 trials
first in rank 0, process 0, repro/streams/per_thread_stream_handoff.py:39: np.testing.assert_array_equal(errors.get(), step + 1, "the predictions were not ready")
    cases/streams/test_per_thread_stream_handoff.py:11 in test_per_thread_stream_handoff
        per_thread_stream_handoff.run(fixed)
    repro/streams/per_thread_stream_handoff.py:39 in run
        np.testing.assert_array_equal(errors.get(), step + 1, "the predictions were not ready")
    AssertionError: Arrays are not equal
    the predictions were not ready
    Mismatched elements: 1024 / 1024 (100%)
    First 5 mismatches are at indices:
     [0]: 0.0 (ACTUAL), 2 (DESIRED)
     [1]: -1.0 (ACTUAL), 2 (DESIRED)
     [2]: -2.0 (ACTUAL), 2 (DESIRED)
     [3]: -3.0 (ACTUAL), 2 (DESIRED)
     [4]: -4.0 (ACTUAL), 2 (DESIRED)
    Max absolute difference among violations: 1025.
    Max relative difference among violations: 512.5
     ACTUAL: array([ 0.000e+00, -1.000e+00, -2.000e+00, ..., -1.021e+03, -1.022e+03,
           -1.023e+03], shape=(1024,), dtype=float32)
     DESIRED: array(2)
note: Plan 1 of 7 held back stream 0, with the body run twice: 1 delay, 0.2 s in all.
rerun: gpurepro run 'cases/streams/test_per_thread_stream_handoff.py::test_per_thread_stream_handoff[faulty-g01-t01-p01]' --shake --device cuda</system-out>
    </testcase>
    <testcase classname="cases.streams.test_per_thread_stream_handoff" name="test_per_thread_stream_handoff[fixed-g01-t01-p01]" time="13.666">
      <system-out>verdict: pass
device: hardware
note: Plan 1 of 7 held back stream 0, with the body run twice: 2 delays, 0.4 s in all.</system-out>
    </testcase>
    <testcase classname="cases.streams.test_pinned_source_overwritten" name="test_pinned_source_overwritten[faulty-g01-t01-p01-memory.pinned]" time="1.091">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: wrong result: Arrays are not equal
first in rank 0, process 0, repro/streams/pinned_source_overwritten.py:31: np.testing.assert_array_equal(batch.get(), 1, "the upload read the next batch")
    cases/streams/test_pinned_source_overwritten.py:13 in test_pinned_source_overwritten
        pinned_source_overwritten.run(fixed, pinned=rank.cell.params["memory"] == "pinned")
    repro/streams/pinned_source_overwritten.py:31 in run
        np.testing.assert_array_equal(batch.get(), 1, "the upload read the next batch")
    AssertionError: Arrays are not equal
    the upload read the next batch
    Mismatched elements: 262144 / 262144 (100%)
    First 5 mismatches are at indices:
     [0]: 2 (ACTUAL), 1 (DESIRED)
     [1]: 2 (ACTUAL), 1 (DESIRED)
     [2]: 2 (ACTUAL), 1 (DESIRED)
     [3]: 2 (ACTUAL), 1 (DESIRED)
     [4]: 2 (ACTUAL), 1 (DESIRED)
    Max absolute difference among violations: 1
    Max relative difference among violations: 1.
     ACTUAL: array([2, 2, 2, ..., 2, 2, 2], shape=(262144,), dtype=int32)
     DESIRED: array(1)
rerun: gpurepro run 'cases/streams/test_pinned_source_overwritten.py::test_pinned_source_overwritten[faulty-g01-t01-p01-memory.pinned]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.streams.test_pinned_source_overwritten" name="test_pinned_source_overwritten[fixed-g01-t01-p01-memory.pinned]" time="1.726">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.streams.test_pinned_source_overwritten" name="test_pinned_source_overwritten[faulty-g01-t01-p01-memory.pageable]" time="1.618">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.streams.test_pinned_source_overwritten" name="test_pinned_source_overwritten[fixed-g01-t01-p01-memory.pageable]" time="1.810">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.streams.test_pool_cross_stream_reuse" name="test_pool_cross_stream_reuse[faulty-g01-t01-p01-pool.on]" time="1.507">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorIllegalAddress (700) from runtime.streamSynchronize
first in rank 0, process 0, repro/streams/pool_cross_stream_reuse.py:49: reader.synchronize()
    cases/streams/test_pool_cross_stream_reuse.py:13 in test_pool_cross_stream_reuse
        pool_cross_stream_reuse.run(fixed, pool=rank.cell.params["pool"] == "on")
    repro/streams/pool_cross_stream_reuse.py:49 in run
        reader.synchronize()
    cupy/cuda/stream.pyx:272 in cupy.cuda.stream._BaseStream.synchronize
    cupy_backends/cuda/api/runtime.pyx:941 in cupy_backends.cuda.api.runtime.streamSynchronize
    cupy_backends/cuda/api/runtime.pyx:146 in cupy_backends.cuda.api.runtime.check_status
    CUDARuntimeError: cudaErrorIllegalAddress: an illegal memory access was encountered
rerun: gpurepro run 'cases/streams/test_pool_cross_stream_reuse.py::test_pool_cross_stream_reuse[faulty-g01-t01-p01-pool.on]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.streams.test_pool_cross_stream_reuse" name="test_pool_cross_stream_reuse[fixed-g01-t01-p01-pool.on]" time="1.480">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.streams.test_pool_cross_stream_reuse" name="test_pool_cross_stream_reuse[faulty-g01-t01-p01-pool.off]" time="1.949">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.streams.test_pool_cross_stream_reuse" name="test_pool_cross_stream_reuse[fixed-g01-t01-p01-pool.off]" time="1.546">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.streams.test_prefetch_not_awaited" name="test_prefetch_not_awaited[faulty-g01-t01-p01]" time="30.558">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: wrong result: the step did not see its batch in 6 of 8 trials
first in rank 0, process 0, repro/streams/prefetch_not_awaited.py:35: assert loss.item() == SIZE * (step + 1), "the step did not see its batch"
    cases/streams/test_prefetch_not_awaited.py:12 in test_prefetch_not_awaited
        prefetch_not_awaited.run(fixed)
    repro/streams/prefetch_not_awaited.py:35 in run
        assert loss.item() == SIZE * (step + 1), "the step did not see its batch"
    AssertionError: the step did not see its batch
    assert tensor(0., device='cuda:0').item() == 1024 * (2 + 1)
note: Plan 1 of 8 held back stream 0: 2 delays, 1 s in all.
note: The body was run once, so first use may hide races: a second run in one process fails without any delay (wrong result: the step did not see its batch).
rerun: gpurepro run 'cases/streams/test_prefetch_not_awaited.py::test_prefetch_not_awaited[faulty-g01-t01-p01]' --shake --device cuda</system-out>
    </testcase>
    <testcase classname="cases.streams.test_prefetch_not_awaited" name="test_prefetch_not_awaited[fixed-g01-t01-p01]" time="14.283">
      <system-out>verdict: pass
device: hardware
note: Plan 1 of 6 held back stream 0, with the body run twice: 8 delays, 1.6 s in all.</system-out>
    </testcase>
    <testcase classname="cases.streams.test_stream_cached_at_load" name="test_stream_cached_at_load[faulty-g01-t01-p01]" time="14.135">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: wrong result: the kernel ran out of turn in 6 of 6 trials
first in rank 0, process 0, repro/streams/stream_cached_at_load.py:48: assert loss.item() == 2 * SIZE * (step + 1), "the kernel ran out of turn"
    cases/streams/test_stream_cached_at_load.py:12 in test_stream_cached_at_load
        stream_cached_at_load.run(fixed)
    repro/streams/stream_cached_at_load.py:48 in run
        assert loss.item() == 2 * SIZE * (step + 1), "the kernel ran out of turn"
    AssertionError: the kernel ran out of turn
    assert tensor(0., device='cuda:0').item() == 2 * 1024 * (1 + 1)
note: Plan 1 of 6 held back stream 0, with the body run twice: 3 delays, 0.25 s in all.
rerun: gpurepro run 'cases/streams/test_stream_cached_at_load.py::test_stream_cached_at_load[faulty-g01-t01-p01]' --shake --device cuda</system-out>
    </testcase>
    <testcase classname="cases.streams.test_stream_cached_at_load" name="test_stream_cached_at_load[fixed-g01-t01-p01]" time="15.906">
      <system-out>verdict: pass
device: hardware
note: Plan 1 of 6 held back stream 0, with the body run twice: 13 delays, 0.812 s in all.</system-out>
    </testcase>
    <testcase classname="cases.streams.test_worker_loses_stream" name="test_worker_loses_stream[faulty-g01-t01-p01]" time="9.418">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: wrong result: the replica ran out of turn in 6 of 6 trials
first in rank 0, process 0, repro/streams/worker_loses_stream.py:34: assert loss.item() == 2 * SIZE * (step + 1), "the replica ran out of turn"
    cases/streams/test_worker_loses_stream.py:12 in test_worker_loses_stream
        worker_loses_stream.run(fixed)
    repro/streams/worker_loses_stream.py:34 in run
        assert loss.item() == 2 * SIZE * (step + 1), "the replica ran out of turn"
    AssertionError: the replica ran out of turn
    assert tensor(0., device='cuda:0').item() == 2 * 1024 * (1 + 1)
note: Plan 1 of 6 held back stream 0, with the body run twice: 4 delays, 0.333 s in all.
rerun: gpurepro run 'cases/streams/test_worker_loses_stream.py::test_worker_loses_stream[faulty-g01-t01-p01]' --shake --device cuda</system-out>
    </testcase>
    <testcase classname="cases.streams.test_worker_loses_stream" name="test_worker_loses_stream[fixed-g01-t01-p01]" time="11.904">
      <system-out>verdict: pass
device: hardware
note: Plan 1 of 6 held back stream 0, with the body run twice: 15 delays, 0.938 s in all.</system-out>
    </testcase>
    <testcase classname="cases.teardown.test_cached_kernel_after_reset" name="test_cached_kernel_after_reset[faulty-g01-t01-p01-context.kept]" time="1.445">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.teardown.test_cached_kernel_after_reset" name="test_cached_kernel_after_reset[fixed-g01-t01-p01-context.kept]" time="1.310">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.teardown.test_cached_kernel_after_reset" name="test_cached_kernel_after_reset[faulty-g01-t01-p01-context.reset]" time="1.355">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorInvalidResourceHandle (400) from cuOccupancyMaxPotentialBlockSize
first in rank 0, process 0, repro/teardown/cached_kernel_after_reset.py:29: call(driver.cuOccupancyMaxPotentialBlockSize, kernel, 0, 0, 0)  # as Numba sizes its launch
    cases/teardown/test_cached_kernel_after_reset.py:14 in test_cached_kernel_after_reset
        cached_kernel_after_reset.run(fixed, rank.cell.params["context"] == "reset")
    repro/teardown/cached_kernel_after_reset.py:52 in run
        assign(kernel())
    repro/teardown/cached_kernel_after_reset.py:29 in assign
        call(driver.cuOccupancyMaxPotentialBlockSize, kernel, 0, 0, 0)  # as Numba sizes its launch
    StatusError: cuOccupancyMaxPotentialBlockSize returned CUDA_ERROR_INVALID_HANDLE
rerun: gpurepro run 'cases/teardown/test_cached_kernel_after_reset.py::test_cached_kernel_after_reset[faulty-g01-t01-p01-context.reset]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.teardown.test_cached_kernel_after_reset" name="test_cached_kernel_after_reset[fixed-g01-t01-p01-context.reset]" time="1.835">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.teardown.test_free_after_runtime_unload" name="test_free_after_runtime_unload[faulty-g01-t01-p01-built.before_cuda]" time="2.681">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: cudaErrorCudartUnloading (4) from cudaFree
first in rank 0, process 0, repro/teardown/free_after_runtime_unload.py:60: raise StatusError(call, getattr(runtime.cudaError_t, status))
    cases/teardown/test_free_after_runtime_unload.py:16 in test_free_after_runtime_unload
        free_after_runtime_unload.run(fixed, rank.device, built_first(rank.cell))
    repro/teardown/free_after_runtime_unload.py:60 in run
        raise StatusError(call, getattr(runtime.cudaError_t, status))
    StatusError: cudaFree returned cudaErrorCudartUnloading
rerun: gpurepro run 'cases/teardown/test_free_after_runtime_unload.py::test_free_after_runtime_unload[faulty-g01-t01-p01-built.before_cuda]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.teardown.test_free_after_runtime_unload" name="test_free_after_runtime_unload[fixed-g01-t01-p01-built.before_cuda]" time="2.686">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.teardown.test_free_after_runtime_unload" name="test_free_after_runtime_unload[faulty-g01-t01-p01-built.after_cuda]" time="2.273">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.teardown.test_free_after_runtime_unload" name="test_free_after_runtime_unload[fixed-g01-t01-p01-built.after_cuda]" time="2.156">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.training.test_autocast_keeps_old_weights" name="test_autocast_keeps_old_weights[faulty-g01-t01-p01]" time="3.433">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: wrong result: the loss did not follow the weights
first in rank 0, process 0, repro/training/autocast_keeps_old_weights.py:31: assert losses == [8, 6, 4], "the loss did not follow the weights"
    cases/training/test_autocast_keeps_old_weights.py:11 in test_autocast_keeps_old_weights
        autocast_keeps_old_weights.run(fixed)
    repro/training/autocast_keeps_old_weights.py:31 in run
        assert losses == [8, 6, 4], "the loss did not follow the weights"
    AssertionError: the loss did not follow the weights
    assert [8.0, 8.0, 8.0] == [8, 6, 4]
rerun: gpurepro run 'cases/training/test_autocast_keeps_old_weights.py::test_autocast_keeps_old_weights[faulty-g01-t01-p01]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.training.test_autocast_keeps_old_weights" name="test_autocast_keeps_old_weights[fixed-g01-t01-p01]" time="4.180">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.training.test_buffer_donated_twice" name="test_buffer_donated_twice[faulty-g01-t01-p01]" time="1.929">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: JaxRuntimeError: INVALID_ARGUMENT: Attempt to donate the same buffer twice in Execute() (flattened argument 1, replica 0, partition 0, first use: 0). Toy example for this bug: `f(donate(a), donate(a))`.
first in rank 0, process 0, repro/training/buffer_donated_twice.py:28: state = jax.jit(step, donate_argnums=0)(state)
    cases/training/test_buffer_donated_twice.py:11 in test_buffer_donated_twice
        buffer_donated_twice.run(fixed)
    repro/training/buffer_donated_twice.py:28 in run
        state = jax.jit(step, donate_argnums=0)(state)
    JaxRuntimeError: INVALID_ARGUMENT: Attempt to donate the same buffer twice in Execute() (flattened argument 1, replica 0, partition 0, first use: 0). Toy example for this bug: `f(donate(a), donate(a))`.
log: logs/test_buffer_donated_twice_faulty-g01-t01-p01_0d715e12/trial0-process0.log
rerun: gpurepro run 'cases/training/test_buffer_donated_twice.py::test_buffer_donated_twice[faulty-g01-t01-p01]' --device cuda</system-out>
    </testcase>
    <testcase classname="cases.training.test_buffer_donated_twice" name="test_buffer_donated_twice[fixed-g01-t01-p01]" time="2.461">
      <system-out>verdict: pass
device: hardware</system-out>
    </testcase>
    <testcase classname="cases.training.test_cache_fetched_before_offload" name="test_cache_fetched_before_offload[faulty-g01-t01-p01]" time="61.376">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: wrong result: offloading changed the logits in 4 of 7 trials
first in rank 0, process 0, repro/training/cache_fetched_before_offload.py:44: assert logits(True).allclose(logits(False), 1e-3, 1e-4), "offloading changed the logits"
    cases/training/test_cache_fetched_before_offload.py:13 in test_cache_fetched_before_offload
        cache_fetched_before_offload.run(fixed)
    repro/training/cache_fetched_before_offload.py:44 in run
        assert logits(True).allclose(logits(False), 1e-3, 1e-4), "offloading changed the logits"
    AssertionError: offloading changed the logits
rerun: gpurepro run 'cases/training/test_cache_fetched_before_offload.py::test_cache_fetched_before_offload[faulty-g01-t01-p01]' --shake --device cuda</system-out>
    </testcase>
    <testcase classname="cases.training.test_cache_fetched_before_offload" name="test_cache_fetched_before_offload[fixed-g01-t01-p01]" time="67.700">
      <system-out>verdict: pass
device: hardware
note: Plan 1 of 6 held back stream 0, with the body run twice: 88 delays, 0.88 s in all.</system-out>
    </testcase>
    <testcase classname="cases.training.test_prefetch_loader_recycles_batch" name="test_timm_loader_recycles_batch[faulty-g01-t01-p01]" time="30.523">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: wrong result: a step saw another batch in 1 of 6 trials
first in rank 0, process 0, repro/training/prefetch_loader_recycles_batch.py:37: assert seen == list(range(1, BATCHES + 1)), "a step saw another batch"
    cases/training/test_prefetch_loader_recycles_batch.py:16 in test_timm_loader_recycles_batch
        prefetch_loader_recycles_batch.with_timm(fixed)
    repro/training/prefetch_loader_recycles_batch.py:44 in with_timm
        train(PrefetchLoader(numbered_batches(pin_memory=True), **unchanged), fixed)
    repro/training/prefetch_loader_recycles_batch.py:37 in train
        assert seen == list(range(1, BATCHES + 1)), "a step saw another batch"
    AssertionError: a step saw another batch
    assert [1.0, 8.0, 6.0, 7.0, 8.0, 6.0, 7.0, 8.0] == list(range(1, 8 + 1))
note: Plan 1 of 6 held back stream 0, with the body run twice: 6 delays, 0.6 s in all.
rerun: gpurepro run 'cases/training/test_prefetch_loader_recycles_batch.py::test_timm_loader_recycles_batch[faulty-g01-t01-p01]' --shake --device cuda</system-out>
    </testcase>
    <testcase classname="cases.training.test_prefetch_loader_recycles_batch" name="test_timm_loader_recycles_batch[fixed-g01-t01-p01]" time="31.631">
      <system-out>verdict: pass
device: hardware
note: Plan 1 of 6 held back stream 0, with the body run twice: 10 delays, 1 s in all.</system-out>
    </testcase>
    <testcase classname="cases.training.test_prefetch_loader_recycles_batch" name="test_geometric_loader_recycles_batch[faulty-g01-t01-p01]" time="47.124">
      <system-out>verdict: reproduced
device: hardware
reproduced [hardware]: wrong result: a step saw another batch in 2 of 6 trials
first in rank 0, process 0, repro/training/prefetch_loader_recycles_batch.py:37: assert seen == list(range(1, BATCHES + 1)), "a step saw another batch"
    cases/training/test_prefetch_loader_recycles_batch.py:27 in test_geometric_loader_recycles_batch
        prefetch_loader_recycles_batch.with_geometric(fixed)
    repro/training/prefetch_loader_recycles_batch.py:50 in with_geometric
        train(PrefetchLoader(numbered_batches(), "cuda"), fixed)
    repro/training/prefetch_loader_recycles_batch.py:37 in train
        assert seen == list(range(1, BATCHES + 1)), "a step saw another batch"
    AssertionError: a step saw another batch
    assert [1.0, 8.0, 6.0, 7.0, 8.0, 6.0, 7.0, 8.0] == list(range(1, 8 + 1))
note: Plan 2 of 6 held back stream 1, with the body run twice: 4 delays, 0.462 s in all.
rerun: gpurepro run 'cases/training/test_prefetch_loader_recycles_batch.py::test_geometric_loader_recycles_batch[faulty-g01-t01-p01]' --shake --device cuda</system-out>
    </testcase>
    <testcase classname="cases.training.test_prefetch_loader_recycles_batch" name="test_geometric_loader_recycles_batch[fixed-g01-t01-p01]" time="50.069">
      <system-out>verdict: pass
device: hardware
note: Plan 1 of 6 held back stream 0, with the body run twice: 3 delays, 0.281 s in all.</system-out>
    </testcase>
  </testsuite>
</testsuites>
