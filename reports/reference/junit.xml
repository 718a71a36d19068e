<?xml version='1.0' encoding='utf-8'?>
<testsuites>
  <testsuite name="gpurepro" tests="292" failures="0" errors="0" skipped="22" time="755.662">
    <testcase classname="cases.binaries.test_cache_ignores_header" name="test_cache_ignores_header[faulty-g01-t01-p01-CUPY_CACHE_IN_MEMORY.0]" time="1.407">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_cache_ignores_header" name="test_cache_ignores_header[fixed-g01-t01-p01-CUPY_CACHE_IN_MEMORY.0]" time="1.662">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_cache_ignores_header" name="test_cache_ignores_header[faulty-g01-t01-p01-CUPY_CACHE_IN_MEMORY.1]" time="1.917">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_cache_ignores_header" name="test_cache_ignores_header[fixed-g01-t01-p01-CUPY_CACHE_IN_MEMORY.1]" time="1.765">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_dropped_launch_error" name="test_dropped_launch_error[faulty-g01-t01-p01-CUDA_FORCE_PTX_JIT.0-CUPY_ACCELERATORS.unset]" time="1.717">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_dropped_launch_error" name="test_dropped_launch_error[fixed-g01-t01-p01-CUDA_FORCE_PTX_JIT.0-CUPY_ACCELERATORS.unset]" time="1.603">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_dropped_launch_error" name="test_dropped_launch_error[faulty-g01-t01-p01-CUDA_FORCE_PTX_JIT.1-CUPY_ACCELERATORS.unset]" time="1.346">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_dropped_launch_error" name="test_dropped_launch_error[fixed-g01-t01-p01-CUDA_FORCE_PTX_JIT.1-CUPY_ACCELERATORS.unset]" time="1.533">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[faulty-g01-t01-p01-image.other_cubin-api.load-CUDA_DISABLE_PTX_JIT.0-CUDA_CACHE_DISABLE.1]" time="1.835">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[fixed-g01-t01-p01-image.other_cubin-api.load-CUDA_DISABLE_PTX_JIT.0-CUDA_CACHE_DISABLE.1]" time="2.228">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[faulty-g01-t01-p01-image.other_cubin-api.load-CUDA_DISABLE_PTX_JIT.1-CUDA_CACHE_DISABLE.1]" time="1.915">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[fixed-g01-t01-p01-image.other_cubin-api.load-CUDA_DISABLE_PTX_JIT.1-CUDA_CACHE_DISABLE.1]" time="1.982">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[faulty-g01-t01-p01-image.other_cubin-api.link-CUDA_DISABLE_PTX_JIT.0-CUDA_CACHE_DISABLE.1]" time="1.693">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[fixed-g01-t01-p01-image.other_cubin-api.link-CUDA_DISABLE_PTX_JIT.0-CUDA_CACHE_DISABLE.1]" time="2.090">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[faulty-g01-t01-p01-image.other_cubin-api.link-CUDA_DISABLE_PTX_JIT.1-CUDA_CACHE_DISABLE.1]" time="1.729">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[fixed-g01-t01-p01-image.other_cubin-api.link-CUDA_DISABLE_PTX_JIT.1-CUDA_CACHE_DISABLE.1]" time="1.609">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[faulty-g01-t01-p01-image.newer_ptx-api.load-CUDA_DISABLE_PTX_JIT.0-CUDA_CACHE_DISABLE.1]" time="2.169">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[fixed-g01-t01-p01-image.newer_ptx-api.load-CUDA_DISABLE_PTX_JIT.0-CUDA_CACHE_DISABLE.1]" time="2.349">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[faulty-g01-t01-p01-image.newer_ptx-api.load-CUDA_DISABLE_PTX_JIT.1-CUDA_CACHE_DISABLE.1]" time="1.715">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[fixed-g01-t01-p01-image.newer_ptx-api.load-CUDA_DISABLE_PTX_JIT.1-CUDA_CACHE_DISABLE.1]" time="2.071">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[faulty-g01-t01-p01-image.newer_ptx-api.link-CUDA_DISABLE_PTX_JIT.0-CUDA_CACHE_DISABLE.1]" time="1.940">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[fixed-g01-t01-p01-image.newer_ptx-api.link-CUDA_DISABLE_PTX_JIT.0-CUDA_CACHE_DISABLE.1]" time="1.828">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[faulty-g01-t01-p01-image.newer_ptx-api.link-CUDA_DISABLE_PTX_JIT.1-CUDA_CACHE_DISABLE.1]" time="1.630">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[fixed-g01-t01-p01-image.newer_ptx-api.link-CUDA_DISABLE_PTX_JIT.1-CUDA_CACHE_DISABLE.1]" time="1.709">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[faulty-g01-t01-p01-image.ptx-api.load-CUDA_DISABLE_PTX_JIT.0-CUDA_CACHE_DISABLE.1]" time="2.286">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[fixed-g01-t01-p01-image.ptx-api.load-CUDA_DISABLE_PTX_JIT.0-CUDA_CACHE_DISABLE.1]" time="2.256">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[faulty-g01-t01-p01-image.ptx-api.load-CUDA_DISABLE_PTX_JIT.1-CUDA_CACHE_DISABLE.1]" time="1.653">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[fixed-g01-t01-p01-image.ptx-api.load-CUDA_DISABLE_PTX_JIT.1-CUDA_CACHE_DISABLE.1]" time="1.987">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[faulty-g01-t01-p01-image.ptx-api.link-CUDA_DISABLE_PTX_JIT.0-CUDA_CACHE_DISABLE.1]" time="2.160">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[fixed-g01-t01-p01-image.ptx-api.link-CUDA_DISABLE_PTX_JIT.0-CUDA_CACHE_DISABLE.1]" time="1.974">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[faulty-g01-t01-p01-image.ptx-api.link-CUDA_DISABLE_PTX_JIT.1-CUDA_CACHE_DISABLE.1]" time="1.560">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[fixed-g01-t01-p01-image.ptx-api.link-CUDA_DISABLE_PTX_JIT.1-CUDA_CACHE_DISABLE.1]" time="1.650">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.devices.test_cross_device_add" name="test_cross_device_add[faulty-g02-t01-p01-order.low_first-peer.off]" time="0.000">
      <properties>
        <property name="verdict" value="skipped" />
        <property name="device" value="" />
      </properties>
      <skipped type="skipped" message="skipped [not placed]: needs 2 GPUs, and this machine has 1">skipped [not placed]: needs 2 GPUs, and this machine has 1
