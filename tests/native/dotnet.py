"""Compiles and runs C# without MSBuild, which takes many times as long.

As a program: dotnet.py PREFIX OUT [--mono] ARGUMENTS FOR THE COMPILER
"""

import json
import os
import subprocess
import sys
from pathlib import Path

MONO_LIBRARIES = [Path(f"/usr/lib/mono/4.5/{name}.dll") for name in ("mscorlib", "System", "System.Core")]


class DotNet:
    def __init__(self, prefix: Path) -> None:
        self.home = prefix / "lib/dotnet"
        self.program = self.home / "dotnet"
        [self.sdk] = (self.home / "sdk").glob("8.*")
        self.libraries = sorted(self.home.glob("packs/Microsoft.NETCore.App.Ref/8.*/ref/net8.0/*.dll"))
        self.environment = {
            **os.environ,
            "DOTNET_ROOT": str(self.home),
            "DOTNET_CLI_TELEMETRY_OPTOUT": "1",
            "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE": "1",
            "DOTNET_GENERATE_ASPNET_CERTIFICATE": "false",
            "DOTNET_NOLOGO": "1",
            "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
            "DOTNET_CLI_USE_MSBUILD_SERVER": "0",
            "MSBUILDDISABLENODEREUSE": "1",
            "UseSharedCompilation": "false",
        }

    def compile(self, out: Path, *arguments: object, mono: bool = False) -> list[object]:
        """Builds with Roslyn, for .NET 8 or as Unity does for Mono. Returns the command that runs it."""
        libraries = [f"-r:{library}" for library in (MONO_LIBRARIES if mono else self.libraries)]
        language = ["-langversion:9"] if mono else ["-d:NETCOREAPP3_0_OR_GREATER"]
        command = [self.program, self.sdk / "Roslyn/bincore/csc.dll", "-nologo", "-noconfig", "-nostdlib",
                   "-warn:9999", "-warnaserror", f"-out:{out}", *libraries, *language, *arguments]
        done = subprocess.run(list(map(str, command)), env=self.environment, capture_output=True, text=True)
        if done.returncode != 0:
            raise RuntimeError(done.stdout + done.stderr)
        if mono:
            return ["mono", out]
        runtime = {"framework": {"name": "Microsoft.NETCore.App", "version": "8.0.0"},
                   "configProperties": {"System.Globalization.Invariant": True}}
        out.with_suffix(".runtimeconfig.json").write_text(json.dumps({"runtimeOptions": runtime}))
        return [self.program, out]


if __name__ == "__main__":
    prefix, out, *rest = sys.argv[1:]
    options = [word for word in rest if word != "--mono"]
    try:
        DotNet(Path(prefix)).compile(Path(out), *options, mono="--mono" in rest)
    except RuntimeError as failure:
        sys.exit(str(failure))
