import io
import re
import subprocess
import zipfile
from contextlib import contextmanager
from pathlib import Path

import httpx

ROOT = Path(__file__).parent.parent


def shell(folder, *command, check=True, **options):
    done = subprocess.run(
        list(map(str, command)), cwd=folder, capture_output=True, text=True, **options
    )
    assert not check or done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done


@contextmanager
def served(*command, **options):
    """The address of a `polysem serve`, which is killed afterwards."""
    command = [*map(str, command), "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **options) as server:
        try:
            yield next(line for line in server.stderr if "http://" in line).split()[-1]
        finally:
            server.kill()


def client_of(address):
    """It sends the secret of the address that `serve` prints."""
    base, token = address.split("?token=")
    headers = {"authorization": f"Bearer {token}"}
    return httpx.Client(base_url=base, headers=headers, timeout=120, trust_env=False)


def flip_a_bit(path, place=-5):
    content = bytearray(path.read_bytes())
    content[place] ^= 1
    path.write_bytes(content)


def stages_run(done):
    return set(re.findall(r"Running stage '(.+)'", done.stdout + done.stderr))


def mlflow_runs(folder):
    """The project's client, and its runs, newest first."""
    import mlflow

    client = mlflow.MlflowClient(f"sqlite:///{folder / 'mlflow.db'}")
    return client, client.search_runs([client.get_experiment_by_name("polysem").experiment_id])


def results(folder):
    """The bytes of all metrics and predictions."""
    files = [*folder.glob("metrics/**/*.json"), *folder.glob("data/predictions/*/*")]
    return {file.relative_to(folder): file.read_bytes() for file in files}


def overlap(first, second):
    """Whether two paths are the same, or one is a folder that holds the other."""
    return f"{first}/".startswith(f"{second}/") or f"{second}/".startswith(f"{first}/")


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()
