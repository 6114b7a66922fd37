"""Runs Glowboard from a checkout, in an environment of its own that is made on first use.

python3 run.py play     any glowboard command
python3 run.py test     the tests; further arguments go to pytest
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / "bin" / "python"


def install(extra: str) -> None:
    """Installs the project with that extra, unless this `pyproject.toml` has been installed so already."""
    stamp = ENVIRONMENT / f"installed-{extra}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing into .venv; this happens once.", file=sys.stderr)
    if not (ENVIRONMENT / "bin" / "pip").exists():
        venv.create(ENVIRONMENT, with_pip=True, symlinks=True)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", f".[{extra}]"]
    if subprocess.run(pip, cwd=ROOT, stdout=sys.stderr, check=False).returncode:
        sys.exit("The installation failed; pip's messages above say why.")
    stamp.write_text(wanted)


def main(arguments: list[str]) -> None:
    if sys.hexversion < 0x030B0000:
        sys.exit("Glowboard needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        install("dev")
        os.chdir(ROOT)
        os.execv(PYTHON, [str(PYTHON), "-m", "pytest", "--numprocesses=auto", *arguments[1:]])
    install("chess")
    command = ENVIRONMENT / "bin" / "glowboard"
    os.execv(command, [str(command), *arguments])


if __name__ == "__main__":
    main(sys.argv[1:])
