#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <iostream>

#include "core/base/system.hpp"
#include "core/base/text.hpp"
#include "core/trace/reader.hpp"
#include "editor/cli/ghosts_report.hpp"
#include "editor/cli/listening.hpp"

namespace waydown::cli {
namespace {

/// A line on a terminal that says how far a long read has come.
class ReadingProgress {
 public:
  ReadingProgress() = default;
  ReadingProgress(const ReadingProgress&) = delete;
  ReadingProgress& operator=(const ReadingProgress&) = delete;
  ~ReadingProgress() {
    if (shown_ > 0) fmt::print(stderr, "\r{:60}\r", "");
  }

  void update(std::size_t records) {
    if (!on_terminal_ || records < shown_ + 1'000'000) return;
    shown_ = records;
    fmt::print(stderr, "\rRead {}; Ctrl+C cancels", count_of(records, "record"));
  }

 private:
  bool on_terminal_ = system::stderr_is_terminal();
  std::size_t shown_ = 0;
};

Result<> feed_from_file(trace::Reader& reader, const std::string& name) {
  const auto unreadable = [&] {
    return fail(
        {.kind = "io", .cause = "cannot read it: " + std::generic_category().message(errno), .file = name});
  };
  std::ifstream file;
  if (name != "-") file.open(to_path(name), std::ios::binary);
  std::istream& stream = name == "-" ? std::cin : file;
  if (!stream) return unreadable();
  std::string block(std::size_t{128} << 10, '\0');
  ReadingProgress progress;
  while (stream && !reader.refusal()) {
    stream.read(block.data(), std::ssize(block));
    reader.feed(std::string_view(block).substr(0, static_cast<std::size_t>(stream.gcount())));
    progress.update(reader.trace().size());
  }
  if (stream.bad()) return unreadable();
  return {};
}

Result<Exit> run_ghosts(const Arguments& arguments) {
  const bool listens = arguments.has("--listen") || arguments.has("--allow") || arguments.has("--trace");
  if (!listens && arguments.operands.empty()) {
    return fail({.kind = "usage", .cause = "give a trace, - for standard input, or --listen PORT"});
  }
  const std::string name = listens ? "" : arguments.operands.front();
  const Path folder = to_path(name).parent_path();
  const auto accepted = load_accepted(arguments, folder);
  if (!accepted) return fail(accepted.error());

  trace::Reader reader(listens       ? "POST /trace"
                       : name == "-" ? "standard input"
                                     : name,
                       trace::Detail::findings);
  const Result<> fed = listens ? feed_from_listener(reader, arguments) : feed_from_file(reader, name);
  if (!fed) return fail(fed.error());
  reader.finish();
  if (reader.refusal()) return fail(*reader.refusal());
  return report_findings(reader.trace(), *accepted, arguments, folder, name);
}

}  // namespace

Command ghosts_command() {
  std::vector<Option> options = ghosts_options();
  options.insert(options.end(), {listen_option(), allow_option(), trace_option()});
  return {.name = "ghosts",
          .summary = "Find leaked, doubled and lost listeners in a trace",
          .operands = {.name = "TRACE", .help = "A .jsonl trace, or - for standard input", .required = false},
          .options = options,
          .run = run_ghosts};
}

}  // namespace waydown::cli
