import subprocess
from pathlib import Path

ROOT = Path(__file__).parent.parent


def shell(folder, *command, check=True, **options):
    done = subprocess.run(
        list(map(str, command)), cwd=folder, capture_output=True, text=True, **options
    )
    assert not check or done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done
