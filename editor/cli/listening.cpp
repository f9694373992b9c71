#include "editor/cli/listening.hpp"

#include <fmt/format.h>

namespace waydown::cli {

Option listen_option() {
  return {"--listen", "PORT", "Take the trace by POST /trace on 127.0.0.1; 0 picks a free port"};
}

Option allow_option() {
  return {"--allow", "LIST",
          "With --listen: origins and host names to accept besides local ones, with commas"};
}

Result<std::unique_ptr<ui::TraceListener>> listen_if_asked(const Arguments& arguments,
                                                           std::function<void()> wake) {
  const auto port = arguments.value("--listen");
  if (!port && arguments.has("--allow")) return fail({.kind = "usage", .cause = "--allow needs --listen"});
  if (!port) return nullptr;
  if (!arguments.operands.empty())
    return fail({.kind = "usage", .cause = "give a trace or --listen, not both"});
  auto listener = ui::listen_for_traces(*port, arguments.value("--allow").value_or(""), std::move(wake));
  if (listener) fmt::print(stderr, "Listening on {}\n", (*listener)->name());
  return listener;
}

}  // namespace waydown::cli
