"""Serving games on loopback, and a Chromium that can reach nothing else."""

import contextlib
import functools
import http.server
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


def confined_browser(folder):
    """A program for `waydown watch --browser`."""
    program = folder / "browser"
    flags = " ".join(f"'{flag}'" for flag in LOOPBACK_ONLY)
    program.write_text(f'#!/bin/sh\nexec {need("chromium")} {flags} --disable-gpu "$@"\n')
    program.chmod(0o755)
    return program