rerun: gpurepro run 'cases/devices/test_cross_device_add.py::test_cross_device_add[faulty-g02-t01-p01-order.low_first-peer.off]'</skipped>
    </testcase>
    <testcase classname="cases.devices.test_cross_device_add" name="test_cross_device_add[fixed-g02-t01-p01-order.low_first-peer.off]" time="0.000">
      <properties>
        <property name="verdict" value="skipped" />
        <property name="device" value="" />
      </properties>
      <skipped type="skipped" message="skipped [not placed]: needs 2 GPUs, and this machine has 1">skipped [not placed]: needs 2 GPUs, and this machine has 1
rerun: gpurepro run 'cases/devices/test_cross_device_add.py::test_cross_device_add[fixed-g02-t01-p01-order.low_first-peer.off]'</skipped>
    </testcase>
    <testcase classname="cases.devices.test_cross_device_add" name="test_cross_device_add[faulty-g02-t01-p01-order.low_first-peer.on]" time="0.000">
      <properties>
        <property name="verdict" value="skipped" />
        <property name="device" value="" />
      </properties>
      <skipped type="skipped" message="skipped [not placed]: needs 2 GPUs, and this machine has 1">skipped [not placed]: needs 2 GPUs, and this machine has 1
rerun: gpurepro run 'cases/devices/test_cross_device_add.py::test_cross_device_add[faulty-g02-t01-p01-order.low_first-peer.on]'</skipped>
    </testcase>
    <testcase classname="cases.devices.test_cross_device_add" name="test_cross_device_add[fixed-g02-t01-p01-order.low_first-peer.on]" time="0.000">
      <properties>
        <property name="verdict" value="skipped" />
        <property name="device" value="" />
      </properties>
      <skipped type="skipped" message="skipped [not placed]: needs 2 GPUs, and this machine has 1">skipped [not placed]: needs 2 GPUs, and this machine has 1
rerun: gpurepro run 'cases/devices/test_cross_device_add.py::test_cross_device_add[fixed-g02-t01-p01-order.low_first-peer.on]'</skipped>
    </testcase>
    <testcase classname="cases.devices.test_cross_device_add" name="test_cross_device_add[faulty-g02-t01-p01-order.high_first-peer.off]" time="0.000">
      <properties>
        <property name="verdict" value="skipped" />
        <property name="device" value="" />
      </properties>
      <skipped type="skipped" message="skipped [not placed]: needs 2 GPUs, and this machine has 1">skipped [not placed]: needs 2 GPUs, and this machine has 1
rerun: gpurepro run 'cases/devices/test_cross_device_add.py::test_cross_device_add[faulty-g02-t01-p01-order.high_first-peer.off]'</skipped>
    </testcase>
    <testcase classname="cases.devices.test_cross_device_add" name="test_cross_device_add[fixed-g02-t01-p01-order.high_first-peer.off]" time="0.000">
      <properties>
        <property name="verdict" value="skipped" />
        <property name="device" value="" />
      </properties>
      <skipped type="skipped" message="skipped [not placed]: needs 2 GPUs, and this machine has 1">skipped [not placed]: needs 2 GPUs, and this machine has 1
rerun: gpurepro run 'cases/devices/test_cross_device_add.py::test_cross_device_add[fixed-g02-t01-p01-order.high_first-peer.off]'</skipped>
    </testcase>
    <testcase classname="cases.devices.test_cross_device_add" name="test_cross_device_add[faulty-g02-t01-p01-order.high_first-peer.on]" time="0.000">
      <properties>
        <property name="verdict" value="skipped" />
        <property name="device" value="" />
      </properties>
      <skipped type="skipped" message="skipped [not placed]: needs 2 GPUs, and this machine has 1">skipped [not placed]: needs 2 GPUs, and this machine has 1
rerun: gpurepro run 'cases/devices/test_cross_device_add.py::test_cross_device_add[faulty-g02-t01-p01-order.high_first-peer.on]'</skipped>
    </testcase>
    <testcase classname="cases.devices.test_cross_device_add" name="test_cross_device_add[fixed-g02-t01-p01-order.high_first-peer.on]" time="0.000">
      <properties>
        <property name="verdict" value="skipped" />
        <property name="device" value="" />
      </properties>
      <skipped type="skipped" message="skipped [not placed]: needs 2 GPUs, and this machine has 1">skipped [not placed]: needs 2 GPUs, and this machine has 1
rerun: gpurepro run 'cases/devices/test_cross_device_add.py::test_cross_device_add[fixed-g02-t01-p01-order.high_first-peer.on]'</skipped>
    </testcase>
    <testcase classname="cases.devices.test_cross_device_add" name="test_cross_device_add[faulty-g04-t01-p01-order.low_first-peer.off]" time="0.000">
      <properties>
        <property name="verdict" value="skipped" />
        <property name="device" value="" />
      </properties>
      <skipped type="skipped" message="skipped [not placed]: needs 4 GPUs, and this machine has 1">skipped [not placed]: needs 4 GPUs, and this machine has 1
rerun: gpurepro run 'cases/devices/test_cross_device_add.py::test_cross_device_add[faulty-g04-t01-p01-order.low_first-peer.off]'</skipped>
    </testcase>
    <testcase classname="cases.devices.test_cross_device_add" name="test_cross_device_add[fixed-g04-t01-p01-order.low_first-peer.off]" time="0.000">
      <properties>
        <property name="verdict" value="skipped" />
        <property name="device" value="" />
      </properties>
      <skipped type="skipped" message="skipped [not placed]: needs 4 GPUs, and this machine has 1">skipped [not placed]: needs 4 GPUs, and this machine has 1
rerun: gpurepro run 'cases/devices/test_cross_device_add.py::test_cross_device_add[fixed-g04-t01-p01-order.low_first-peer.off]'</skipped>
    </testcase>
    <testcase classname="cases.devices.test_cross_device_add" name="test_cross_device_add[faulty-g04-t01-p01-order.low_first-peer.on]" time="0.000">
      <properties>
        <property name="verdict" value="skipped" />
        <property name="device" value="" />
      </properties>
      <skipped type="skipped" message="skipped [not placed]: needs 4 GPUs, and this machine has 1">skipped [not placed]: needs 4 GPUs, and this machine has 1
