#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.hpp"

namespace waydown::ui {

/// What a watched page has sent and done.
struct PageNews {
  std::string lines;                 ///< of the trace
  std::vector<std::string> notices;  ///< for the user; not yet printable()
  std::optional<Error> failure;
  bool opened = false;  ///< the probe runs in the page
  bool over = false;    ///< the trace is whole, or the page has gone
};

/// Waydown's side of the Chrome DevTools Protocol: puts the probe into the browser's first tab, opens the
/// game there, and serves the probe. It does no input or output itself.
class PageSession {
 public:
  /// `send` takes each message for the browser, with its terminator. An unattended page's dialogs are
  /// accepted.
  PageSession(std::string url, std::string probe, bool unattended,
              std::function<void(std::string_view)> send);

  /// Takes bytes from the browser, cut anywhere.
  void receive(std::string_view bytes);
  /// Calls a function of the probe's: "end" or "markLevel".
  void call_probe(std::string_view function);

  PageNews news;

 private:
  using Json = nlohmann::json;

  int request(std::string_view method, const Json& parameters);
  void evaluate(const std::string& call, std::int64_t context);
  void handle_reply(const Json& reply);
  void handle_event(const std::string& method, const Json& parameters);
  void handle_probe(std::string_view message, std::int64_t context);
  void inject_probe();
  void stop(std::string cause);

  std::string url_;
  std::string probe_;
  bool unattended_;
  std::function<void(std::string_view)> send_;
  std::string unread_;
  std::string target_;
  std::string session_;
  int last_request_ = 0;
  int attaching_ = 0;
  int injecting_ = 0;
  int disarming_ = 0;
  int navigating_ = 0;
  int page_errors_ = 0;
  std::int64_t recording_ = 0;                                     ///< the context whose trace is being read
  std::map<std::string, std::string, std::less<>> map_addresses_;  ///< by the script's address
};

}  // namespace waydown::ui
