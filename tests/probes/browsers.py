"""Serving games on loopback, and a Chromium that can reach nothing else."""

import contextlib
import functools
import http.server
import os
import signal
import subprocess
import threading

from probing import need

LOOPBACK_ONLY = ["--no-proxy-server", "--disable-quic",
                 "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


class QuietFiles(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextlib.contextmanager
def serving(folder):
    """Gives the address of the folder."""
    files = functools.partial(QuietFiles, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), files) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


@contextlib.contextmanager
def browsing(url, profile):
    flags = ["--headless", "--disable-gpu", "--no-first-run", "--disable-sync",
             "--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage",
             *LOOPBACK_ONLY, f"--user-data-dir={profile}", *(["--no-sandbox"] if os.geteuid() == 0 else [])]
    browser = subprocess.Popen([need("chromium"), *flags, url], start_new_session=True,
                               stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        yield
    finally:
        os.killpg(browser.pid, signal.SIGKILL)
        browser.wait()


def confined_browser(folder):
    """A program for `waydown watch --browser`."""
    program = folder / "browser"
    flags = " ".join(f"'{flag}'" for flag in LOOPBACK_ONLY)
    program.write_text(f'#!/bin/sh\nexec {need("chromium")} {flags} --disable-gpu "$@"\n')
    program.chmod(0o755)
    return program
