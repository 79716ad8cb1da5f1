"""The project's own MLflow store."""

import pytest

from polysem.training.tracking import Run


@pytest.mark.slow
def test_a_store_whose_making_was_interrupted_is_made_anew(tmp_path, monkeypatch):
    from alembic.operations import Operations

    monkeypatch.chdir(tmp_path)
    (tmp_path / "params.yaml").write_text("seed: 0\n")

    def interrupted(self, *arguments, real=Operations.create_table, **named):
        real(self, *arguments, **named)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Operations, "create_table", interrupted)
        Run()
    assert not list(tmp_path.glob("*mlflow.db"))
    run = Run()
    run.log_metrics({"f1": 70})
    assert Run().client.get_run(run.id).data.metrics == {"f1": 70}
