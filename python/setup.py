"""Adds what comes from the rest of the checkout: the jar, its launcher and the licence."""

import shutil
import subprocess
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py
from setuptools.command.sdist import sdist
from setuptools.errors import ExecError

CHECKOUT = Path(__file__).resolve().parents[1]


def bundle(folder: str) -> None:
    if Path(__file__).with_name("PKG-INFO").is_file():
        return  # A source distribution has them already.
    maven = shutil.which("mvn")
    if maven is None:
        raise ExecError("building overlap-save needs Maven and JDK 17 or later, but mvn is missing")
    subprocess.run([maven, "-B", "-q", "package", "-Dmaven.test.skip"], cwd=CHECKOUT, check=True)
    runtime = Path(folder, "overlap_save_runtime")
    runtime.mkdir(parents=True, exist_ok=True)
    for name in ("target/ols.jar", "bin/ols", "LICENSE"):
        shutil.copy(CHECKOUT / name, runtime)


class BuildWithJar(build_py):
    def run(self) -> None:
        super().run()
        bundle(self.build_lib)


class SourcesWithJar(sdist):
    def make_release_tree(self, base_dir: str, files: list[str]) -> None:
        super().make_release_tree(base_dir, files)
        bundle(base_dir)


setup(cmdclass={"build_py": BuildWithJar, "sdist": SourcesWithJar})
