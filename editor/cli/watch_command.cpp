#include <fmt/format.h>

#include <chrono>
#include <thread>

#include "core/base/numbers.hpp"
#include "core/base/system.hpp"
#include "core/base/text.hpp"
#include "core/trace/reader.hpp"
#include "editor/cli/ghosts_report.hpp"
#include "editor/cli/listening.hpp"
#include "editor/panels/debug/debug_screen.hpp"
#include "editor/panels/shell/shell.hpp"
#include "editor/platform/browser/browser_process.hpp"
#include "editor/platform/browser/page_listener.hpp"
#include "editor/platform/frames.hpp"

namespace waydown::cli {
namespace {

/// The page's trace on its way to the report, which is made whether or not a window shows it too.
struct Watch {
  ui::PageListener* page = nullptr;
  std::unique_ptr<ui::TraceListener> source;  ///< owns `page`
  trace::Reader reader;

  Result<editor::TraceChunk> poll() {
    if (system::interrupted()) page->finish();
    Result<editor::TraceChunk> chunk = source->poll();
    if (chunk) reader.feed(chunk->text);
    return chunk;
  }
};

/// Lends a watch to the debugger's screen, which ends before it does.
class WatchInWindow final : public ui::TraceListener {
 public:
  WatchInWindow(Watch& watch, editor::Workspace& workspace, bool timed)
      : watch_(watch), workspace_(workspace), timed_(timed) {}

  Result<editor::TraceChunk> poll() override {
    Result<editor::TraceChunk> chunk = watch_.poll();
    if (chunk ? timed_ && watch_.page->over() : watch_.reader.trace().size() == 0 || timed_) {
      workspace_.quitting = true;
    }
    if (!watch_.page->over()) ui::request_frame_in(0.5);
    return chunk;
  }
  std::string name() const override { return watch_.page->name(); }
  std::string take_notice() override { return watch_.page->take_notice(); }
  void finish() override { watch_.page->finish(); }
  bool can_change_level() const override { return watch_.page->can_change_level(); }
  void change_level() override { watch_.page->change_level(); }

 private:
  Watch& watch_;
  editor::Workspace& workspace_;
  bool timed_;
};

Result<std::string> page_address(const std::string& typed) {
  const std::string lower = lower_case(typed);
  for (const char* scheme : {"http://", "https://", "file://"}) {
    if (lower.starts_with(scheme)) return typed;
  }
  if (lower.starts_with("localhost") || lower.starts_with("127.0.0.1")) return "http://" + typed;
  return fail({.kind = "usage",
               .cause = fmt::format("'{}' is no address; start the game's server and give its address, "
                                    "such as http://localhost:5173/",
                                    typed)});
}

Result<std::optional<double>> seconds_to_watch(const Arguments& arguments) {
  const auto typed = arguments.value("--seconds");
  if (!typed) return std::nullopt;
  if (const auto seconds = parse_number(*typed); seconds && *seconds > 0) return seconds;
  return fail({.kind = "usage", .cause = fmt::format("--seconds needs a number above 0, not '{}'", *typed)});
}

Result<> read_to_the_end(Watch& watch) {
  while (true) {
    const Result<editor::TraceChunk> chunk = watch.poll();
    for (std::string notice; !(notice = watch.page->take_notice()).empty();) print_error({.cause = notice});
    if (!chunk) return fail(chunk.error());
    if (watch.page->over()) return {};
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
}

Result<Exit> run_watch(const Arguments& arguments) {
  const bool headless = arguments.has("--headless");
  const auto url = page_address(arguments.operands.front());
  if (!url) return fail(url.error());
  const auto seconds = seconds_to_watch(arguments);
  if (!seconds) return fail(seconds.error());
  if (!headless && !ui::has_desktop()) {
    return fail({.kind = "usage", .cause = "there is no display for the browser; add --headless"});
  }
  const auto accepted =
      load_accepted(arguments, to_path(arguments.value("--trace").value_or("")).parent_path());
  if (!accepted) return fail(accepted.error());

  system::catch_stop_requests();
  system::catch_interrupt();
  auto page = ui::watch_page(
      {.url = *url, .browser = arguments.value("--browser").value_or(""), .headless = headless},
      ui::request_frame);
  if (!page) return fail(page.error());
  auto listener = std::make_unique<ui::PageListener>(std::move(*page), *url, *seconds);
  Watch watch{.page = listener.get(), .reader = trace::Reader(*url, trace::Detail::findings)};
  auto source = record_if_asked(std::move(listener), arguments);
  if (!source) return fail(source.error());
  watch.source = std::move(*source);

  if (headless && !*seconds && system::stderr_is_terminal())
    fmt::print(stderr, "Watching until the page calls waydown.end(), or Ctrl+C\n");
  if (!headless) {
    const auto make_screen = [&](editor::Workspace& workspace) {
      return ui::make_listening_screen(
          workspace, std::make_unique<WatchInWindow>(watch, workspace, seconds->has_value()));
    };
    const Result<> shown = ui::run_editor({.mode = editor::Mode::debug, .debug_screen = make_screen});
    if (!shown) return fail(shown.error());
    watch.page->finish();
  }
  if (const Result<> read = read_to_the_end(watch); !read) return fail(read.error());
  watch.source.reset();
  watch.reader.finish();
  if (watch.reader.refusal()) return fail(*watch.reader.refusal());
  return report_findings(watch.reader.trace(), *accepted, arguments, {}, *url);
}

}  // namespace

Command watch_command() {
  std::vector<Option> options{
      {"--headless", "", "Show no browser and no debugger; needs no display"},
      {"--seconds", "N", "Stop this long after the page opens"},
      {"--trace", "OUT", "Also write the trace to this file"},
      {"--browser", "PROGRAM", "The Chromium, Chrome or Edge to use (default: the one installed)"}};
  for (Option& option : ghosts_options()) options.push_back(std::move(option));
  return {.name = "watch",
          .summary = "Open a web game in a browser and find its ghosts, with no edit to it",
          .operands = {.name = "URL", .help = "The game's page, such as http://localhost:5173/"},
          .options = std::move(options),
          .run = run_watch};
}

}  // namespace waydown::cli
