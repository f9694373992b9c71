"""Runs `waydown ghosts --listen` on a free port, for the tests that send to it."""

import http.client
import json
import re
import subprocess


def send(port, body, query="", headers=None, method="POST", path="/trace"):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
    try:
        connection.request(method, path + query, body, headers or {})
        return connection.getresponse()
    finally:
        connection.close()


class Listener:
    def __init__(self, program, *options, port=0):
        self.process = subprocess.Popen([str(program), "ghosts", "--json", "--listen", str(port), *options],
                                        stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        greeting = self.process.stderr.readline()
        address = re.search(r"http://127\.0\.0\.1:(\d+)/trace", greeting)
        assert address, greeting
        self.url, self.port = address[0], int(address[1])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def send(self, *arguments, **options):
        return send(self.port, *arguments, **options)

    def report(self):
        """Waits for the program to see `end` and exit."""
        output, self.errors = self.process.communicate(timeout=240)
        return json.loads(output)
