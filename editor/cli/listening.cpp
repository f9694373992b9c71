#include "editor/cli/listening.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <condition_variable>
#include <fstream>
#include <mutex>

#include "core/base/system.hpp"
#include "core/level/json_source.hpp"
#include "core/trace/reader.hpp"

namespace waydown::cli {
namespace {

/// Writes what a listener takes to a file as it comes, so that the file is whole however the program ends.
class RecordingListener final : public ui::TraceListener {
 public:
  RecordingListener(std::unique_ptr<ui::TraceListener> listener, const std::string& file)
      : listener_(std::move(listener)), name_(file), file_(to_path(file), std::ios::binary) {}

  /// What was acknowledged belongs in the file, even if nobody has asked for it.
  ~RecordingListener() override {
    listener_->finish();
    while (record().value_or(editor::TraceChunk()).more) {
    }
  }

  Result<> written() const {
    if (file_) return {};
    return fail({.kind = "io",
                 .cause = "cannot write the trace: " + std::generic_category().message(errno),
                 .file = name_});
  }

  Result<editor::TraceChunk> poll() override { return record(); }
  std::string name() const override { return listener_->name(); }
  std::string take_notice() override { return listener_->take_notice(); }
  void finish() override { listener_->finish(); }

 private:
  Result<editor::TraceChunk> record() {
    Result<editor::TraceChunk> chunk = listener_->poll();
    if (chunk) file_ << chunk->text << std::flush;
    return written().and_then([&] { return std::move(chunk); });
  }

  std::unique_ptr<ui::TraceListener> listener_;
  std::string name_;
  std::ofstream file_;
};

Result<> check_not_a_document(const std::string& file) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(to_path(file), ignored)) return {};
  const auto old = JsonSource::load(to_path(file));
  if (!old || !old->format().starts_with("waydown-")) return {};
  return fail({.kind = "usage",
               .cause = fmt::format("the trace would replace this {} file", old->format()),
               .file = file});
}

}  // namespace

Option listen_option() {
  return {"--listen", "PORT", "Take the trace by POST /trace on 127.0.0.1; 0 picks a free port"};
}

Option allow_option() {
  return {"--allow", "LIST",
          "With --listen: origins and host names to accept besides local ones, with commas"};
}

Option trace_option() { return {"--trace", "OUT", "With --listen: also write what arrives to this file"}; }

Result<std::unique_ptr<ui::TraceListener>> record_if_asked(std::unique_ptr<ui::TraceListener> listener,
                                                           const Arguments& arguments) {
  const auto file = arguments.value("--trace");
  if (!file) return listener;
  if (const Result<> free = check_not_a_document(*file); !free) return fail(free.error());
  auto recording = std::make_unique<RecordingListener>(std::move(listener), *file);
  if (const Result<> opened = recording->written(); !opened) return fail(opened.error());
  return recording;
}

Result<std::unique_ptr<ui::TraceListener>> listen_if_asked(const Arguments& arguments,
                                                           std::function<void()> wake) {
  const auto port = arguments.value("--listen");
  for (const char* option : {"--allow", "--trace"}) {
    if (!port && arguments.has(option))
      return fail({.kind = "usage", .cause = fmt::format("{} needs --listen", option)});
  }
  if (!port) return nullptr;
  if (!arguments.operands.empty())
    return fail({.kind = "usage", .cause = "give a trace or --listen, not both"});
  auto listener = ui::listen_for_traces(*port, arguments.value("--allow").value_or(""), std::move(wake));
  if (!listener) return listener;
  listener = record_if_asked(std::move(*listener), arguments);
  if (!listener) return listener;
  fmt::print(stderr, "Listening on {}\n", (*listener)->name());
  return listener;
}

Result<> feed_from_listener(trace::Reader& reader, const Arguments& arguments) {
  std::mutex mutex;
  std::condition_variable arrived;
  system::catch_stop_requests();
  system::catch_interrupt();  // also in a script's background job, which starts with it ignored
  const auto listener = listen_if_asked(arguments, [&] { arrived.notify_one(); });
  if (!listener) return fail(listener.error());
  const auto ended = [](const trace::Run& run) { return run.judged != trace::none; };
  while (!reader.refusal() && std::ranges::none_of(reader.trace().runs, ended)) {
    const bool last_look = system::interrupted();
    if (last_look) (*listener)->finish();
    const Result<editor::TraceChunk> chunk = (*listener)->poll();
    if (!chunk) return fail(chunk.error());
    reader.feed(chunk->text);
    if (const std::string notice = (*listener)->take_notice(); !notice.empty())
      print_error({.cause = notice});
    if (chunk->more || !chunk->text.empty()) continue;
    if (last_look) break;
    std::unique_lock lock(mutex);
    arrived.wait_for(lock, std::chrono::milliseconds(100));
  }
  return {};
}

}  // namespace waydown::cli