rerun: gpurepro run 'cases/devices/test_cross_device_add.py::test_cross_device_add[faulty-g04-t01-p01-order.low_first-peer.on]'</skipped>
    </testcase>
    <testcase classname="cases.devices.test_cross_device_add" name="test_cross_device_add[fixed-g04-t01-p01-order.low_first-peer.on]" time="0.000">
      <properties>
        <property name="verdict" value="skipped" />
        <property name="device" value="" />
      </properties>
      <skipped type="skipped" message="skipped [not placed]: needs 4 GPUs, and this machine has 1">skipped [not placed]: needs 4 GPUs, and this machine has 1
rerun: gpurepro run 'cases/devices/test_cross_device_add.py::test_cross_device_add[fixed-g04-t01-p01-order.low_first-peer.on]'</skipped>
    </testcase>
    <testcase classname="cases.devices.test_cross_device_add" name="test_cross_device_add[faulty-g04-t01-p01-order.high_first-peer.off]" time="0.000">
      <properties>
        <property name="verdict" value="skipped" />
        <property name="device" value="" />
      </properties>
      <skipped type="skipped" message="skipped [not placed]: needs 4 GPUs, and this machine has 1">skipped [not placed]: needs 4 GPUs, and this machine has 1
rerun: gpurepro run 'cases/devices/test_cross_device_add.py::test_cross_device_add[faulty-g04-t01-p01-order.high_first-peer.off]'</skipped>
    </testcase>
    <testcase classname="cases.devices.test_cross_device_add" name="test_cross_device_add[fixed-g04-t01-p01-order.high_first-peer.off]" time="0.000">
      <properties>
        <property name="verdict" value="skipped" />
        <property name="device" value="" />
      </properties>
      <skipped type="skipped" message="skipped [not placed]: needs 4 GPUs, and this machine has 1">skipped [not placed]: needs 4 GPUs, and this machine has 1
rerun: gpurepro run 'cases/devices/test_cross_device_add.py::test_cross_device_add[fixed-g04-t01-p01-order.high_first-peer.off]'</skipped>
    </testcase>
    <testcase classname="cases.devices.test_cross_device_add" name="test_cross_device_add[faulty-g04-t01-p01-order.high_first-peer.on]" time="0.000">
      <properties>
        <property name="verdict" value="skipped" />
        <property name="device" value="" />
      </properties>
      <skipped type="skipped" message="skipped [not placed]: needs 4 GPUs, and this machine has 1">skipped [not placed]: needs 4 GPUs, and this machine has 1
rerun: gpurepro run 'cases/devices/test_cross_device_add.py::test_cross_device_add[faulty-g04-t01-p01-order.high_first-peer.on]'</skipped>
    </testcase>
    <testcase classname="cases.devices.test_cross_device_add" name="test_cross_device_add[fixed-g04-t01-p01-order.high_first-peer.on]" time="0.000">
      <properties>
        <property name="verdict" value="skipped" />
        <property name="device" value="" />
      </properties>
      <skipped type="skipped" message="skipped [not placed]: needs 4 GPUs, and this machine has 1">skipped [not placed]: needs 4 GPUs, and this machine has 1
rerun: gpurepro run 'cases/devices/test_cross_device_add.py::test_cross_device_add[fixed-g04-t01-p01-order.high_first-peer.on]'</skipped>
    </testcase>
    <testcase classname="cases.devices.test_cross_device_add" name="test_cross_device_add_operator[plain-g02-t01-p01-order.low_first]" time="0.000">
      <properties>
        <property name="verdict" value="skipped" />
        <property name="device" value="" />
      </properties>
      <skipped type="skipped" message="skipped [not placed]: needs 2 GPUs, and this machine has 1">skipped [not placed]: needs 2 GPUs, and this machine has 1
rerun: gpurepro run 'cases/devices/test_cross_device_add.py::test_cross_device_add_operator[plain-g02-t01-p01-order.low_first]'</skipped>
    </testcase>
    <testcase classname="cases.devices.test_cross_device_add" name="test_cross_device_add_operator[plain-g02-t01-p01-order.high_first]" time="0.000">
      <properties>
        <property name="verdict" value="skipped" />
        <property name="device" value="" />
      </properties>
      <skipped type="skipped" message="skipped [not placed]: needs 2 GPUs, and this machine has 1">skipped [not placed]: needs 2 GPUs, and this machine has 1
rerun: gpurepro run 'cases/devices/test_cross_device_add.py::test_cross_device_add_operator[plain-g02-t01-p01-order.high_first]'</skipped>
    </testcase>
    <testcase classname="cases.devices.test_cross_device_add" name="test_cross_device_add_operator[plain-g04-t01-p01-order.low_first]" time="0.000">
      <properties>
        <property name="verdict" value="skipped" />
        <property name="device" value="" />
      </properties>
      <skipped type="skipped" message="skipped [not placed]: needs 4 GPUs, and this machine has 1">skipped [not placed]: needs 4 GPUs, and this machine has 1
rerun: gpurepro run 'cases/devices/test_cross_device_add.py::test_cross_device_add_operator[plain-g04-t01-p01-order.low_first]'</skipped>
    </testcase>
    <testcase classname="cases.devices.test_cross_device_add" name="test_cross_device_add_operator[plain-g04-t01-p01-order.high_first]" time="0.000">
      <properties>
        <property name="verdict" value="skipped" />
        <property name="device" value="" />
      </properties>
      <skipped type="skipped" message="skipped [not placed]: needs 4 GPUs, and this machine has 1">skipped [not placed]: needs 4 GPUs, and this machine has 1
