"""The package as a guest in a process: signals, threads, forks, memory and Java."""

import gc
import os
import subprocess
import sys
import textwrap
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from overlap_save import Bank, _jvm


def run(script, tmp_path, **variables):
    """Runs a script that must succeed, and returns the lines that it printed."""
    file = tmp_path / "script.py"
    file.write_text("import numpy as np\nfrom overlap_save import Bank\n" + textwrap.dedent(script))
    environment = {**os.environ, **variables}
    command = [sys.executable, file]
    return subprocess.check_output(command, env=environment, text=True, timeout=120).splitlines()


@pytest.mark.parametrize("device", ["jvm", "cpu"])
def test_signals_stay_with_python_and_end_a_long_call(tmp_path, device):
    script = f"""
        import atexit, os, signal
        signal.signal(signal.SIGINT, signal.default_int_handler)
        signal.signal(signal.SIGTERM, lambda *_: print("SIGTERM"))
        heard = []
        def press_ctrl_c(done):
            if 0 < done < 1 and not heard:
                heard.append(done)
                os.kill(os.getpid(), signal.SIGINT)
        bank = Bank(np.ones((20_000, 9), "f4"), device="{device}", progress=press_ctrl_c)
        atexit.register(lambda: print("atexit", round(bank.convolve([1])[0, 0])))
        try:
            bank.detect(np.zeros(2**27, "f4"), 1)  # This would take an hour.
        except KeyboardInterrupt:
            print("KeyboardInterrupt")
        signal.raise_signal(signal.SIGTERM)
    """
    assert run(script, tmp_path) == ["KeyboardInterrupt", "SIGTERM", "atexit 1"]


def test_forked_child_is_told_of_spawn_which_works(tmp_path):
    script = """
        import gc, multiprocessing, os, signal, sys
        held = []
        def work(value):
            return round(Bank([2.0], device="jvm").convolve([value])[0, 0])
        if __name__ == "__main__":
            with multiprocessing.get_context("fork").Pool(1) as pool:
                print(pool.apply(work, [1]), flush=True)
            inherited = Bank([1.0], device="jvm")
            if os.fork() == 0:
                signal.alarm(60)
                for _ in range(3):  # JPype would have Java collect as memory grows.
                    held.append([bytes(1000) + bytes([n % 256]) for n in range(50_000)])
                    gc.collect()
                try:
                    inherited.convolve([1])
                except RuntimeError as error:
                    del inherited
                    sys.exit(print(error))
            print(os.wait()[1])
            for method in "fork", "spawn":
                with multiprocessing.get_context(method).Pool(1) as pool:
                    try:
                        pool.apply(work, [np.nan])
                    except Exception as error:
                        print(repr(error), flush=True)
    """
    before_java, child, status, fork, spawn = run(script, tmp_path)
    assert (before_java, status) == ("2", "0")
    assert "spawn" in child
    assert fork.startswith("RuntimeError") and "spawn" in fork
    assert spawn.startswith("ValueError") and "NaN" in spawn


def test_beside_the_users_jvm(tmp_path):
    script = """
        import jpype
        jpype.startJVM(classpath=["/usr/share/java/org.jpype.jar"] * ("/usr/lib" in jpype.__file__))
        print(round(Bank([2.0], device="cpu").convolve([3])[0, 0]))
        print(jpype.JClass("java.lang.ClassLoader").getSystemResource("org/jocl/CL.class"))
    """
    assert run(script, tmp_path) == ["6", "None"]


def test_first_use_on_a_thread_lets_the_process_end(tmp_path):
    script = """
        import threading
        work = lambda: print(round(Bank([2.0], device="jvm").convolve([3])[0, 0]))
        thread = threading.Thread(target=work)
        thread.start()
        thread.join()
    """
    assert run(script, tmp_path) == ["6"]


@pytest.mark.parametrize(("version", "cause"), [(None, "none in JAVA_HOME"), ("1.8.0", "Java 8")])
def test_missing_or_old_java_gets_one_sentence(tmp_path, version, cause):
    if version:
        (tmp_path / "bin").mkdir()
        (tmp_path / "bin/java").touch(0o755)
        (tmp_path / "release").write_text(f'JAVA_VERSION="{version}"\n')
    script = """
        import overlap_save_runtime
        for use in lambda: Bank([1]), overlap_save_runtime.main:
            try:
                use()
            except (RuntimeError, SystemExit) as error:
                print(error)
    """
    library, command = run(script, tmp_path, JAVA_HOME=str(tmp_path))
    assert "needs Java 17" in library and cause in library
    assert command == f"ols: {library}"


@pytest.fixture
def no_collector():
    gc.disable()
    yield
    gc.enable()


def test_dropping_a_bank_frees_it_and_its_arrays_at_once(no_collector):
    device = _jvm.java_class("internal.discovery.Devices").select("cpu")
    before = device.allocatedBytes()
    bank, signal = Bank(np.ones((3, 17), "f4"), device="cpu"), np.ones((2, 3000), "f4")
    output, resident = bank.convolve(signal), bank.to_device(signal)
    try:  # noqa: SIM105 (a context manager would keep the error, and so the bank)
        bank.convolve([np.nan])
    except ValueError:
        pass
    arrays = [weakref.ref(signal), weakref.ref(output)]
    assert device.allocatedBytes() > before
    del bank, signal, output, resident
    assert device.allocatedBytes() == before
    assert [array() for array in arrays] == [None, None]


def test_progress_rises_to_1_and_its_error_ends_the_call():
    heard = []

    def listen(done):
        heard.append(done)
        if 0 < done < 1:
            raise InterruptedError

    bank = Bank(np.ones((20_000, 9), "f4"), device="jvm", progress=listen)
    with pytest.raises(InterruptedError):
        bank.detect(np.zeros(2**27, "f4"), 1)
    assert len(bank.detect([1], 0.5)) == 20_000
    assert heard[-1] == 1


def test_each_repeated_call_reports_its_end():
    heard, signal = [], np.ones(100)
    bank = Bank([1.0], device="jvm", progress=heard.append)
    for calls in range(1, 6):
        bank.convolve(signal)
        bank.detect(signal, 2)
        assert heard.count(1) >= 2 * calls


def test_threads_share_a_bank():
    bank = Bank([2.0], device="jvm")

    def work(value):
        signal = np.full(1000, value, float)
        return bank.convolve(signal).mean(), bank.detect(signal, top=1).value[0]

    with ThreadPoolExecutor(4) as pool:
        results = np.array(list(pool.map(work, range(40))))
    assert results == pytest.approx(np.array([(2 * v, 4 * v * v) for v in range(40)]))
