"""Saving and loading any sense head."""

from pathlib import Path
from typing import Any

from polysem.heads.base import HeadSize, SenseHead
from polysem.heads.capsules import CapsuleParams
from polysem.heads.gloss import GlossHead
from polysem.heads.matching import DecE2S, WordMatcher
from polysem.weights import load_network, save_network

KINDS: dict[str, Any] = {head.kind: head for head in (WordMatcher, DecE2S, GlossHead)}


def describe_head(head: SenseHead) -> dict[str, Any]:
    config = {
        "kind": head.kind,
        "encoder_width": head.encoder_width,
        "size": head.size.model_dump(),
    }
    if isinstance(head, DecE2S):
        config["capsule"] = head.sense.params.model_dump()
    return config


def save_head(folder: Path, head: SenseHead, encoder: dict[str, Any]) -> None:
    """`encoder` holds the params of the encoder on whose states the head was trained."""
    save_network(folder, head, {**describe_head(head), "encoder": encoder})


def load_head(folder: Path) -> SenseHead:
    config, state = load_network(folder)
    capsule = [CapsuleParams(**config["capsule"])] if "capsule" in config else []
    head: SenseHead = KINDS[config["kind"]](
        config["encoder_width"], HeadSize(**config["size"]), *capsule
    )
    head.load_state_dict(state)
    return head.eval()
