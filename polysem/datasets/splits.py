"""The split of the sets that have none of their own: MASC by file, MuCoW and Wiktionary by word."""

import zlib


def part_of(name: str) -> str:
    return {0: "dev", 1: "test"}.get(zlib.crc32(name.encode()) % 5, "train")
