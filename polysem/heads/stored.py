"""Saving and loading any sense head."""

from pathlib import Path
from typing import Any

from polysem.heads.base import HeadSize, SenseHead
from polysem.heads.capsules import CapsuleParams
from polysem.heads.gloss import GlossHead, Knowledge
from polysem.heads.matching import DecE2S, WordMatcher
from polysem.weights import load_network, save_network


def save_head(folder: Path, head: SenseHead, encoder: dict[str, Any]) -> None:
    """`encoder` holds the params of the encoder on whose states the head was trained."""
    save_network(folder, head, {**head.config(), "encoder": encoder})


def load_head(folder: Path) -> SenseHead:
    config, state = load_network(folder)
    width, size = config["encoder_width"], HeadSize(**config["size"])
    head: SenseHead
    if config["kind"] == DecE2S.kind:
        head = DecE2S(width, size, CapsuleParams(**config["capsule"]))
    elif config["kind"] == GlossHead.kind:
        head = GlossHead(width, size, Knowledge(**config.get("knows", {})))
    else:
        head = WordMatcher(width, size)
    head.load_state_dict(state)
    return head.eval()