rerun: gpurepro run 'cases/devices/test_cross_device_add.py::test_cross_device_add_operator[plain-g04-t01-p01-order.high_first]'</skipped>
    </testcase>
    <testcase classname="cases.devices.test_unmapped_peer_memory" name="test_unmapped_peer_memory[faulty-g01-t01-p01]" time="1.530">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.devices.test_unmapped_peer_memory" name="test_unmapped_peer_memory[fixed-g01-t01-p01]" time="2.016">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_graph_frozen_seed" name="test_graph_frozen_seed[faulty-g01-t01-p01-seed.1]" time="1.662">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_graph_frozen_seed" name="test_graph_frozen_seed[fixed-g01-t01-p01-seed.1]" time="1.794">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_graph_frozen_seed" name="test_graph_frozen_seed[faulty-g01-t01-p01-seed.2]" time="1.604">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_graph_frozen_seed" name="test_graph_frozen_seed[fixed-g01-t01-p01-seed.2]" time="1.676">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_graph_stale_pointer" name="test_graph_stale_pointer[faulty-g01-t01-p01-batch.1-pool.releases]" time="1.729">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_graph_stale_pointer" name="test_graph_stale_pointer[fixed-g01-t01-p01-batch.1-pool.releases]" time="1.804">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_graph_stale_pointer" name="test_graph_stale_pointer[faulty-g01-t01-p01-batch.2-pool.reuses]" time="2.077">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_graph_stale_pointer" name="test_graph_stale_pointer[fixed-g01-t01-p01-batch.2-pool.reuses]" time="2.361">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_graph_stale_pointer" name="test_graph_stale_pointer[faulty-g01-t01-p01-batch.2-pool.releases]" time="1.893">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_graph_stale_pointer" name="test_graph_stale_pointer[fixed-g01-t01-p01-batch.2-pool.releases]" time="2.013">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_kernel_escapes_capture" name="test_kernel_escapes_capture[faulty-g01-t01-p01-stream.non_blocking]" time="1.913">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_kernel_escapes_capture" name="test_kernel_escapes_capture[fixed-g01-t01-p01-stream.non_blocking]" time="1.959">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_kernel_escapes_capture" name="test_kernel_escapes_capture[faulty-g01-t01-p01-stream.blocking]" time="1.663">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_kernel_escapes_capture" name="test_kernel_escapes_capture[fixed-g01-t01-p01-stream.blocking]" time="1.781">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_legacy_stream_in_capture" name="test_legacy_stream_in_capture[faulty-g01-t01-p01]" time="2.125">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_legacy_stream_in_capture" name="test_legacy_stream_in_capture[fixed-g01-t01-p01]" time="2.035">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_legacy_stream_in_capture" name="test_legacy_stream_in_capture[faulty-g01-t02-p01]" time="1.838">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_legacy_stream_in_capture" name="test_legacy_stream_in_capture[fixed-g01-t02-p01]" time="2.038">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_other_thread_query_in_capture" name="test_other_thread_query_in_capture[faulty-g01-t02-p01-mode.global]" time="1.808">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_other_thread_query_in_capture" name="test_other_thread_query_in_capture[fixed-g01-t02-p01-mode.global]" time="1.987">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_other_thread_query_in_capture" name="test_other_thread_query_in_capture[faulty-g01-t02-p01-mode.thread_local]" time="2.121">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_other_thread_query_in_capture" name="test_other_thread_query_in_capture[fixed-g01-t02-p01-mode.thread_local]" time="1.674">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_sync_during_capture" name="test_sync_during_capture[faulty-g01-t01-p01-graph.on]" time="1.826">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_sync_during_capture" name="test_sync_during_capture[fixed-g01-t01-p01-graph.on]" time="2.112">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_sync_during_capture" name="test_sync_during_capture[faulty-g01-t01-p01-graph.off]" time="1.958">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_sync_during_capture" name="test_sync_during_capture[fixed-g01-t01-p01-graph.off]" time="2.030">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_unjoined_side_stream" name="test_unjoined_side_stream[faulty-g01-t01-p01-streams.1]" time="2.157">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_unjoined_side_stream" name="test_unjoined_side_stream[fixed-g01-t01-p01-streams.1]" time="1.755">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_unjoined_side_stream" name="test_unjoined_side_stream[faulty-g01-t01-p01-streams.2]" time="1.643">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_unjoined_side_stream" name="test_unjoined_side_stream[fixed-g01-t01-p01-streams.2]" time="1.662">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_device_heap_exhausted" name="test_device_heap_exhausted[faulty-g01-t01-p01-launches.8]" time="2.360">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_device_heap_exhausted" name="test_device_heap_exhausted[fixed-g01-t01-p01-launches.8]" time="2.080">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_device_heap_exhausted" name="test_device_heap_exhausted[faulty-g01-t01-p01-launches.64]" time="1.952">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_device_heap_exhausted" name="test_device_heap_exhausted[fixed-g01-t01-p01-launches.64]" time="2.003">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_embedding_assert" name="test_embedding_assert[faulty-g01-t01-p01-padding.0]" time="2.168">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_embedding_assert" name="test_embedding_assert[fixed-g01-t01-p01-padding.0]" time="1.869">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_embedding_assert" name="test_embedding_assert[faulty-g01-t01-p01-padding.1]" time="1.696">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_embedding_assert" name="test_embedding_assert[fixed-g01-t01-p01-padding.1]" time="1.755">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_fixed_capacity_counter" name="test_fixed_capacity_counter[faulty-g01-t01-p01-tracks.32768]" time="1.447">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_fixed_capacity_counter" name="test_fixed_capacity_counter[fixed-g01-t01-p01-tracks.32768]" time="1.254">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_fixed_capacity_counter" name="test_fixed_capacity_counter[faulty-g01-t01-p01-tracks.32769]" time="1.059">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_fixed_capacity_counter" name="test_fixed_capacity_counter[fixed-g01-t01-p01-tracks.32769]" time="1.210">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_int32_byte_offset" name="test_int32_byte_offset[faulty-g01-t01-p01-elements.536870912]" time="0.598">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_int32_byte_offset" name="test_int32_byte_offset[fixed-g01-t01-p01-elements.536870912]" time="0.577">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_int32_byte_offset" name="test_int32_byte_offset[faulty-g01-t01-p01-elements.536870913]" time="0.515">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_int32_byte_offset" name="test_int32_byte_offset[fixed-g01-t01-p01-elements.536870913]" time="0.581">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_misaligned_shared_carve" name="test_misaligned_shared_carve[faulty-g01-t01-p01-warps.3]" time="1.765">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_misaligned_shared_carve" name="test_misaligned_shared_carve[fixed-g01-t01-p01-warps.3]" time="1.718">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_misaligned_shared_carve" name="test_misaligned_shared_carve[faulty-g01-t01-p01-warps.4]" time="1.792">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_misaligned_shared_carve" name="test_misaligned_shared_carve[fixed-g01-t01-p01-warps.4]" time="2.079">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_misaligned_vector_load" name="test_misaligned_vector_load[faulty-g01-t01-p01-start.1]" time="1.859">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_misaligned_vector_load" name="test_misaligned_vector_load[fixed-g01-t01-p01-start.1]" time="1.890">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_misaligned_vector_load" name="test_misaligned_vector_load[faulty-g01-t01-p01-start.2]" time="1.659">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_misaligned_vector_load" name="test_misaligned_vector_load[fixed-g01-t01-p01-start.2]" time="1.810">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_missing_syncthreads" name="test_missing_syncthreads[faulty-g01-t01-p01-warps.1]" time="2.119">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_missing_syncthreads" name="test_missing_syncthreads[fixed-g01-t01-p01-warps.1]" time="1.975">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_missing_syncthreads" name="test_missing_syncthreads[faulty-g01-t01-p01-warps.2]" time="1.811">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_missing_syncthreads" name="test_missing_syncthreads[fixed-g01-t01-p01-warps.2]" time="1.956">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_recursion_stack_overflow" name="test_recursion_stack_overflow[faulty-g01-t01-p01-depth.4]" time="2.188">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_recursion_stack_overflow" name="test_recursion_stack_overflow[fixed-g01-t01-p01-depth.4]" time="2.002">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_recursion_stack_overflow" name="test_recursion_stack_overflow[faulty-g01-t01-p01-depth.24]" time="1.710">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_recursion_stack_overflow" name="test_recursion_stack_overflow[fixed-g01-t01-p01-depth.24]" time="1.741">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.launch.test_cooperative_grid_too_large" name="test_cooperative_grid_too_large[faulty-g01-t01-p01-excess.0]" time="2.120">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.launch.test_cooperative_grid_too_large" name="test_cooperative_grid_too_large[fixed-g01-t01-p01-excess.0]" time="2.151">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.launch.test_cooperative_grid_too_large" name="test_cooperative_grid_too_large[faulty-g01-t01-p01-excess.1]" time="1.837">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.launch.test_cooperative_grid_too_large" name="test_cooperative_grid_too_large[fixed-g01-t01-p01-excess.1]" time="1.977">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.launch.test_grid_y_limit" name="test_grid_y_limit[faulty-g01-t01-p01-rows.65535]" time="1.845">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.launch.test_grid_y_limit" name="test_grid_y_limit[fixed-g01-t01-p01-rows.65535]" time="1.776">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.launch.test_grid_y_limit" name="test_grid_y_limit[faulty-g01-t01-p01-rows.65536]" time="1.573">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.launch.test_grid_y_limit" name="test_grid_y_limit[fixed-g01-t01-p01-rows.65536]" time="1.916">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.launch.test_shared_mem_opt_in" name="test_shared_mem_opt_in[faulty-g01-t01-p01-kib.47]" time="2.262">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.launch.test_shared_mem_opt_in" name="test_shared_mem_opt_in[fixed-g01-t01-p01-kib.47]" time="2.098">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.launch.test_shared_mem_opt_in" name="test_shared_mem_opt_in[faulty-g01-t01-p01-kib.48]" time="1.684">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.launch.test_shared_mem_opt_in" name="test_shared_mem_opt_in[fixed-g01-t01-p01-kib.48]" time="2.254">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.launch.test_shared_mem_opt_in" name="test_shared_mem_opt_in[faulty-g01-t01-p01-kib.49]" time="1.842">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.launch.test_shared_mem_opt_in" name="test_shared_mem_opt_in[fixed-g01-t01-p01-kib.49]" time="2.020">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.launch.test_too_many_registers" name="test_too_many_registers[faulty-g01-t01-p01-block.256]" time="1.890">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.launch.test_too_many_registers" name="test_too_many_registers[fixed-g01-t01-p01-block.256]" time="1.626">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.launch.test_too_many_registers" name="test_too_many_registers[faulty-g01-t01-p01-block.1024]" time="1.863">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.launch.test_too_many_registers" name="test_too_many_registers[fixed-g01-t01-p01-block.1024]" time="1.796">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.launch.test_zero_blocks" name="test_zero_blocks[faulty-g01-t01-p01-keys.0]" time="1.433">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.launch.test_zero_blocks" name="test_zero_blocks[fixed-g01-t01-p01-keys.0]" time="1.477">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.launch.test_zero_blocks" name="test_zero_blocks[faulty-g01-t01-p01-keys.1]" time="1.534">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.launch.test_zero_blocks" name="test_zero_blocks[fixed-g01-t01-p01-keys.1]" time="1.523">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.leaks.test_cublas_leak" name="test_cublas_leak[faulty-g01-t01-p01-operation.dot]" time="0.535">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.leaks.test_cublas_leak" name="test_cublas_leak[fixed-g01-t01-p01-operation.dot]" time="0.600">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.leaks.test_cublas_leak" name="test_cublas_leak[faulty-g01-t01-p01-operation.gemm]" time="0.647">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.leaks.test_cublas_leak" name="test_cublas_leak[fixed-g01-t01-p01-operation.gemm]" time="0.709">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.leaks.test_fft_plan_cache_holds_memory" name="test_fft_plan_cache_holds_memory[faulty-g01-t01-p01-shapes.same]" time="0.659">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.leaks.test_fft_plan_cache_holds_memory" name="test_fft_plan_cache_holds_memory[fixed-g01-t01-p01-shapes.same]" time="0.657">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.leaks.test_fft_plan_cache_holds_memory" name="test_fft_plan_cache_holds_memory[faulty-g01-t01-p01-shapes.new]" time="0.579">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.leaks.test_fft_plan_cache_holds_memory" name="test_fft_plan_cache_holds_memory[fixed-g01-t01-p01-shapes.new]" time="0.655">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.leaks.test_handle_per_thread_leak" name="test_handle_per_thread_leak[faulty-g01-t01-p01-thread.same]" time="0.730">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.leaks.test_handle_per_thread_leak" name="test_handle_per_thread_leak[fixed-g01-t01-p01-thread.same]" time="0.700">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.leaks.test_handle_per_thread_leak" name="test_handle_per_thread_leak[faulty-g01-t01-p01-thread.new]" time="0.627">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.leaks.test_handle_per_thread_leak" name="test_handle_per_thread_leak[fixed-g01-t01-p01-thread.new]" time="0.711">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.leaks.test_per_stream_arena_stranded" name="test_per_stream_arena_stranded[faulty-g01-t01-p01-stream.default]" time="1.872">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.leaks.test_per_stream_arena_stranded" name="test_per_stream_arena_stranded[fixed-g01-t01-p01-stream.default]" time="1.630">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.leaks.test_per_stream_arena_stranded" name="test_per_stream_arena_stranded[faulty-g01-t01-p01-stream.own]" time="1.361">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.leaks.test_per_stream_arena_stranded" name="test_per_stream_arena_stranded[fixed-g01-t01-p01-stream.own]" time="1.740">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.leaks.test_stale_last_error_after_oom" name="test_stale_last_error_after_oom[faulty-g01-t01-p01-request.fits]" time="1.816">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.leaks.test_stale_last_error_after_oom" name="test_stale_last_error_after_oom[fixed-g01-t01-p01-request.fits]" time="1.691">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.leaks.test_stale_last_error_after_oom" name="test_stale_last_error_after_oom[faulty-g01-t01-p01-request.too_large]" time="1.768">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.leaks.test_stale_last_error_after_oom" name="test_stale_last_error_after_oom[fixed-g01-t01-p01-request.too_large]" time="1.646">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_handle_shared" name="test_cublas_handle_shared[faulty-g01-t01-p01]" time="2.223">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_handle_shared" name="test_cublas_handle_shared[fixed-g01-t01-p01]" time="2.389">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_handle_shared" name="test_cublas_handle_shared[faulty-g01-t02-p01]" time="2.304">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_handle_shared" name="test_cublas_handle_shared[fixed-g01-t02-p01]" time="2.159">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[faulty-g01-t01-p01-operation.dot-contexts.1]" time="3.995">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[fixed-g01-t01-p01-operation.dot-contexts.1]" time="4.017">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[faulty-g01-t01-p01-operation.dot-contexts.2]" time="5.132">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[fixed-g01-t01-p01-operation.dot-contexts.2]" time="6.260">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[faulty-g01-t01-p01-operation.nrm2-contexts.1]" time="4.259">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[fixed-g01-t01-p01-operation.nrm2-contexts.1]" time="3.933">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[faulty-g01-t01-p01-operation.nrm2-contexts.2]" time="5.170">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[fixed-g01-t01-p01-operation.nrm2-contexts.2]" time="6.373">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[faulty-g01-t01-p01-operation.asum-contexts.1]" time="4.190">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[fixed-g01-t01-p01-operation.asum-contexts.1]" time="4.356">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[faulty-g01-t01-p01-operation.asum-contexts.2]" time="5.547">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[fixed-g01-t01-p01-operation.asum-contexts.2]" time="6.723">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[faulty-g01-t01-p01-operation.scal-contexts.1]" time="4.248">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[fixed-g01-t01-p01-operation.scal-contexts.1]" time="4.470">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[faulty-g01-t01-p01-operation.scal-contexts.2]" time="6.400">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[fixed-g01-t01-p01-operation.scal-contexts.2]" time="6.552">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[faulty-g01-t01-p01-operation.gemm-contexts.1]" time="4.183">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[fixed-g01-t01-p01-operation.gemm-contexts.1]" time="4.330">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[faulty-g01-t01-p01-operation.gemm-contexts.2]" time="6.519">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[fixed-g01-t01-p01-operation.gemm-contexts.2]" time="6.302">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_zero_stride" name="test_cublas_zero_stride[faulty-g01-t01-p01-gradient.dense]" time="1.768">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_zero_stride" name="test_cublas_zero_stride[fixed-g01-t01-p01-gradient.dense]" time="1.675">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_zero_stride" name="test_cublas_zero_stride[faulty-g01-t01-p01-gradient.broadcast]" time="1.557">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_zero_stride" name="test_cublas_zero_stride[fixed-g01-t01-p01-gradient.broadcast]" time="1.880">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cufft_c2r_destroys_input" name="test_cufft_c2r_destroys_input[faulty-g01-t01-p01-output.complex]" time="1.785">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cufft_c2r_destroys_input" name="test_cufft_c2r_destroys_input[fixed-g01-t01-p01-output.complex]" time="1.824">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cufft_c2r_destroys_input" name="test_cufft_c2r_destroys_input[faulty-g01-t01-p01-output.real]" time="1.714">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cufft_c2r_destroys_input" name="test_cufft_c2r_destroys_input[fixed-g01-t01-p01-output.real]" time="2.076">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cufft_unaligned_real_input" name="test_cufft_unaligned_real_input[faulty-g01-t01-p01-side.35]" time="1.645">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cufft_unaligned_real_input" name="test_cufft_unaligned_real_input[fixed-g01-t01-p01-side.35]" time="1.888">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cufft_unaligned_real_input" name="test_cufft_unaligned_real_input[faulty-g01-t01-p01-side.36]" time="1.729">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cufft_unaligned_real_input" name="test_cufft_unaligned_real_input[fixed-g01-t01-p01-side.36]" time="1.821">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_curand_odd_length" name="test_curand_odd_length[faulty-g01-t01-p01-count.4096]" time="1.905">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_curand_odd_length" name="test_curand_odd_length[fixed-g01-t01-p01-count.4096]" time="1.976">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_curand_odd_length" name="test_curand_odd_length[faulty-g01-t01-p01-count.4097]" time="1.769">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_curand_odd_length" name="test_curand_odd_length[fixed-g01-t01-p01-count.4097]" time="1.669">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cusolver_devinfo_ignored" name="test_cusolver_devinfo_ignored[faulty-g01-t01-p01-matrix.definite]" time="2.015">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cusolver_devinfo_ignored" name="test_cusolver_devinfo_ignored[fixed-g01-t01-p01-matrix.definite]" time="1.732">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cusolver_devinfo_ignored" name="test_cusolver_devinfo_ignored[faulty-g01-t01-p01-matrix.indefinite]" time="1.492">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cusolver_devinfo_ignored" name="test_cusolver_devinfo_ignored[fixed-g01-t01-p01-matrix.indefinite]" time="1.336">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.nccl.test_collective_mismatch (shared)" name="test_collective_mismatch[faulty-g02-t01-p02-NCCL_RUNTIME_CONNECT.0]" time="7.198">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="shared" />
      </properties>
    </testcase>
    <testcase classname="cases.nccl.test_collective_mismatch (shared)" name="test_collective_mismatch[fixed-g02-t01-p02-NCCL_RUNTIME_CONNECT.0]" time="4.496">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="shared" />
      </properties>
    </testcase>
    <testcase classname="cases.nccl.test_collective_mismatch (shared)" name="test_collective_mismatch[faulty-g03-t01-p03-NCCL_RUNTIME_CONNECT.0]" time="7.788">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="shared" />
      </properties>
    </testcase>
    <testcase classname="cases.nccl.test_collective_mismatch (shared)" name="test_collective_mismatch[fixed-g03-t01-p03-NCCL_RUNTIME_CONNECT.0]" time="5.038">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="shared" />
      </properties>
    </testcase>
    <testcase classname="cases.nccl.test_collective_mismatch (shared)" name="test_collective_mismatch[faulty-g04-t01-p04-NCCL_RUNTIME_CONNECT.0]" time="7.957">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="shared" />
      </properties>
    </testcase>
    <testcase classname="cases.nccl.test_collective_mismatch (shared)" name="test_collective_mismatch[fixed-g04-t01-p04-NCCL_RUNTIME_CONNECT.0]" time="5.635">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="shared" />
      </properties>
    </testcase>
    <testcase classname="cases.nccl.test_multi_gpu_reduce (shared)" name="test_multi_gpu_reduce[faulty-g02-t01-p02]" time="1.787">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="shared" />
      </properties>
    </testcase>
    <testcase classname="cases.nccl.test_multi_gpu_reduce (shared)" name="test_multi_gpu_reduce[fixed-g02-t01-p02]" time="2.026">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="shared" />
      </properties>
    </testcase>
    <testcase classname="cases.nccl.test_multi_gpu_reduce (shared)" name="test_multi_gpu_reduce[faulty-g03-t01-p03]" time="2.682">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="shared" />
      </properties>
    </testcase>
    <testcase classname="cases.nccl.test_multi_gpu_reduce (shared)" name="test_multi_gpu_reduce[fixed-g03-t01-p03]" time="3.443">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="shared" />
      </properties>
    </testcase>
    <testcase classname="cases.nccl.test_multi_gpu_reduce (shared)" name="test_multi_gpu_reduce[faulty-g04-t01-p04]" time="3.472">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="shared" />
      </properties>
    </testcase>
    <testcase classname="cases.nccl.test_multi_gpu_reduce (shared)" name="test_multi_gpu_reduce[fixed-g04-t01-p04]" time="3.672">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="shared" />
      </properties>
    </testcase>
    <testcase classname="cases.nccl.test_nccl_duplicate_gpu" name="test_nccl_duplicate_gpu[faulty-g01-t01-p01]" time="4.846">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.nccl.test_nccl_duplicate_gpu" name="test_nccl_duplicate_gpu[fixed-g01-t01-p01]" time="4.954">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.nccl.test_nccl_duplicate_gpu" name="test_nccl_duplicate_gpu[faulty-g01-t01-p02]" time="3.785">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.nccl.test_nccl_duplicate_gpu" name="test_nccl_duplicate_gpu[fixed-g01-t01-p02]" time="6.145">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.nccl.test_nccl_duplicate_gpu" name="test_nccl_duplicate_gpu[faulty-g02-t01-p02]" time="0.000">
      <properties>
        <property name="verdict" value="skipped" />
        <property name="device" value="" />
      </properties>
      <skipped type="skipped" message="skipped [not placed]: needs 2 GPUs, and this machine has 1">skipped [not placed]: needs 2 GPUs, and this machine has 1
