"""The states of all WordNet's definitions, and of the contexts whose topics are needed."""

from polysem.encoder.store import encode_sets
from polysem.fitting.space.params import DefinitionEncoderParams
from polysem.fitting.space.sets import DEFINITIONS
from stages._main import run_shared


def main() -> None:
    params, folder = DefinitionEncoderParams.load(), DEFINITIONS.folder
    encode_sets(params, folder / "uses", ["definitions"], folder / "states")
    others = sorted({path.stem for path in folder.glob("uses/*.parquet")} - {"definitions"})
    encode_sets(params, folder / "uses", others, folder / "states", False)


if __name__ == "__main__":
    run_shared(main)
