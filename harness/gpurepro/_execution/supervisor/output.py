"""A process's output, in bounded memory."""

KEPT = 64 * 1024  # bytes, at each end


class CappedOutput:
    def __init__(self) -> None:
        self._head = bytearray()
        self._tail = bytearray()
        self._total = 0

    def add(self, data: bytes) -> None:
        self._total += len(data)
        room = KEPT - len(self._head)
        self._head += data[:room]
        self._tail += data[room:]
        del self._tail[:-KEPT]

    def __bytes__(self) -> bytes:
        dropped = self._total - len(self._head) - len(self._tail)
        gap = f"\n[gpurepro: {dropped:,} bytes left out]\n".encode() if dropped else b""
        return bytes(self._head + gap + self._tail)

    def ending(self, size: int = 4000) -> str:
        return bytes(self)[-size:].decode(errors="backslashreplace")
