#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <string>
#include <string_view>

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "editor/cli/command.hpp"

namespace waydown::cli {
namespace {

struct ProbeFile {
  std::string_view name;
  std::string_view file;
  std::string_view usage;
};

constexpr std::array<ProbeFile, 4> probe_files = {{
    {"phaser", "waydown-phaser.js",
     "Load it after Phaser and before your game:\n"
     "  <script src=\"waydown-phaser.js\"></script>\n"
     "  <script>waydown.attach(Phaser);</script>\n"
     "Then run: waydown debug --listen 7420"},
    {"node", "waydown-node.cjs",
     "Add to your game:\n"
     "  const probe = require('./waydown-node.cjs').start().watch(bus);\n"
     "  probe.open('Level');   // when a level begins\n"
     "  probe.close('Level');  // when its teardown has run\n"
     "Play, then run: waydown ghosts trace.jsonl"},
    {"python", "waydown_probe.py",
     "Add to your game:\n"
     "  import waydown_probe\n"
     "  probe = waydown_probe.Probe().watch_blinker()  # or .watch_pyglet()\n"
     "  with probe.scope(\"Level\"): ...                 # a level and its teardown\n"
     "Play, then run: waydown ghosts trace.jsonl"},
    {"lua", "waydown_probe.lua",
     "Add to your game:\n"
     "  local probe = require(\"waydown_probe\").start()\n"
     "  probe:open(\"Level\")   -- when a level begins\n"
     "  probe:close(\"Level\")  -- when its teardown has run\n"
     "and, to your bus, the four calls that the top of the file shows.\n"
     "Play, then run: waydown ghosts trace.jsonl"},
}};

Result<Exit> write_probe(const Arguments& arguments) {
  const std::string& name = arguments.operands.front();
  const auto probe = std::ranges::find(probe_files, lower_case(name), &ProbeFile::name);
  if (probe == probe_files.end()) {
    return fail({.kind = "usage",
                 .cause = fmt::format("no probe '{}'; there are phaser, node, python and lua", name)});
  }
  const Result<std::string> source = read_file(builtin_path(fmt::format("core/probes/{}", probe->file)));
  if (!source) return fail(source.error());

  const Path file = to_path(probe->file);
  std::error_code ignored;
  const bool exists = std::filesystem::exists(std::filesystem::symlink_status(file, ignored));
  const bool current = std::filesystem::is_regular_file(file, ignored) && read_file(file) == source;
  if (exists && !current && !arguments.has("--force")) {
    return fail({.kind = "exists",
                 .cause = "it is there already and differs; --force replaces it",
                 .file = std::string(probe->file)});
  }
  if (!current) {
    if (const Result<> saved = save_file(file, *source); !saved) return fail(saved.error());
  }
  fmt::print("{} {}. {}\n", current ? "Already up to date:" : "Wrote", probe->file, probe->usage);
  return Exit::ok;
}

}  // namespace

Command probe_command() {
  return {.name = "probe",
          .summary = "Write the recorder for another engine or language into this folder",
          .operands = {.name = "NAME", .help = "phaser, node, python or lua"},
          .options = {{"--force", "", "Replace a file of the same name"}},
          .run = write_probe};
}

}  // namespace waydown::cli
