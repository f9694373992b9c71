#include "editor/platform/browser/page_session.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "core/base/text.hpp"

namespace waydown::ui {

PageSession::PageSession(std::string url, std::string probe, bool unattended,
                         std::function<void(std::string_view)> send)
    : url_(std::move(url)), probe_(std::move(probe)), unattended_(unattended), send_(std::move(send)) {
  request("Target.setDiscoverTargets", {{"discover", true}});
}

int PageSession::request(std::string_view method, const Json& parameters) {
  Json message{{"id", ++last_request_}, {"method", method}, {"params", parameters}};
  if (!session_.empty()) message["sessionId"] = session_;
  send_(message.dump(-1, ' ', false, Json::error_handler_t::replace) + '\0');
  return last_request_;
}

void PageSession::evaluate(const std::string& call, std::int64_t context) {
  request("Runtime.evaluate",
          {{"expression", "window.waydown[Symbol.for('waydown')]." + call}, {"contextId", context}});
}

void PageSession::call_probe(std::string_view function) {
  if (recording_ != 0) evaluate(fmt::format("{}()", function), recording_);
}

void PageSession::receive(std::string_view bytes) {
  for (std::size_t end = bytes.find('\0'); end != std::string_view::npos; end = bytes.find('\0')) {
    const std::string text = std::exchange(unread_, {}).append(bytes.substr(0, end));
    bytes.remove_prefix(end + 1);
    try {
      const Json message = Json::parse(text);
      if (message.contains("id")) {
        handle_reply(message);
      } else {
        handle_event(message.at("method"), message.at("params"));
      }
    } catch (const Json::exception&) {
      // Such as a console message with half a surrogate pair. What the probe sends never has one.
      continue;
    }
  }
  unread_ += bytes;
}

void PageSession::stop(std::string cause) {
  if (!news.over) news.failure = Error{.kind = "io", .cause = std::move(cause), .file = url_};
  news.over = true;
}

void PageSession::handle_reply(const Json& reply) {
  const int id = reply.at("id");
  if (id != attaching_ && id != injecting_ && id != disarming_ && id != navigating_) return;
  if (reply.contains("error")) return stop("the browser refused: " + reply.at("error").value("message", ""));
  const Json& result = reply.at("result");
  if (id == attaching_) {
    session_ = result.at("sessionId");
    inject_probe();
  } else if (id == injecting_) {
    // A `debugger` statement must not stop the game. This request travels apart from the others, in no order
    // with them, so it is a step of its own.
    disarming_ = request("Debugger.setBreakpointsActive", {{"active", false}});
  } else if (id == disarming_) {
    // Only now: the browser handles a navigation itself, ahead of what its renderer has yet to answer.
    navigating_ = request("Page.navigate", {{"url", url_}});
  } else if (const std::string error = result.value("errorText", ""); !error.empty()) {
    stop(fmt::format("cannot open it ({}); is the game's server running?", error));
  }
}

void PageSession::inject_probe() {
  for (const char* method : {"Page.enable", "Runtime.enable", "Inspector.enable"})
    request(method, Json::object());
  // The debugger tells each script's source map.
  request("Debugger.enable", {{"maxScriptsCacheSize", 0}});
  // With this on, V8 would walk the whole stack for each one that the probe reads.
  request("Runtime.setMaxCallStackSizeToCapture", {{"size", 0}});
  request("Runtime.addBinding", {{"name", "waydownSend"}});
  injecting_ = request("Page.addScriptToEvaluateOnNewDocument",
                       {{"source", probe_ + "//# sourceURL=waydown-watch.js"}});
}

void PageSession::handle_event(const std::string& method, const Json& parameters) {
  constexpr int page_errors_shown = 5;
  if (method == "Runtime.bindingCalled" && parameters.at("name") == "waydownSend") {
    handle_probe(parameters.at("payload").get_ref<const std::string&>(), parameters.at("executionContextId"));
  } else if (method == "Debugger.scriptParsed") {
    map_addresses_[parameters.at("url")] = parameters.value("sourceMapURL", "");
  } else if (method == "Target.targetCreated" && target_.empty() &&
             parameters.at("targetInfo").at("type") == "page") {
    target_ = parameters.at("targetInfo").at("targetId");
    attaching_ = request("Target.attachToTarget", {{"targetId", target_}, {"flatten", true}});
  } else if (method == "Target.targetDestroyed" && parameters.at("targetId") == target_) {
    news.over = true;
  } else if (method == "Inspector.targetCrashed") {
    stop("the page crashed");
  } else if (method == "Page.javascriptDialogOpening" && unattended_) {
    request("Page.handleJavaScriptDialog", {{"accept", true}});
  } else if (method == "Runtime.exceptionThrown" && ++page_errors_ <= page_errors_shown) {
    const Json& details = parameters.at("exceptionDetails");
    const std::string error = details.value("/exception/description"_json_pointer, details.value("text", ""));
    news.notices.push_back("the page threw " + error.substr(0, error.find('\n')));
  }
}

void PageSession::handle_probe(std::string_view message, std::int64_t context) {
  const std::string_view kind = message.substr(0, message.find('\n'));
  const std::string_view text = message.substr(std::min(message.size(), kind.size() + 1));
  if (kind == "begin") {
    recording_ = context;
    news.opened = true;
  }
  if (kind == "notice") news.notices.emplace_back(text);
  if (context != recording_ || news.over) return;
  if (kind == "lines") news.lines += text;
  if (kind == "done") news.over = true;
  if (kind == "status") stop(fmt::format("the server answered with status {}", text));
  if (kind == "map") {
    const auto found = map_addresses_.find(text);
    const std::string address = found == map_addresses_.end() ? "" : found->second;
    evaluate(fmt::format("answer({}, {})", json_string(text), json_string(address)), context);
  }
}

}  // namespace waydown::ui
