#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/builtin.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "editor/cli/command.hpp"

namespace waydown::cli {
namespace {

struct ProbeKit {
  std::string_view name;
  std::vector<std::string_view> files;  ///< in core/probes
  std::string_view usage;
  std::string_view parts;  ///< if set, the one file is all of this folder, joined
};

std::vector<ProbeKit> probe_kits() {
  return {
      {"phaser",
       {"waydown-phaser.js", "waydown-phaser.d.ts"},
       "Load it after Phaser and before your game:\n"
       "  <script src=\"waydown-phaser.js\"></script>\n"
       "  <script>waydown.attach(Phaser);</script>\n"
       "Then run: waydown debug --listen 7420"},
      {"web",
       {"waydown-web.js", "waydown-web.d.ts"},
       "Load it before your game, by script tag or import, and add:\n"
       "  const probe = waydown.start().watch(bus);\n"
       "  probe.open('Level');   // when a level begins\n"
       "  probe.close('Level');  // when its teardown has run\n"
       "Then run: waydown debug --listen 7420"},
      {"node",
       {"waydown-node.cjs", "waydown-node.d.cts"},
       "Add to your game:\n"
       "  const probe = require('./waydown-node.cjs').start().watch(bus);\n"
       "  probe.open('Level');   // when a level begins\n"
       "  probe.close('Level');  // when its teardown has run\n"
       "Play, then run: waydown ghosts trace.jsonl"},
      {"python",
       {"waydown_probe.py"},
       "Add to your game:\n"
       "  import waydown_probe\n"
       "  probe = waydown_probe.Probe().watch_pyglet().follow(Scene)  # or .watch_blinker()\n"
       "With no class of scenes, put each level and its teardown in: with probe.scope(\"Level\"):\n"
       "Play, then run: waydown ghosts trace.jsonl"},
      {"lua",
       {"waydown_probe.lua"},
       "Add to your game:\n"
       "  local probe = require(\"waydown_probe\").start()\n"
       "  probe:watch_hump(Signal, Gamestate)\n"
       "Or, without hump,\n"
       "  probe:open(\"Level\")   -- when a level begins\n"
       "  probe:close(\"Level\")  -- when its teardown has run\n"
       "and, to your bus, the four calls that the top of the file shows.\n"
       "Play, then run: waydown ghosts trace.jsonl"},
      {"csharp",
       {"WaydownProbe.cs"},
       "In Unity and Godot, adding the file is all. Elsewhere, add to your game:\n"
       "  var probe = Waydown.Probe.Start();\n"
       "  probe.Open(\"Level\");   // before a level's objects are made\n"
       "  probe.Close(\"Level\");  // when its teardown has run\n"
       "Play, then run: waydown ghosts trace.jsonl",
       "core/probes/csharp/"},
  };
}

Result<std::string> probe_source(const ProbeKit& kit, std::string_view file) {
  if (kit.parts.empty()) return read_file(builtin_path(fmt::format("core/probes/{}", file)));
  std::string joined;
  for (const BuiltinFile& part : builtin_files()) {
    if (part.name.starts_with(kit.parts)) joined.append(joined.empty() ? "" : "\n").append(part.bytes);
  }
  return joined;
}

std::string probe_names() {
  std::string names;
  for (const ProbeKit& kit : probe_kits()) names += fmt::format("{}{}", names.empty() ? "" : ", ", kit.name);
  return names;
}

Result<Exit> write_probe(const Arguments& arguments) {
  const std::string& name = arguments.operands.front();
  const std::vector<ProbeKit> kits = probe_kits();
  const auto kit = std::ranges::find(kits, lower_case(name), &ProbeKit::name);
  if (kit == kits.end()) {
    return fail({.kind = "usage", .cause = fmt::format("no probe '{}'; there are {}", name, probe_names())});
  }

  // Nothing is written until every file is known to be free.
  std::vector<std::pair<std::string_view, std::string>> due;
  for (const std::string_view file : kit->files) {
    Result<std::string> source = probe_source(*kit, file);
    if (!source) return fail(source.error());
    std::error_code ignored;
    if (is_regular_file(to_path(file), ignored) && read_file(to_path(file)) == source) continue;
    if (exists(symlink_status(to_path(file), ignored)) && !arguments.has("--force")) {
      return fail({.kind = "exists",
                   .cause = "it is there already and differs; --force replaces it",
                   .file = std::string(file)});
    }
    due.emplace_back(file, std::move(*source));
  }
  for (const auto& [file, source] : due) {
    if (const Result<> saved = save_file(to_path(file), source); !saved) return fail(saved.error());
    fmt::print("Wrote {}.\n", file);
  }
  if (due.empty()) fmt::print("Already up to date: {}.\n", kit->files.front());
  fmt::print("{}\n", kit->usage);
  return Exit::ok;
}

}  // namespace

Command probe_command() {
  return {.name = "probe",
          .summary = "Write the recorder for another engine or language into this folder",
          .operands = {.name = "NAME", .help = "One of " + probe_names()},
          .options = {{"--force", "", "Replace a file of the same name"}},
          .run = write_probe};
}

}  // namespace waydown::cli
