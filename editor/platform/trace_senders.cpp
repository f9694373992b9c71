#include "editor/platform/trace_senders.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace waydown::ui {
namespace {

std::string_view without_port(std::string_view host) {
  const std::size_t last = host.find_last_not_of("0123456789");
  return last != std::string_view::npos && host[last] == ':' ? host.substr(0, last) : host;
}

bool is_local_host(std::string_view name) {
  return name == "localhost" || name == "127.0.0.1" || name == "[::1]" || name.ends_with(".localhost");
}

}  // namespace

TraceSenders::TraceSenders(std::string_view allowed) {
  while (!allowed.empty()) {
    const std::size_t length = std::min(allowed.find(','), allowed.size());
    std::string_view entry = trim(allowed.substr(0, length));
    if (entry.ends_with('/')) entry.remove_suffix(1);  // as copied from an address bar
    if (!entry.empty()) allowed_.push_back(lower_case(entry));
    allowed.remove_prefix(std::min(length + 1, allowed.size()));
  }
}

bool TraceSenders::accepts_host(std::string_view header) const {
  const std::string host = lower_case(header);
  return is_local_host(without_port(host)) || lists(host) || lists(without_port(host));
}

bool TraceSenders::accepts_origin(std::string_view header) const {
  const std::string origin = lower_case(header);
  for (const std::string_view scheme : {"http://", "https://"}) {
    if (origin.starts_with(scheme) && accepts_host(origin.substr(scheme.size()))) return true;
  }
  return lists(origin);
}

bool TraceSenders::lists(std::string_view entry) const { return std::ranges::count(allowed_, entry) > 0; }

}  // namespace waydown::ui
