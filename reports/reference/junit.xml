<?xml version='1.0' encoding='utf-8'?>
<testsuites>
  <testsuite name="gpurepro" tests="292" failures="0" errors="0" skipped="22" time="472.500">
    <testcase classname="cases.binaries.test_cache_ignores_header" name="test_cache_ignores_header[faulty-g01-t01-p01-CUPY_CACHE_IN_MEMORY.0]" time="1.417">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_cache_ignores_header" name="test_cache_ignores_header[fixed-g01-t01-p01-CUPY_CACHE_IN_MEMORY.0]" time="1.765">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_cache_ignores_header" name="test_cache_ignores_header[faulty-g01-t01-p01-CUPY_CACHE_IN_MEMORY.1]" time="1.776">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_cache_ignores_header" name="test_cache_ignores_header[fixed-g01-t01-p01-CUPY_CACHE_IN_MEMORY.1]" time="1.802">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_dropped_launch_error" name="test_dropped_launch_error[faulty-g01-t01-p01-CUDA_FORCE_PTX_JIT.0-CUPY_ACCELERATORS.unset]" time="1.552">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_dropped_launch_error" name="test_dropped_launch_error[fixed-g01-t01-p01-CUDA_FORCE_PTX_JIT.0-CUPY_ACCELERATORS.unset]" time="1.672">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_dropped_launch_error" name="test_dropped_launch_error[faulty-g01-t01-p01-CUDA_FORCE_PTX_JIT.1-CUPY_ACCELERATORS.unset]" time="1.364">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_dropped_launch_error" name="test_dropped_launch_error[fixed-g01-t01-p01-CUDA_FORCE_PTX_JIT.1-CUPY_ACCELERATORS.unset]" time="1.600">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[faulty-g01-t01-p01-image.other_cubin-api.load-CUDA_DISABLE_PTX_JIT.0-CUDA_CACHE_DISABLE.1]" time="0.861">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[fixed-g01-t01-p01-image.other_cubin-api.load-CUDA_DISABLE_PTX_JIT.0-CUDA_CACHE_DISABLE.1]" time="0.711">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[faulty-g01-t01-p01-image.other_cubin-api.load-CUDA_DISABLE_PTX_JIT.1-CUDA_CACHE_DISABLE.1]" time="1.606">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[fixed-g01-t01-p01-image.other_cubin-api.load-CUDA_DISABLE_PTX_JIT.1-CUDA_CACHE_DISABLE.1]" time="1.383">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[faulty-g01-t01-p01-image.other_cubin-api.link-CUDA_DISABLE_PTX_JIT.0-CUDA_CACHE_DISABLE.1]" time="1.384">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[fixed-g01-t01-p01-image.other_cubin-api.link-CUDA_DISABLE_PTX_JIT.0-CUDA_CACHE_DISABLE.1]" time="1.431">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[faulty-g01-t01-p01-image.other_cubin-api.link-CUDA_DISABLE_PTX_JIT.1-CUDA_CACHE_DISABLE.1]" time="1.421">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[fixed-g01-t01-p01-image.other_cubin-api.link-CUDA_DISABLE_PTX_JIT.1-CUDA_CACHE_DISABLE.1]" time="1.748">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[faulty-g01-t01-p01-image.newer_ptx-api.load-CUDA_DISABLE_PTX_JIT.0-CUDA_CACHE_DISABLE.1]" time="1.510">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[fixed-g01-t01-p01-image.newer_ptx-api.load-CUDA_DISABLE_PTX_JIT.0-CUDA_CACHE_DISABLE.1]" time="1.885">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[faulty-g01-t01-p01-image.newer_ptx-api.load-CUDA_DISABLE_PTX_JIT.1-CUDA_CACHE_DISABLE.1]" time="1.427">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[fixed-g01-t01-p01-image.newer_ptx-api.load-CUDA_DISABLE_PTX_JIT.1-CUDA_CACHE_DISABLE.1]" time="1.613">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[faulty-g01-t01-p01-image.newer_ptx-api.link-CUDA_DISABLE_PTX_JIT.0-CUDA_CACHE_DISABLE.1]" time="1.411">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[fixed-g01-t01-p01-image.newer_ptx-api.link-CUDA_DISABLE_PTX_JIT.0-CUDA_CACHE_DISABLE.1]" time="1.636">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[faulty-g01-t01-p01-image.newer_ptx-api.link-CUDA_DISABLE_PTX_JIT.1-CUDA_CACHE_DISABLE.1]" time="1.448">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[fixed-g01-t01-p01-image.newer_ptx-api.link-CUDA_DISABLE_PTX_JIT.1-CUDA_CACHE_DISABLE.1]" time="1.814">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[faulty-g01-t01-p01-image.ptx-api.load-CUDA_DISABLE_PTX_JIT.0-CUDA_CACHE_DISABLE.1]" time="1.605">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[fixed-g01-t01-p01-image.ptx-api.load-CUDA_DISABLE_PTX_JIT.0-CUDA_CACHE_DISABLE.1]" time="1.644">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[faulty-g01-t01-p01-image.ptx-api.load-CUDA_DISABLE_PTX_JIT.1-CUDA_CACHE_DISABLE.1]" time="1.514">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[fixed-g01-t01-p01-image.ptx-api.load-CUDA_DISABLE_PTX_JIT.1-CUDA_CACHE_DISABLE.1]" time="1.558">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[faulty-g01-t01-p01-image.ptx-api.link-CUDA_DISABLE_PTX_JIT.0-CUDA_CACHE_DISABLE.1]" time="1.540">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[fixed-g01-t01-p01-image.ptx-api.link-CUDA_DISABLE_PTX_JIT.0-CUDA_CACHE_DISABLE.1]" time="1.485">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[faulty-g01-t01-p01-image.ptx-api.link-CUDA_DISABLE_PTX_JIT.1-CUDA_CACHE_DISABLE.1]" time="1.405">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.binaries.test_missing_binary" name="test_missing_binary[fixed-g01-t01-p01-image.ptx-api.link-CUDA_DISABLE_PTX_JIT.1-CUDA_CACHE_DISABLE.1]" time="0.953">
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
    <testcase classname="cases.devices.test_unmapped_peer_memory" name="test_unmapped_peer_memory[faulty-g01-t01-p01]" time="1.280">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.devices.test_unmapped_peer_memory" name="test_unmapped_peer_memory[fixed-g01-t01-p01]" time="1.734">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_graph_frozen_seed" name="test_graph_frozen_seed[faulty-g01-t01-p01-seed.1]" time="1.702">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_graph_frozen_seed" name="test_graph_frozen_seed[fixed-g01-t01-p01-seed.1]" time="1.569">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_graph_frozen_seed" name="test_graph_frozen_seed[faulty-g01-t01-p01-seed.2]" time="1.544">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_graph_frozen_seed" name="test_graph_frozen_seed[fixed-g01-t01-p01-seed.2]" time="1.399">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_graph_stale_pointer" name="test_graph_stale_pointer[faulty-g01-t01-p01-batch.1-pool.releases]" time="1.622">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_graph_stale_pointer" name="test_graph_stale_pointer[fixed-g01-t01-p01-batch.1-pool.releases]" time="1.763">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_graph_stale_pointer" name="test_graph_stale_pointer[faulty-g01-t01-p01-batch.2-pool.reuses]" time="1.693">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_graph_stale_pointer" name="test_graph_stale_pointer[fixed-g01-t01-p01-batch.2-pool.reuses]" time="1.652">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_graph_stale_pointer" name="test_graph_stale_pointer[faulty-g01-t01-p01-batch.2-pool.releases]" time="1.395">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_graph_stale_pointer" name="test_graph_stale_pointer[fixed-g01-t01-p01-batch.2-pool.releases]" time="1.548">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_kernel_escapes_capture" name="test_kernel_escapes_capture[faulty-g01-t01-p01-stream.non_blocking]" time="1.577">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_kernel_escapes_capture" name="test_kernel_escapes_capture[fixed-g01-t01-p01-stream.non_blocking]" time="1.586">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_kernel_escapes_capture" name="test_kernel_escapes_capture[faulty-g01-t01-p01-stream.blocking]" time="1.441">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_kernel_escapes_capture" name="test_kernel_escapes_capture[fixed-g01-t01-p01-stream.blocking]" time="1.595">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_legacy_stream_in_capture" name="test_legacy_stream_in_capture[faulty-g01-t01-p01]" time="1.336">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_legacy_stream_in_capture" name="test_legacy_stream_in_capture[fixed-g01-t01-p01]" time="1.646">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_legacy_stream_in_capture" name="test_legacy_stream_in_capture[faulty-g01-t02-p01]" time="1.232">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_legacy_stream_in_capture" name="test_legacy_stream_in_capture[fixed-g01-t02-p01]" time="1.589">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_other_thread_query_in_capture" name="test_other_thread_query_in_capture[faulty-g01-t02-p01-mode.global]" time="1.454">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_other_thread_query_in_capture" name="test_other_thread_query_in_capture[fixed-g01-t02-p01-mode.global]" time="1.620">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_other_thread_query_in_capture" name="test_other_thread_query_in_capture[faulty-g01-t02-p01-mode.thread_local]" time="1.499">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_other_thread_query_in_capture" name="test_other_thread_query_in_capture[fixed-g01-t02-p01-mode.thread_local]" time="1.559">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_sync_during_capture" name="test_sync_during_capture[faulty-g01-t01-p01-graph.on]" time="1.315">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_sync_during_capture" name="test_sync_during_capture[fixed-g01-t01-p01-graph.on]" time="1.474">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_sync_during_capture" name="test_sync_during_capture[faulty-g01-t01-p01-graph.off]" time="1.592">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_sync_during_capture" name="test_sync_during_capture[fixed-g01-t01-p01-graph.off]" time="1.679">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_unjoined_side_stream" name="test_unjoined_side_stream[faulty-g01-t01-p01-streams.1]" time="1.908">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_unjoined_side_stream" name="test_unjoined_side_stream[fixed-g01-t01-p01-streams.1]" time="1.564">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_unjoined_side_stream" name="test_unjoined_side_stream[faulty-g01-t01-p01-streams.2]" time="1.576">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.graphs.test_unjoined_side_stream" name="test_unjoined_side_stream[fixed-g01-t01-p01-streams.2]" time="1.636">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_device_heap_exhausted" name="test_device_heap_exhausted[faulty-g01-t01-p01-launches.8]" time="1.717">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_device_heap_exhausted" name="test_device_heap_exhausted[fixed-g01-t01-p01-launches.8]" time="1.633">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_device_heap_exhausted" name="test_device_heap_exhausted[faulty-g01-t01-p01-launches.64]" time="1.513">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_device_heap_exhausted" name="test_device_heap_exhausted[fixed-g01-t01-p01-launches.64]" time="1.692">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_embedding_assert" name="test_embedding_assert[faulty-g01-t01-p01-padding.0]" time="1.529">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_embedding_assert" name="test_embedding_assert[fixed-g01-t01-p01-padding.0]" time="1.619">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_embedding_assert" name="test_embedding_assert[faulty-g01-t01-p01-padding.1]" time="1.629">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_embedding_assert" name="test_embedding_assert[fixed-g01-t01-p01-padding.1]" time="1.693">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_fixed_capacity_counter" name="test_fixed_capacity_counter[faulty-g01-t01-p01-tracks.32768]" time="1.743">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_fixed_capacity_counter" name="test_fixed_capacity_counter[fixed-g01-t01-p01-tracks.32768]" time="1.647">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_fixed_capacity_counter" name="test_fixed_capacity_counter[faulty-g01-t01-p01-tracks.32769]" time="1.484">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_fixed_capacity_counter" name="test_fixed_capacity_counter[fixed-g01-t01-p01-tracks.32769]" time="1.287">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_int32_byte_offset" name="test_int32_byte_offset[faulty-g01-t01-p01-elements.536870912]" time="0.447">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_int32_byte_offset" name="test_int32_byte_offset[fixed-g01-t01-p01-elements.536870912]" time="0.441">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_int32_byte_offset" name="test_int32_byte_offset[faulty-g01-t01-p01-elements.536870913]" time="0.444">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_int32_byte_offset" name="test_int32_byte_offset[fixed-g01-t01-p01-elements.536870913]" time="0.492">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_misaligned_shared_carve" name="test_misaligned_shared_carve[faulty-g01-t01-p01-warps.3]" time="1.552">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_misaligned_shared_carve" name="test_misaligned_shared_carve[fixed-g01-t01-p01-warps.3]" time="1.468">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_misaligned_shared_carve" name="test_misaligned_shared_carve[faulty-g01-t01-p01-warps.4]" time="1.709">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_misaligned_shared_carve" name="test_misaligned_shared_carve[fixed-g01-t01-p01-warps.4]" time="1.902">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_misaligned_vector_load" name="test_misaligned_vector_load[faulty-g01-t01-p01-start.1]" time="1.667">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_misaligned_vector_load" name="test_misaligned_vector_load[fixed-g01-t01-p01-start.1]" time="1.869">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_misaligned_vector_load" name="test_misaligned_vector_load[faulty-g01-t01-p01-start.2]" time="1.486">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_misaligned_vector_load" name="test_misaligned_vector_load[fixed-g01-t01-p01-start.2]" time="1.407">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_missing_syncthreads" name="test_missing_syncthreads[faulty-g01-t01-p01-warps.1]" time="1.695">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_missing_syncthreads" name="test_missing_syncthreads[fixed-g01-t01-p01-warps.1]" time="1.616">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_missing_syncthreads" name="test_missing_syncthreads[faulty-g01-t01-p01-warps.2]" time="1.719">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_missing_syncthreads" name="test_missing_syncthreads[fixed-g01-t01-p01-warps.2]" time="1.675">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_recursion_stack_overflow" name="test_recursion_stack_overflow[faulty-g01-t01-p01-depth.4]" time="1.789">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_recursion_stack_overflow" name="test_recursion_stack_overflow[fixed-g01-t01-p01-depth.4]" time="1.683">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_recursion_stack_overflow" name="test_recursion_stack_overflow[faulty-g01-t01-p01-depth.24]" time="1.940">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.kernels.test_recursion_stack_overflow" name="test_recursion_stack_overflow[fixed-g01-t01-p01-depth.24]" time="1.808">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.launch.test_cooperative_grid_too_large" name="test_cooperative_grid_too_large[faulty-g01-t01-p01-excess.0]" time="1.488">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.launch.test_cooperative_grid_too_large" name="test_cooperative_grid_too_large[fixed-g01-t01-p01-excess.0]" time="2.014">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.launch.test_cooperative_grid_too_large" name="test_cooperative_grid_too_large[faulty-g01-t01-p01-excess.1]" time="1.841">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.launch.test_cooperative_grid_too_large" name="test_cooperative_grid_too_large[fixed-g01-t01-p01-excess.1]" time="1.617">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.launch.test_grid_y_limit" name="test_grid_y_limit[faulty-g01-t01-p01-rows.65535]" time="1.547">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.launch.test_grid_y_limit" name="test_grid_y_limit[fixed-g01-t01-p01-rows.65535]" time="1.825">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.launch.test_grid_y_limit" name="test_grid_y_limit[faulty-g01-t01-p01-rows.65536]" time="1.269">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.launch.test_grid_y_limit" name="test_grid_y_limit[fixed-g01-t01-p01-rows.65536]" time="1.836">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.launch.test_shared_mem_opt_in" name="test_shared_mem_opt_in[faulty-g01-t01-p01-kib.47]" time="1.718">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.launch.test_shared_mem_opt_in" name="test_shared_mem_opt_in[fixed-g01-t01-p01-kib.47]" time="1.566">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.launch.test_shared_mem_opt_in" name="test_shared_mem_opt_in[faulty-g01-t01-p01-kib.48]" time="1.442">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.launch.test_shared_mem_opt_in" name="test_shared_mem_opt_in[fixed-g01-t01-p01-kib.48]" time="1.541">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.launch.test_shared_mem_opt_in" name="test_shared_mem_opt_in[faulty-g01-t01-p01-kib.49]" time="1.559">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.launch.test_shared_mem_opt_in" name="test_shared_mem_opt_in[fixed-g01-t01-p01-kib.49]" time="1.446">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.launch.test_too_many_registers" name="test_too_many_registers[faulty-g01-t01-p01-block.256]" time="1.583">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.launch.test_too_many_registers" name="test_too_many_registers[fixed-g01-t01-p01-block.256]" time="1.420">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.launch.test_too_many_registers" name="test_too_many_registers[faulty-g01-t01-p01-block.1024]" time="1.303">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.launch.test_too_many_registers" name="test_too_many_registers[fixed-g01-t01-p01-block.1024]" time="1.455">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.launch.test_zero_blocks" name="test_zero_blocks[faulty-g01-t01-p01-keys.0]" time="1.398">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.launch.test_zero_blocks" name="test_zero_blocks[fixed-g01-t01-p01-keys.0]" time="1.315">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.launch.test_zero_blocks" name="test_zero_blocks[faulty-g01-t01-p01-keys.1]" time="1.416">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.launch.test_zero_blocks" name="test_zero_blocks[fixed-g01-t01-p01-keys.1]" time="1.307">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.leaks.test_cublas_leak" name="test_cublas_leak[faulty-g01-t01-p01-operation.dot]" time="0.426">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.leaks.test_cublas_leak" name="test_cublas_leak[fixed-g01-t01-p01-operation.dot]" time="0.477">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.leaks.test_cublas_leak" name="test_cublas_leak[faulty-g01-t01-p01-operation.gemm]" time="0.509">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.leaks.test_cublas_leak" name="test_cublas_leak[fixed-g01-t01-p01-operation.gemm]" time="0.538">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.leaks.test_fft_plan_cache_holds_memory" name="test_fft_plan_cache_holds_memory[faulty-g01-t01-p01-shapes.same]" time="0.509">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.leaks.test_fft_plan_cache_holds_memory" name="test_fft_plan_cache_holds_memory[fixed-g01-t01-p01-shapes.same]" time="0.532">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.leaks.test_fft_plan_cache_holds_memory" name="test_fft_plan_cache_holds_memory[faulty-g01-t01-p01-shapes.new]" time="0.474">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.leaks.test_fft_plan_cache_holds_memory" name="test_fft_plan_cache_holds_memory[fixed-g01-t01-p01-shapes.new]" time="0.513">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.leaks.test_handle_per_thread_leak" name="test_handle_per_thread_leak[faulty-g01-t01-p01-thread.same]" time="0.574">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.leaks.test_handle_per_thread_leak" name="test_handle_per_thread_leak[fixed-g01-t01-p01-thread.same]" time="0.559">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.leaks.test_handle_per_thread_leak" name="test_handle_per_thread_leak[faulty-g01-t01-p01-thread.new]" time="0.508">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.leaks.test_handle_per_thread_leak" name="test_handle_per_thread_leak[fixed-g01-t01-p01-thread.new]" time="0.547">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.leaks.test_per_stream_arena_stranded" name="test_per_stream_arena_stranded[faulty-g01-t01-p01-stream.default]" time="1.232">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.leaks.test_per_stream_arena_stranded" name="test_per_stream_arena_stranded[fixed-g01-t01-p01-stream.default]" time="1.499">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.leaks.test_per_stream_arena_stranded" name="test_per_stream_arena_stranded[faulty-g01-t01-p01-stream.own]" time="1.392">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.leaks.test_per_stream_arena_stranded" name="test_per_stream_arena_stranded[fixed-g01-t01-p01-stream.own]" time="1.450">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.leaks.test_stale_last_error_after_oom" name="test_stale_last_error_after_oom[faulty-g01-t01-p01-request.fits]" time="1.335">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.leaks.test_stale_last_error_after_oom" name="test_stale_last_error_after_oom[fixed-g01-t01-p01-request.fits]" time="1.463">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.leaks.test_stale_last_error_after_oom" name="test_stale_last_error_after_oom[faulty-g01-t01-p01-request.too_large]" time="1.357">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.leaks.test_stale_last_error_after_oom" name="test_stale_last_error_after_oom[fixed-g01-t01-p01-request.too_large]" time="1.423">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_handle_shared" name="test_cublas_handle_shared[faulty-g01-t01-p01]" time="1.763">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_handle_shared" name="test_cublas_handle_shared[fixed-g01-t01-p01]" time="1.850">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_handle_shared" name="test_cublas_handle_shared[faulty-g01-t02-p01]" time="1.778">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_handle_shared" name="test_cublas_handle_shared[fixed-g01-t02-p01]" time="2.084">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[faulty-g01-t01-p01-operation.dot-contexts.1]" time="2.372">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[fixed-g01-t01-p01-operation.dot-contexts.1]" time="2.207">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[faulty-g01-t01-p01-operation.dot-contexts.2]" time="3.179">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[fixed-g01-t01-p01-operation.dot-contexts.2]" time="4.618">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[faulty-g01-t01-p01-operation.nrm2-contexts.1]" time="2.361">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[fixed-g01-t01-p01-operation.nrm2-contexts.1]" time="1.830">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[faulty-g01-t01-p01-operation.nrm2-contexts.2]" time="2.298">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[fixed-g01-t01-p01-operation.nrm2-contexts.2]" time="2.372">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[faulty-g01-t01-p01-operation.asum-contexts.1]" time="0.963">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[fixed-g01-t01-p01-operation.asum-contexts.1]" time="1.513">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[faulty-g01-t01-p01-operation.asum-contexts.2]" time="2.635">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[fixed-g01-t01-p01-operation.asum-contexts.2]" time="2.642">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[faulty-g01-t01-p01-operation.scal-contexts.1]" time="1.076">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[fixed-g01-t01-p01-operation.scal-contexts.1]" time="0.973">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[faulty-g01-t01-p01-operation.scal-contexts.2]" time="1.262">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[fixed-g01-t01-p01-operation.scal-contexts.2]" time="1.369">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[faulty-g01-t01-p01-operation.gemm-contexts.1]" time="0.829">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[fixed-g01-t01-p01-operation.gemm-contexts.1]" time="0.762">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[faulty-g01-t01-p01-operation.gemm-contexts.2]" time="1.431">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_stale_handle" name="test_cublas_stale_handle[fixed-g01-t01-p01-operation.gemm-contexts.2]" time="1.954">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_zero_stride" name="test_cublas_zero_stride[faulty-g01-t01-p01-gradient.dense]" time="1.336">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_zero_stride" name="test_cublas_zero_stride[fixed-g01-t01-p01-gradient.dense]" time="1.334">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_zero_stride" name="test_cublas_zero_stride[faulty-g01-t01-p01-gradient.broadcast]" time="1.156">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cublas_zero_stride" name="test_cublas_zero_stride[fixed-g01-t01-p01-gradient.broadcast]" time="1.422">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cufft_c2r_destroys_input" name="test_cufft_c2r_destroys_input[faulty-g01-t01-p01-output.complex]" time="1.234">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cufft_c2r_destroys_input" name="test_cufft_c2r_destroys_input[fixed-g01-t01-p01-output.complex]" time="0.913">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cufft_c2r_destroys_input" name="test_cufft_c2r_destroys_input[faulty-g01-t01-p01-output.real]" time="1.356">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cufft_c2r_destroys_input" name="test_cufft_c2r_destroys_input[fixed-g01-t01-p01-output.real]" time="1.324">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cufft_unaligned_real_input" name="test_cufft_unaligned_real_input[faulty-g01-t01-p01-side.35]" time="1.068">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cufft_unaligned_real_input" name="test_cufft_unaligned_real_input[fixed-g01-t01-p01-side.35]" time="1.503">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cufft_unaligned_real_input" name="test_cufft_unaligned_real_input[faulty-g01-t01-p01-side.36]" time="1.423">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cufft_unaligned_real_input" name="test_cufft_unaligned_real_input[fixed-g01-t01-p01-side.36]" time="1.229">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_curand_odd_length" name="test_curand_odd_length[faulty-g01-t01-p01-count.4096]" time="1.291">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_curand_odd_length" name="test_curand_odd_length[fixed-g01-t01-p01-count.4096]" time="1.268">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_curand_odd_length" name="test_curand_odd_length[faulty-g01-t01-p01-count.4097]" time="1.341">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_curand_odd_length" name="test_curand_odd_length[fixed-g01-t01-p01-count.4097]" time="1.523">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cusolver_devinfo_ignored" name="test_cusolver_devinfo_ignored[faulty-g01-t01-p01-matrix.definite]" time="1.510">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cusolver_devinfo_ignored" name="test_cusolver_devinfo_ignored[fixed-g01-t01-p01-matrix.definite]" time="1.420">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cusolver_devinfo_ignored" name="test_cusolver_devinfo_ignored[faulty-g01-t01-p01-matrix.indefinite]" time="1.364">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.libraries.test_cusolver_devinfo_ignored" name="test_cusolver_devinfo_ignored[fixed-g01-t01-p01-matrix.indefinite]" time="1.457">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.nccl.test_collective_mismatch (shared)" name="test_collective_mismatch[faulty-g02-t01-p02-NCCL_RUNTIME_CONNECT.0]" time="5.712">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="shared" />
      </properties>
    </testcase>
    <testcase classname="cases.nccl.test_collective_mismatch (shared)" name="test_collective_mismatch[fixed-g02-t01-p02-NCCL_RUNTIME_CONNECT.0]" time="3.204">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="shared" />
      </properties>
    </testcase>
    <testcase classname="cases.nccl.test_collective_mismatch (shared)" name="test_collective_mismatch[faulty-g03-t01-p03-NCCL_RUNTIME_CONNECT.0]" time="5.926">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="shared" />
      </properties>
    </testcase>
    <testcase classname="cases.nccl.test_collective_mismatch (shared)" name="test_collective_mismatch[fixed-g03-t01-p03-NCCL_RUNTIME_CONNECT.0]" time="2.614">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="shared" />
      </properties>
    </testcase>
    <testcase classname="cases.nccl.test_collective_mismatch (shared)" name="test_collective_mismatch[faulty-g04-t01-p04-NCCL_RUNTIME_CONNECT.0]" time="6.068">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="shared" />
      </properties>
    </testcase>
    <testcase classname="cases.nccl.test_collective_mismatch (shared)" name="test_collective_mismatch[fixed-g04-t01-p04-NCCL_RUNTIME_CONNECT.0]" time="3.477">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="shared" />
      </properties>
    </testcase>
    <testcase classname="cases.nccl.test_multi_gpu_reduce (shared)" name="test_multi_gpu_reduce[faulty-g02-t01-p02]" time="1.542">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="shared" />
      </properties>
    </testcase>
    <testcase classname="cases.nccl.test_multi_gpu_reduce (shared)" name="test_multi_gpu_reduce[fixed-g02-t01-p02]" time="1.282">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="shared" />
      </properties>
    </testcase>
    <testcase classname="cases.nccl.test_multi_gpu_reduce (shared)" name="test_multi_gpu_reduce[faulty-g03-t01-p03]" time="1.256">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="shared" />
      </properties>
    </testcase>
    <testcase classname="cases.nccl.test_multi_gpu_reduce (shared)" name="test_multi_gpu_reduce[fixed-g03-t01-p03]" time="1.057">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="shared" />
      </properties>
    </testcase>
    <testcase classname="cases.nccl.test_multi_gpu_reduce (shared)" name="test_multi_gpu_reduce[faulty-g04-t01-p04]" time="1.540">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="shared" />
      </properties>
    </testcase>
    <testcase classname="cases.nccl.test_multi_gpu_reduce (shared)" name="test_multi_gpu_reduce[fixed-g04-t01-p04]" time="1.651">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="shared" />
      </properties>
    </testcase>
    <testcase classname="cases.nccl.test_nccl_duplicate_gpu" name="test_nccl_duplicate_gpu[faulty-g01-t01-p01]" time="3.751">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.nccl.test_nccl_duplicate_gpu" name="test_nccl_duplicate_gpu[fixed-g01-t01-p01]" time="3.612">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.nccl.test_nccl_duplicate_gpu" name="test_nccl_duplicate_gpu[faulty-g01-t01-p02]" time="1.867">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.nccl.test_nccl_duplicate_gpu" name="test_nccl_duplicate_gpu[fixed-g01-t01-p02]" time="2.232">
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
    <testcase classname="cases.nccl.test_nccl_used_before_ready" name="test_nccl_used_before_ready[faulty-g01-t01-p01-blocking.0]" time="0.638">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.nccl.test_nccl_used_before_ready" name="test_nccl_used_before_ready[fixed-g01-t01-p01-blocking.0]" time="2.423">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.nccl.test_nccl_used_before_ready" name="test_nccl_used_before_ready[faulty-g01-t01-p01-blocking.1]" time="2.601">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.nccl.test_nccl_used_before_ready" name="test_nccl_used_before_ready[fixed-g01-t01-p01-blocking.1]" time="3.365">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.process.test_fork_after_init" name="test_fork_after_init[faulty-g01-t01-p01]" time="0.329">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.process.test_fork_after_init" name="test_fork_after_init[fixed-g01-t01-p01]" time="2.150">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.process.test_handle_from_other_context" name="test_handle_from_other_context[faulty-g01-t01-p01-library.unused]" time="1.421">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.process.test_handle_from_other_context" name="test_handle_from_other_context[fixed-g01-t01-p01-library.unused]" time="1.030">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.process.test_handle_from_other_context" name="test_handle_from_other_context[faulty-g01-t01-p01-library.used]" time="1.247">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.process.test_handle_from_other_context" name="test_handle_from_other_context[fixed-g01-t01-p01-library.used]" time="0.874">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.process.test_ipc_offset_lost" name="test_ipc_offset_lost[faulty-g01-t01-p02-start.0]" time="1.573">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.process.test_ipc_offset_lost" name="test_ipc_offset_lost[fixed-g01-t01-p02-start.0]" time="0.760">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.process.test_ipc_offset_lost" name="test_ipc_offset_lost[faulty-g01-t01-p02-start.1]" time="0.873">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.process.test_ipc_offset_lost" name="test_ipc_offset_lost[fixed-g01-t01-p02-start.1]" time="0.953">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.process.test_thread_without_context" name="test_thread_without_context[faulty-g01-t01-p01-thread.same]" time="0.789">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.process.test_thread_without_context" name="test_thread_without_context[fixed-g01-t01-p01-thread.same]" time="0.870">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.process.test_thread_without_context" name="test_thread_without_context[faulty-g01-t01-p01-thread.new]" time="0.735">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.process.test_thread_without_context" name="test_thread_without_context[fixed-g01-t01-p01-thread.new]" time="0.919">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t01-p01-window.widened-pool.on]" time="1.129">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t01-p01-window.widened-pool.on]" time="1.113">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t01-p01-window.widened-pool.off]" time="1.308">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t01-p01-window.widened-pool.off]" time="1.135">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t01-p02-window.widened-pool.on]" time="1.394">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t01-p02-window.widened-pool.on]" time="1.298">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t01-p02-window.widened-pool.off]" time="1.155">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t01-p02-window.widened-pool.off]" time="1.621">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t02-p01-window.widened-pool.on]" time="1.194">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t02-p01-window.widened-pool.on]" time="1.606">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t02-p01-window.widened-pool.off]" time="1.325">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t02-p01-window.widened-pool.off]" time="1.551">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t02-p02-window.widened-pool.on]" time="1.729">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t02-p02-window.widened-pool.on]" time="2.181">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t02-p02-window.widened-pool.off]" time="1.531">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t02-p02-window.widened-pool.off]" time="1.629">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t04-p01-window.widened-pool.on]" time="1.341">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t04-p01-window.widened-pool.on]" time="1.686">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t04-p01-window.widened-pool.off]" time="1.566">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t04-p01-window.widened-pool.off]" time="1.873">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t04-p01-window.chance-pool.on]" time="9.346">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t04-p01-window.chance-pool.on]" time="9.342">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t04-p02-window.widened-pool.on]" time="1.942">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t04-p02-window.widened-pool.on]" time="2.081">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t04-p02-window.widened-pool.off]" time="1.665">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t04-p02-window.widened-pool.off]" time="1.643">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t04-p02-window.chance-pool.on]" time="9.572">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t04-p02-window.chance-pool.on]" time="9.896">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t04+03-p02-window.widened-pool.on]" time="1.472">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t04+03-p02-window.widened-pool.on]" time="1.981">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t04+03-p02-window.widened-pool.off]" time="1.816">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t04+03-p02-window.widened-pool.off]" time="2.047">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[faulty-g01-t04+03-p02-window.chance-pool.on]" time="8.832">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_allocator_race" name="test_allocator_race[fixed-g01-t04+03-p02-window.chance-pool.on]" time="8.691">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_null_stream_copy_vs_nonblocking" name="test_null_stream_copy_vs_nonblocking[faulty-g01-t01-p01-copy.legacy]" time="1.163">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_null_stream_copy_vs_nonblocking" name="test_null_stream_copy_vs_nonblocking[fixed-g01-t01-p01-copy.legacy]" time="1.162">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_null_stream_copy_vs_nonblocking" name="test_null_stream_copy_vs_nonblocking[faulty-g01-t01-p01-copy.same_stream]" time="1.101">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_null_stream_copy_vs_nonblocking" name="test_null_stream_copy_vs_nonblocking[fixed-g01-t01-p01-copy.same_stream]" time="1.190">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_pinned_source_overwritten" name="test_pinned_source_overwritten[faulty-g01-t01-p01-memory.pinned]" time="1.339">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_pinned_source_overwritten" name="test_pinned_source_overwritten[fixed-g01-t01-p01-memory.pinned]" time="0.699">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_pinned_source_overwritten" name="test_pinned_source_overwritten[faulty-g01-t01-p01-memory.pageable]" time="1.231">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_pinned_source_overwritten" name="test_pinned_source_overwritten[fixed-g01-t01-p01-memory.pageable]" time="1.512">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_pool_cross_stream_reuse" name="test_pool_cross_stream_reuse[faulty-g01-t01-p01-pool.on]" time="1.157">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_pool_cross_stream_reuse" name="test_pool_cross_stream_reuse[fixed-g01-t01-p01-pool.on]" time="1.420">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_pool_cross_stream_reuse" name="test_pool_cross_stream_reuse[faulty-g01-t01-p01-pool.off]" time="1.481">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.streams.test_pool_cross_stream_reuse" name="test_pool_cross_stream_reuse[fixed-g01-t01-p01-pool.off]" time="1.728">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.teardown.test_cached_kernel_after_reset" name="test_cached_kernel_after_reset[faulty-g01-t01-p01-context.kept]" time="1.274">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.teardown.test_cached_kernel_after_reset" name="test_cached_kernel_after_reset[fixed-g01-t01-p01-context.kept]" time="1.345">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.teardown.test_cached_kernel_after_reset" name="test_cached_kernel_after_reset[faulty-g01-t01-p01-context.reset]" time="1.360">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.teardown.test_cached_kernel_after_reset" name="test_cached_kernel_after_reset[fixed-g01-t01-p01-context.reset]" time="1.333">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.teardown.test_free_after_runtime_unload" name="test_free_after_runtime_unload[faulty-g01-t01-p01-built.before_cuda]" time="3.061">
      <properties>
        <property name="verdict" value="reproduced" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.teardown.test_free_after_runtime_unload" name="test_free_after_runtime_unload[fixed-g01-t01-p01-built.before_cuda]" time="2.796">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.teardown.test_free_after_runtime_unload" name="test_free_after_runtime_unload[faulty-g01-t01-p01-built.after_cuda]" time="3.085">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
    <testcase classname="cases.teardown.test_free_after_runtime_unload" name="test_free_after_runtime_unload[fixed-g01-t01-p01-built.after_cuda]" time="3.501">
      <properties>
        <property name="verdict" value="pass" />
        <property name="device" value="hardware" />
      </properties>
    </testcase>
  </testsuite>
</testsuites>
