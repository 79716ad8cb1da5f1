"""Encoding a whole set in shards that survive an interruption."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save_file

from polysem.encoder.model import Encoder
from polysem.encoder.passages import Passage
from polysem.encoder.states import FORMAT
from polysem.files import content_key, whole, write_json
from polysem.locations import cache_dir
from polysem.progress import progress
from polysem.use import Use

SHARD_PASSAGES = 1024


def store_states(uses: Sequence[Use], encoder: Encoder, revision: int, folder: Path) -> None:
    """Write what `States.load` reads. Only shards that the cache lacks are encoded."""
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
    _encode_shards([s for s in shards if not _is_whole(s[0])], encoder, f"encode {folder.name}")

    folder.mkdir(parents=True, exist_ok=True)
    for name, array in encoder.index(passages).items():
        np.save(folder / f"{name}.npy", array)
    paths = [path for path, _ in shards]
    for name in ("tokens", "targets", "means"):
        _concatenate(paths, name, folder / f"{name}.npy")
    summary = {
        "encoder": encoder.params.model_dump(exclude_defaults=True),
        "key": content_key([p.stem for p in paths]),
    }
    write_json(folder / "states.json", {"format": FORMAT, **summary})


def _is_whole(path: Path) -> bool:
    try:
        with safe_open(path, "np"):
            return True
    except (OSError, SafetensorError):
        return False


def _encode_shards(shards: list[tuple[Path, list[Passage]]], encoder: Encoder, label: str) -> None:
    sizes = [sum(len(p.ids) for p in passages) for _, passages in shards]
    with progress(label, total=sum(sizes), unit="token", unit_scale=True) as bar:
        for (path, passages), size in zip(shards, sizes, strict=True):
            with whole(path) as partial:
                save_file(encoder.run(passages), partial)
            bar.update(size)


def _concatenate(shards: list[Path], name: str, path: Path) -> None:
    """Join one array of all shards into a `.npy` file, holding one shard at a time."""
    shapes = []
    for shard in shards:
        with safe_open(shard, "np") as arrays:
            shapes.append(arrays.get_slice(name).get_shape())
    shape = (sum(s[0] for s in shapes), *shapes[0][1:])
    with path.open("wb") as out:
        header = {"descr": "<f2", "fortran_order": False, "shape": shape}
        np.lib.format.write_array_header_1_0(out, header)
        for shard in shards:
            with safe_open(shard, "np") as arrays:
                out.write(arrays.get_tensor(name).tobytes())
