"""Builds other people's CMake projects against Waydown."""

import subprocess

HEADER = "cmake_minimum_required(VERSION 3.22)\nproject(game LANGUAGES CXX)\n"
# Our headers must be clean in a game that is stricter than we are.
WARNINGS = "-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror"


def run(*command, status=0, timeout=600, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=timeout, **options)
    assert done.returncode == status, done.stdout + done.stderr
    return done


def configure(source, folder, *options, status=0):
    return run("cmake", "-S", source, "-B", folder, f"-DCMAKE_CXX_FLAGS={WARNINGS}",
               "-DCMAKE_NO_SYSTEM_FROM_IMPORTED=ON", *options, status=status)


def build(source, folder, *options):
    configure(source, folder, *options)
    run("cmake", "--build", folder, "--parallel", 2)
    return folder


def without(*packages):
    """CMake options that hide packages."""
    return [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in packages]
