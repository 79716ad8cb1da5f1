"""Each ablation of DecE2S, trained on SemCor or a part, with its senses for dev and ALL."""

from functools import partial
from pathlib import Path

from polysem.core.files import write_json
from polysem.datasets.keys import write_keys
from polysem.encoder.model import EncoderParams
from polysem.papers.dece2s.ablations import Vocabulary, ablated, parameters
from polysem.papers.dece2s.files import WsdFiles
from polysem.papers.dece2s.model import CapsuleParams
from polysem.papers.dece2s.training import MatchingParams, train_matcher
from stages._main import run
from studies.params import ABLATIONS, NeighbourStudy, StudyRevision, overridden


def main(section: str = "ablations") -> None:
    study, revision, files = ABLATIONS[section].load(), StudyRevision.load().studies, WsdFiles()
    out = Path("data/studies", section)
    matching = overridden(MatchingParams.load(), study.matching)
    capsules = {n: overridden(CapsuleParams.load(), v.capsule) for n, v in study.variants.items()}
    train = files.gold["train"]
    documents = set(sorted({name.partition(".")[0] for name in train})[:: study.every])
    files.gold["train"] = {n: keys for n, keys in train.items() if n.partition(".")[0] in documents}
    vocabulary = Vocabulary(EncoderParams(**files.encoder()), files.wordnet, NeighbourStudy.load())
    sets, sizes = {"dev": files.semcor("dev"), "ALL": files.all_words()}, {}
    for name, variant in study.variants.items():
        build = partial(
            ablated,
            variant.parts,
            size=matching.size(),
            capsule=capsules[name],
            vocabulary=vocabulary,
        )
        for seed in variant.seeds:
            params, system = overridden(matching, {"seed": seed}), f"{name}.{seed}"
            head = train_matcher(f"r{revision}.{variant.parts}.{system}", build, params, files, out)
            sizes[name] = parameters(head)
            for part, instances in sets.items():
                write_keys(out / f"{system}.{part}.key", instances.predict(head))
    write_json(out / "sizes.json", {"instances": len(files.gold["train"]), "parameters": sizes})


if __name__ == "__main__":
    run(main)
