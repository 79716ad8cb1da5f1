"""A size's manifest, with its senses for SemCor dev and each method's clusters of RUSSE."""

from pathlib import Path

from polysem.core.files import write_json
from polysem.datasets.keys import write_keys
from polysem.datasets.russe import FILES
from polysem.fitting.calibration.manifest import calibrate
from stages._main import run


def main(size: str, pipeline: str = "shipped") -> None:
    (model, dev_senses, scorer, search), out = calibrate(size), Path("data/sizes", size)
    model.manifest.write(model.folder)
    write_keys(out / "dev.key", dev_senses)
    search.predict(dict.fromkeys(FILES, out / "clusters"))
    write_json(Path(pipeline, f"metrics/choices/{size}.json"), search.choices())
    write_json(Path(pipeline, f"metrics/scorers/{size}.json"), scorer)


if __name__ == "__main__":
    run(main)
