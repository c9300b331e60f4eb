"""Importing its libraries is most of what a short Python process costs, so tests fork one that already has."""

import multiprocessing
import os
import runpy
import subprocess
import sys
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

if os.name == "posix":  # Windows can't fork, but can still run the tests that start no server.
    _context = multiprocessing.get_context("forkserver")
    _context.set_forkserver_preload(["tests.support.preloaded"])


class Forked:
    """Like `Popen`, for `python -c PROGRAM ...` or `python SCRIPT ...`, with its output sent to two named files."""

    def __init__(self, command, *, cwd, env, stdout, stderr, typed=""):
        arguments = (list(map(str, command[1:])), cwd, dict(env), stdout.name, stderr.name, typed)
        self._process = process = _context.Process(target=_run, args=arguments)
        process.start()
        self.pid, self.terminate, self.kill = process.pid, process.terminate, process.kill

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            self.kill()
            raise subprocess.TimeoutExpired("python", timeout)
        return self.poll()


def _run(arguments, cwd, environment, stdout, stderr, typed):
    os.setsid()  # Away from the terminal, where a password would be asked for.
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    for number, name in enumerate((stdout, stderr), 1):
        os.dup2(os.open(name, os.O_WRONLY | os.O_APPEND | os.O_NOCTTY), number)
    sys.stdin, sys.dont_write_bytecode = StringIO(typed), False
    if arguments[0] == "-c":
        sys.argv = ["-c", *arguments[2:]]
        exec(arguments[1], {})
    else:
        sys.argv = arguments
        runpy.run_path(arguments[0], run_name="__main__")


def run(command, *, cwd, env, typed=""):
    """Like `subprocess.run`, with the output captured as text."""
    with TemporaryDirectory() as folder:
        out, err = Path(folder, "out"), Path(folder, "err")
        with out.open("w") as stdout, err.open("w") as stderr:
            code = Forked(command, cwd=cwd, env=env, stdout=stdout, stderr=stderr, typed=typed).wait(120)
        return subprocess.CompletedProcess(command, code, out.read_text(), err.read_text())
