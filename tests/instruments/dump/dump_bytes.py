"""Reading and damaging a dump that is held as bytes."""

from gpurepro._instruments.dump import reader


def read(folder, data):
    (path := folder / "gpu.dump").unlink(missing_ok=True)
    path.write_bytes(data)
    return reader.read(path)


def damage(data, chance, words):
    for _ in range(words):
        at = chance.randrange(0, len(data) - 8, 4)
        data[at : at + 4] = chance.choice([bytes(4), b"\xff" * 4, chance.randbytes(4)])
