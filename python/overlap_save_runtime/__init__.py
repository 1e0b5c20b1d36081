"""The jar, the Java that runs it, and the `ols` command.

This is a package of its own so that the command starts without importing NumPy.
"""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

_HERE = Path(__file__).resolve().parent
_OLDEST_JAVA = 17
_ADVICE = "install one, such as OpenJDK, and put it on the PATH or name its folder in JAVA_HOME"


def _bundled(name: str, folder_in_checkout: str) -> Path:
    for path in (_HERE / name, _HERE.parents[1] / folder_in_checkout / name):
        if path.is_file():
            return path
    raise RuntimeError(
        f"there is no {name} in {_HERE}; install overlap-save with pip, "
        "or run 'mvn package -DskipTests' in its checkout"
    )


def jar() -> Path:
    """Returns the package's own ols.jar, or in a checkout the one that Maven built."""
    return _bundled("ols.jar", "target")


def java() -> Path:
    """Returns the `java` program of JAVA_HOME, or else of the PATH."""
    needed = f"overlap-save needs Java {_OLDEST_JAVA} or later"
    home = os.environ.get("JAVA_HOME")
    found = shutil.which("java", path=os.path.join(home, "bin") if home else None)
    if found is None:
        place = f"in JAVA_HOME ({home})" if home else "on the PATH"
        raise RuntimeError(f"{needed}, but there is none {place}; {_ADVICE}")
    program = Path(found).resolve()
    release = program.parents[1] / "release"
    description = release.read_text(errors="replace") if release.is_file() else ""
    version = re.search(r'JAVA_VERSION="(?:1\.)?(\d+)', description)
    if version and int(version[1]) < _OLDEST_JAVA:
        raise RuntimeError(f"{needed}, but {program} is Java {version[1]}; {_ADVICE}")
    return program


def main() -> None:
    """Runs `ols`."""
    try:
        program, launcher = java(), _bundled("ols", "bin")
    except RuntimeError as error:
        sys.exit(f"ols: {error}")
    if sys.platform == "win32":
        sys.exit(subprocess.call([program, "-jar", jar(), *sys.argv[1:]]))
    os.execv("/bin/sh", ["sh", str(launcher), *sys.argv[1:]])
