#include <fmt/format.h>
#include <httplib.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cstdint>
#include <future>
#include <mutex>
#include <optional>
#include <utility>

#include "core/base/system.hpp"
#include "editor/platform/trace_batches.hpp"
#include "editor/platform/trace_feed.hpp"
#include "editor/platform/trace_senders.hpp"

namespace waydown::ui {
namespace {

#ifdef _WIN32
constexpr int own_port_option = SO_EXCLUSIVEADDRUSE;  // There SO_REUSEADDR would share the port.
#else
constexpr int own_port_option = SO_REUSEADDR;  // A port that was just closed can be taken again at once.
#endif

template <class Number>
std::optional<Number> number_in_request(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

/// The server's threads, and something to do while no request comes.
class ListenerThreads final : public httplib::TaskQueue {
 public:
  explicit ListenerThreads(std::function<void()> idle) : idle_(std::move(idle)) {}
  /// void in older releases of the library, and bool in newer ones
  using Queued = decltype(std::declval<httplib::TaskQueue&>().enqueue({}));
  Queued enqueue(std::function<void()> job) override { return pool_.enqueue(std::move(job)); }
  void shutdown() override { pool_.shutdown(); }
  void on_idle() override { idle_(); }

 private:
  httplib::ThreadPool pool_{16};  // A slow sender holds one, and a browser makes six connections.
  std::function<void()> idle_;
};

class HttpTraceListener final : public TraceListener {
 public:
  HttpTraceListener(std::string_view allowed, std::function<void()> wake)
      : senders_(allowed), wake_(std::move(wake)) {
    server_.new_task_queue = [this] { return new ListenerThreads([this] { wake_for_gap(); }); };
    server_.set_idle_interval(std::chrono::milliseconds(200));
    // The library's default lets two listeners share a port, and each would get half of the batches.
    server_.set_socket_options([](auto socket) {
      const int yes = 1;
      setsockopt(socket, SOL_SOCKET, own_port_option, reinterpret_cast<const char*>(&yes), sizeof yes);
    });
    // With one request to a connection, the unread body of a refused one is never taken for the next.
    server_.set_keep_alive_max_count(1);
    server_.set_keep_alive_timeout(1);
    server_.set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
      using Handled = httplib::Server::HandlerResponse;
      return admit(request, response) ? Handled::Unhandled : Handled::Handled;
    });
    server_.Options("/trace", answer_preflight);
    server_.Post("/trace", [this](const httplib::Request& request, httplib::Response& response,
                                  const httplib::ContentReader& body) { receive(request, response, body); });
  }

  ~HttpTraceListener() override { stop(); }

  bool start(int port) {
    port_ = port == 0 ? server_.bind_to_any_port(loopback) : port;
    if (port_ < 0 || (port != 0 && !server_.bind_to_port(loopback, port))) return false;
    serving_ = std::async(std::launch::async, [this] { server_.listen_after_bind(); });
    // stop() does nothing to a server that has yet to run.
    while (!server_.is_running() && !served_within(std::chrono::milliseconds(1))) {
    }
    return true;
  }

  void finish() override {
    const bool hung_up = stop();
    const std::lock_guard lock(mutex_);
    batches_.finish(hung_up);
  }

  Result<editor::TraceChunk> poll() override {
    const std::lock_guard lock(mutex_);
    std::string lines = batches_.take(std::chrono::steady_clock::now(), std::size_t{1} << 20);
    return editor::TraceChunk{.text = std::move(lines), .more = batches_.has_ready()};
  }

  std::string take_notice() override {
    const std::lock_guard lock(mutex_);
    return std::exchange(notice_, {});
  }

  std::string name() const override { return fmt::format("http://{}:{}/trace", loopback, port_); }

 private:
  static constexpr const char* loopback = "127.0.0.1";

  bool served_within(std::chrono::milliseconds time) const {
    return serving_.wait_for(time) == std::future_status::ready;
  }

  // The library waits for every request in progress, and a sender can make one last for ever. Returns whether
  // one had to be cut off.
  bool stop() {
    if (!serving_.valid()) return false;
    server_.stop();
    bool hung_up = false;
    for (; !served_within(std::chrono::milliseconds(1500)); hung_up = true)
      system::hang_up_connections(port_);
    serving_ = {};
    return hung_up;
  }

