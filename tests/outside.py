"""Other people's programs, as checks on our rules and our exports."""

import os
import shutil
import subprocess
from tempfile import TemporaryDirectory

import pytest


def run(program, *arguments, commands):
    """What it prints for these commands. Debian keeps games off root's path."""
    path = shutil.which(program, path=f"{os.environ['PATH']}{os.pathsep}/usr/games")
    if not path:
        pytest.skip(f"{program} is not installed.")
    with TemporaryDirectory() as home:
        typed, environment = "\n".join([*commands, ""]), {"HOME": home, "LC_ALL": "C.UTF-8"}
        done = subprocess.run(
            [path, *arguments], input=typed, capture_output=True, text=True, env=environment, timeout=300
        )
    return done.stdout + done.stderr


def gnugo(commands, *arguments):
    """The answer to each command of the Go Text Protocol."""
    answers = run("gnugo", "--mode", "gtp", *arguments, commands=commands).strip().split("\n\n")
    assert [answer[0] for answer in answers] == ["="] * len(commands), answers
    return [answer[1:].lower().split() for answer in answers]


def gnubg(commands):
    return run("gnubg", "--tty", "--quiet", "--no-rc", commands=["set confirm new off", *commands])