rerun: gpurepro run 'cases/nccl/test_nccl_duplicate_gpu.py::test_nccl_duplicate_gpu[faulty-g02-t01-p02]'</skipped>
    </testcase>
    <testcase classname="cases.nccl.test_nccl_duplicate_gpu" name="test_nccl_duplicate_gpu[fixed-g02-t01-p02]" time="0.000">
      <properties>
        <property name="verdict" value="skipped" />
        <property name="device" value="" />
      </properties>
      <skipped type="skipped" message="skipped [not placed]: needs 2 GPUs, and this machine has 1">skipped [not placed]: needs 2 GPUs, and this machine has 1
rerun: gpurepro run 'cases/nccl/test_nccl_duplicate_gpu.py::test_nccl_duplicate_gpu[fixed-g02-t01-p02]'</skipped>
    </testcase>
    <testcase classname="cases.nccl.test_nccl_used_before_ready" name="test_nccl_used_before_ready[faulty-g01-t01-p01-blocking.0]" time="2.185">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.nccl.test_nccl_used_before_ready" name="test_nccl_used_before_ready[fixed-g01-t01-p01-blocking.0]" time="5.946">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.nccl.test_nccl_used_before_ready" name="test_nccl_used_before_ready[faulty-g01-t01-p01-blocking.1]" time="5.876">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.nccl.test_nccl_used_before_ready" name="test_nccl_used_before_ready[fixed-g01-t01-p01-blocking.1]" time="4.447">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.process.test_fork_after_init" name="test_fork_after_init[faulty-g01-t01-p01]" time="0.615">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.process.test_fork_after_init" name="test_fork_after_init[fixed-g01-t01-p01]" time="2.878">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.process.test_handle_from_other_context" name="test_handle_from_other_context[faulty-g01-t01-p01-library.unused]" time="1.529">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.process.test_handle_from_other_context" name="test_handle_from_other_context[fixed-g01-t01-p01-library.unused]" time="0.903">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.process.test_handle_from_other_context" name="test_handle_from_other_context[faulty-g01-t01-p01-library.used]" time="2.564">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.process.test_handle_from_other_context" name="test_handle_from_other_context[fixed-g01-t01-p01-library.used]" time="1.624">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.process.test_ipc_offset_lost" name="test_ipc_offset_lost[faulty-g01-t01-p02-start.0]" time="1.787">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.process.test_ipc_offset_lost" name="test_ipc_offset_lost[fixed-g01-t01-p02-start.0]" time="3.137">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.process.test_ipc_offset_lost" name="test_ipc_offset_lost[faulty-g01-t01-p02-start.1]" time="2.855">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.process.test_ipc_offset_lost" name="test_ipc_offset_lost[fixed-g01-t01-p02-start.1]" time="2.897">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.process.test_thread_without_context" name="test_thread_without_context[faulty-g01-t01-p01-thread.same]" time="2.627">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.process.test_thread_without_context" name="test_thread_without_context[fixed-g01-t01-p01-thread.same]" time="2.808">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.process.test_thread_without_context" name="test_thread_without_context[faulty-g01-t01-p01-thread.new]" time="2.508">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.process.test_thread_without_context" name="test_thread_without_context[fixed-g01-t01-p01-thread.new]" time="2.341">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t01-p01-window.widened-pool.on]" time="2.615">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t01-p01-window.widened-pool.on]" time="3.321">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t01-p01-window.widened-pool.off]" time="3.341">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t01-p01-window.widened-pool.off]" time="3.117">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t01-p02-window.widened-pool.on]" time="3.382">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t01-p02-window.widened-pool.on]" time="3.254">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t01-p02-window.widened-pool.off]" time="3.130">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t01-p02-window.widened-pool.off]" time="3.161">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t02-p01-window.widened-pool.on]" time="1.992">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t02-p01-window.widened-pool.on]" time="1.730">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t02-p01-window.widened-pool.off]" time="2.445">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t02-p01-window.widened-pool.off]" time="2.926">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t02-p02-window.widened-pool.on]" time="2.936">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t02-p02-window.widened-pool.on]" time="3.168">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t02-p02-window.widened-pool.off]" time="2.439">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t02-p02-window.widened-pool.off]" time="3.025">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t04-p01-window.widened-pool.on]" time="2.446">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t04-p01-window.widened-pool.on]" time="2.574">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t04-p01-window.widened-pool.off]" time="2.617">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t04-p01-window.widened-pool.off]" time="2.956">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t04-p01-window.chance-pool.on]" time="17.494">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t04-p01-window.chance-pool.on]" time="16.686">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t04-p02-window.widened-pool.on]" time="3.595">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t04-p02-window.widened-pool.on]" time="3.308">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t04-p02-window.widened-pool.off]" time="3.282">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t04-p02-window.widened-pool.off]" time="3.222">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t04-p02-window.chance-pool.on]" time="17.987">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t04-p02-window.chance-pool.on]" time="18.741">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t04+03-p02-window.widened-pool.on]" time="3.987">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t04+03-p02-window.widened-pool.on]" time="4.038">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t04+03-p02-window.widened-pool.off]" time="3.778">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t04+03-p02-window.widened-pool.off]" time="3.895">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t04+03-p02-window.chance-pool.on]" time="18.251">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t04+03-p02-window.chance-pool.on]" time="18.504">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_null_stream_copy_vs_nonblocking" name="test_null_stream_copy_vs_nonblocking[faulty-g01-t01-p01-copy.legacy]" time="2.941">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_null_stream_copy_vs_nonblocking" name="test_null_stream_copy_vs_nonblocking[fixed-g01-t01-p01-copy.legacy]" time="3.488">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_null_stream_copy_vs_nonblocking" name="test_null_stream_copy_vs_nonblocking[faulty-g01-t01-p01-copy.same_stream]" time="3.201">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_null_stream_copy_vs_nonblocking" name="test_null_stream_copy_vs_nonblocking[fixed-g01-t01-p01-copy.same_stream]" time="3.548">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_pinned_source_overwritten" name="test_pinned_source_overwritten[faulty-g01-t01-p01-memory.pinned]" time="3.698">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_pinned_source_overwritten" name="test_pinned_source_overwritten[fixed-g01-t01-p01-memory.pinned]" time="3.111">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_pinned_source_overwritten" name="test_pinned_source_overwritten[faulty-g01-t01-p01-memory.pageable]" time="3.493">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_pinned_source_overwritten" name="test_pinned_source_overwritten[fixed-g01-t01-p01-memory.pageable]" time="3.705">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_pool_cross_stream_reuse" name="test_pool_cross_stream_reuse[faulty-g01-t01-p01-pool.on]" time="3.080">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_pool_cross_stream_reuse" name="test_pool_cross_stream_reuse[fixed-g01-t01-p01-pool.on]" time="2.815">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_pool_cross_stream_reuse" name="test_pool_cross_stream_reuse[faulty-g01-t01-p01-pool.off]" time="3.041">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_pool_cross_stream_reuse" name="test_pool_cross_stream_reuse[fixed-g01-t01-p01-pool.off]" time="2.554">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.teardown.test_cached_kernel_after_reset" name="test_cached_kernel_after_reset[faulty-g01-t01-p01-context.kept]" time="2.349">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.teardown.test_cached_kernel_after_reset" name="test_cached_kernel_after_reset[fixed-g01-t01-p01-context.kept]" time="1.999">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.teardown.test_cached_kernel_after_reset" name="test_cached_kernel_after_reset[faulty-g01-t01-p01-context.reset]" time="1.750">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.teardown.test_cached_kernel_after_reset" name="test_cached_kernel_after_reset[fixed-g01-t01-p01-context.reset]" time="1.745">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.teardown.test_free_after_runtime_unload" name="test_free_after_runtime_unload[faulty-g01-t01-p01-built.before_cuda]" time="2.488">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.teardown.test_free_after_runtime_unload" name="test_free_after_runtime_unload[fixed-g01-t01-p01-built.before_cuda]" time="2.499">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.teardown.test_free_after_runtime_unload" name="test_free_after_runtime_unload[faulty-g01-t01-p01-built.after_cuda]" time="2.403">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.teardown.test_free_after_runtime_unload" name="test_free_after_runtime_unload[fixed-g01-t01-p01-built.after_cuda]" time="2.429">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
  </testsuite>
</testsuites>