  static void answer_preflight(const httplib::Request& /*request*/, httplib::Response& response) {
    response.status = 204;
    response.set_header("Access-Control-Allow-Methods", "POST");
    response.set_header("Access-Control-Allow-Headers", "Content-Type");
    response.set_header("Access-Control-Allow-Private-Network", "true");
    response.set_header("Access-Control-Max-Age", "600");
  }

  bool admit(const httplib::Request& request, httplib::Response& response) {
    const std::string host = request.get_header_value("Host");
    const std::string origin = request.get_header_value("Origin");
    if (!senders_.accepts_host(host)) {
      return refuse(response, 403,
                    fmt::format("the host '{0}' is not local; to accept it, add --allow {0}", host));
    }
    if (request.has_header("Origin")) {
      if (!senders_.accepts_origin(origin)) {
        return refuse(response, 403,
                      fmt::format("the origin '{0}' is not local; to accept it, add --allow {0}", origin));
      }
      response.set_header("Access-Control-Allow-Origin", origin);
      response.set_header("Vary", "Origin");
    }
    if (request.path != "/trace") return refuse(response, 404, "traces go to /trace");
    if (request.method != "POST" && request.method != "OPTIONS") {
      response.set_header("Allow", "POST, OPTIONS");
      return refuse(response, 405, "traces are sent with POST");
    }
    if (request.is_multipart_form_data()) return refuse(response, 415, "the body must be lines, not a form");
    return true;
  }

  bool receive(const httplib::Request& request, httplib::Response& response,
               const httplib::ContentReader& body) {
    TraceBatch batch{.run = request.get_param_value("run")};
    // The library's own cap misses chunked and compressed bodies.
    bool too_large = false;
    const bool whole = body([&](const char* bytes, std::size_t size) {
      too_large = batch.lines.size() + size > max_batch_bytes;
      if (!too_large) batch.lines.append(bytes, size);
      return !too_large;
    });
    if (too_large)
      return refuse(response, 413, fmt::format("a batch holds at most {} MiB", max_batch_bytes >> 20));
    if (!whole) return refuse(response, 400, "the body was cut short");
    if (request.has_param("batch")) {
      batch.number = number_in_request<std::uint32_t>(request.get_param_value("batch"));
      if (!batch.number || batch.run.empty())
        return refuse(response, 400, "'batch' needs a number and a 'run'");
    }
    switch (enqueue(std::move(batch))) {
      case TraceBatches::Outcome::old_run: return refuse(response, 409, "a newer run of the game has begun");
      case TraceBatches::Outcome::full:
        return refuse(response, 503, "the debugger is still reading earlier batches");
      case TraceBatches::Outcome::taken: break;
    }
    response.status = 204;
    wake_();
    return true;
  }

  TraceBatches::Outcome enqueue(TraceBatch batch) {
    const std::lock_guard lock(mutex_);
    return batches_.add(std::move(batch), std::chrono::steady_clock::now());
  }

  // Only a poll gives up on a missing batch, and no request may come to prompt one.
  void wake_for_gap() {
    std::unique_lock lock(mutex_);
    const bool gap = batches_.has_gap();
    lock.unlock();
    if (gap) wake_();
  }

  // A sender tries again and again, so the user is told each reason once in a row.
  bool refuse(httplib::Response& response, int status, const std::string& why) {
    response.status = status;
    response.set_content(why + "\n", "text/plain");
    std::unique_lock lock(mutex_);
    if (std::exchange(last_refusal_, why) != why) notice_ = fmt::format("Refused a request: {}", why);
    lock.unlock();
    wake_();
    return false;
  }

  TraceSenders senders_;
  std::function<void()> wake_;
  std::mutex mutex_;
  TraceBatches batches_;
  std::string notice_;
  std::string last_refusal_;
  httplib::Server server_;
  int port_ = 0;
  std::future<void> serving_;
};

}  // namespace

Result<std::unique_ptr<TraceListener>> listen_for_traces(std::string_view port, std::string_view allowed,
                                                         std::function<void()> wake) {
  const auto number = number_in_request<std::uint16_t>(port);
  if (!number) {
    return fail(
        {.kind = "usage", .cause = fmt::format("the port '{}' is not a number from 0 to 65535", port)});
  }
  auto listener = std::make_unique<HttpTraceListener>(allowed, std::move(wake));
  if (!listener->start(*number)) {
    return fail(
        {.kind = "io",
         .cause = fmt::format("cannot listen on 127.0.0.1:{}: the port is in use or reserved", port)});
  }
  return listener;
}

}  // namespace waydown::ui
