"""Encoding a whole set in shards that survive an interruption."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from filelock import FileLock
from safetensors import safe_open

from polysem import processes
from polysem.encoder.model import Encoder
from polysem.encoder.passages import Passage
from polysem.encoder.states import FORMAT
from polysem.errors import PolysemError
from polysem.files import content_key, whole, write_json
from polysem.kept import keep, recall
from polysem.locations import cache_dir
from polysem.progress import progress
from polysem.use import Use

SHARD_PASSAGES = 1024


def store_states(uses: Sequence[Use], encoder: Encoder, revision: int, folder: Path) -> None:
    """Write what `States.load` reads. Only shards that the cache lacks are encoded.

    Several processes take the shards in turn, and the first joins them.
    """
    passages = encoder.passages(uses)
    # The embeddings tell apart two sets of weights that go by one name.
    weights = encoder.embeddings[:256].half().cpu().numpy().tobytes().hex()
    params = encoder.params.model_dump(exclude=None if encoder.is_int8 else {"precision"})
    setting = content_key(FORMAT, revision, params, weights)
    shards = []
    for start in range(0, len(passages), SHARD_PASSAGES):
        shard = passages[start : start + SHARD_PASSAGES]
        key = content_key(setting, [(p.ids, p.spans) for p in shard])
        shards.append((cache_dir() / "states" / f"{key}.safetensors", shard))
    paths = [path for path, _ in shards]
    _encode_shards(shards[processes.rank() :: processes.count()], encoder, f"encode {folder.name}")
    processes.gather(None)  # wait for the others
    if not processes.is_first():
        return
    if missing := [path for path in paths if not path.exists()]:
        raise PolysemError(f"{missing[0]} is missing: all machines must share POLYSEM_CACHE")

    for name, array in encoder.index(passages).items():
        with whole(folder / f"{name}.npy") as partial:
            np.save(partial, array)
    for name in ("tokens", "targets", "means"):
        _concatenate(paths, name, folder / f"{name}.npy")
    summary = {
        "encoder": encoder.params.model_dump(exclude_defaults=True),
        "key": content_key([p.stem for p in paths]),
    }
    write_json(folder / "states.json", {"format": FORMAT, **summary})


def _encode_shards(shards: list[tuple[Path, list[Passage]]], encoder: Encoder, label: str) -> None:
    shards = [shard for shard in shards if not recall(shard[0])]
    sizes = [sum(len(p.ids) for p in passages) for _, passages in shards]
    with progress(label, total=sum(sizes), unit="token", unit_scale=True) as bar:
        for (path, passages), size in zip(shards, sizes, strict=True):
            with FileLock(path.with_suffix(".lock")):  # another experiment may be at it
                if not recall(path):
                    keep(path, encoder.run(passages))
            bar.update(size)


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
