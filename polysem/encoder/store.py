"""Encoding a whole set in shards that survive an interruption."""

import shutil
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path

import numpy as np
from safetensors import safe_open
from safetensors.numpy import save

from polysem.core import cache, processes
from polysem.core.batching import in_groups
from polysem.core.errors import PolysemError
from polysem.core.files import whole, write_json
from polysem.core.keys import RevisionParams, content_key
from polysem.core.progress import progress
from polysem.core.use import Use
from polysem.datasets.uses import read_uses
from polysem.encoder.hardware import HardwareParams
from polysem.encoder.model import Encoder, EncoderParams
from polysem.encoder.passages import Passage
from polysem.encoder.states import FORMAT

SHARD_PASSAGES = 1024


def encode_sets(
    params: EncoderParams, uses: Path, names: Iterable[str], states: Path, padded: bool = True
) -> None:
    revision, encoder = RevisionParams.load().encode, Encoder(params, HardwareParams.load())
    for name in names:
        store_states(read_uses(uses / f"{name}.parquet"), encoder, revision, states / name, padded)


def store_states(
    uses: Sequence[Use], encoder: Encoder, revision: int, folder: Path, padded: bool = True
) -> None:
    """Write what `States.load` reads. Only shards that the cache lacks are encoded.

    Several processes take the shards in turn, and the first joins them. Without padding, these
    are the very states that `polysem induce` and `compare` compute.
    """
    parts = list(in_groups(encoder.passages(uses), lambda _: 1, SHARD_PASSAGES))
    setting = content_key(FORMAT, revision, encoder.params, encoder.is_int8, encoder.source.files())
    setting += "" if padded else " unpadded"
    paths = [cache.entry("states", content_key(setting, part)) for part in parts]
    share = list(zip(paths, parts, strict=True))[processes.rank() :: processes.count()]
    spare = folder / ".shards"  # for those that the cache cannot take
    try:
        unkept = _encode_shards(share, encoder, f"encode {folder.name}", padded, spare)
        processes.gather(None)  # wait for the others
        if processes.is_first():
            _join([unkept.get(path, path) for path in paths], parts, encoder, folder)
    finally:
        shutil.rmtree(spare, ignore_errors=True)


def _join(paths: list[Path], parts: list[list[Passage]], encoder: Encoder, folder: Path) -> None:
    if missing := [path for path in paths if not path.exists()]:
        raise PolysemError(f"{missing[0]} is missing: all machines must share POLYSEM_CACHE")

    for name, array in encoder.index(list(chain(*parts))).items():
        with whole(folder / f"{name}.npy") as partial:
            np.save(partial, array)
    for name in ("tokens", "targets", "means"):
        _concatenate(paths, name, folder / f"{name}.npy")
    summary = {
        "encoder": EncoderParams(**dict(encoder.params)).model_dump(exclude_defaults=True),
        "key": content_key([p.stem for p in paths]),
    }
    write_json(folder / "states.json", {"format": FORMAT, **summary})


def _encode_shards(
    shards: list[tuple[Path, list[Passage]]],
    encoder: Encoder,
    label: str,
    padded: bool,
    spare: Path,
) -> dict[Path, Path]:
    """Return where those lie that the cache could not take."""
    shards, unkept = [shard for shard in shards if not cache.read(shard[0])], {}
    sizes = [sum(len(p.ids) for p in passages) for _, passages in shards]
    with progress(label, total=sum(sizes), unit="token", unit_scale=True) as bar:
        for (path, passages), size in zip(shards, sizes, strict=True):
            with cache.locked(path):  # another experiment may be at it
                if not cache.read(path):
                    arrays = encoder.run(passages, padded)
                    if not cache.write(path, arrays):
                        unkept[path] = _set_aside(arrays, spare / path.name)
            bar.update(size)
    return unkept


def _set_aside(arrays: cache.Arrays, path: Path) -> Path:
    if processes.count() > 1:
        raise PolysemError(
            f"cannot write to {cache.root()}, through which the processes share their shards: "
            "make room, or set POLYSEM_CACHE to another folder"
        )
    with whole(path) as partial:
        partial.write_bytes(save({name: np.ascontiguousarray(a) for name, a in arrays.items()}))
    return path


def _concatenate(shards: list[Path], name: str, path: Path) -> None:
    """Join one array of all shards into a `.npy` file, holding one shard at a time."""
    shapes = []
    for shard in shards:
        with safe_open(shard, "np") as arrays:
            shapes.append(arrays.get_slice(name).get_shape())
    shape = (sum(s[0] for s in shapes), *shapes[0][1:])
    with whole(path) as partial, partial.open("wb") as out:
        header = {"descr": "<f2", "fortran_order": False, "shape": shape}
        np.lib.format.write_array_header_1_0(out, header)
        for shard in shards:
            with safe_open(shard, "np") as arrays:
                out.write(arrays.get_tensor(name).tobytes())
