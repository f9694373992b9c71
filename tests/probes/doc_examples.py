"""The examples of docs/probes.md, as a reader would copy them."""

import re
from dataclasses import dataclass

from probing import HERE


@dataclass
class Example:
    file: str
    source: str
    commands: list

    def write(self, folder, fixed):
        source = re.sub(r"(//|#|--) Fix: ", "", self.source) if fixed else self.source
        (folder / self.file).write_text(source)

    def findings(self, fixed):
        [line] = [i for i, text in enumerate(self.source.splitlines(), 1) if text.endswith(" the leak")]
        return [] if fixed else [("ghost", f"{self.file}:{line}", 3)]


def read_examples():
    """Blocks come in pairs: a file whose first line names it, and the commands to run."""
    blocks = re.findall(r"^```\w+\n(.*?)^```", (HERE / "../../docs/probes.md").read_text(), re.S | re.M)
    return [Example(source.split()[1], source, [line.split() for line in commands.splitlines()])
            for source, commands in zip(blocks[::2], blocks[1::2], strict=True)]


PHASER, *OTHERS = read_examples()
