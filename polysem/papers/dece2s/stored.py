"""Loading DecE2S, or any head that the pipeline sets beside it."""

from pathlib import Path

from polysem.core.stored import load_network
from polysem.papers.dece2s.model import CapsuleParams, DecE2S, WordMatcher
from polysem.senses.gloss_head import GlossHead, Knowledge
from polysem.senses.head import HeadSize, SenseHead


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
