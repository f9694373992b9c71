#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace waydown::ui {

/// Who may send to the trace listener. Any page in the user's browser can reach 127.0.0.1: its Origin
/// header gives it away, and so does its Host header when it has pointed a name of its own at that address.
class TraceSenders {
 public:
  /// `allowed` lists origins and host names, with commas between.
  explicit TraceSenders(std::string_view allowed);

  bool accepts_host(std::string_view header) const;
  bool accepts_origin(std::string_view header) const;

 private:
  bool lists(std::string_view entry) const;

  std::vector<std::string> allowed_;
};

}  // namespace waydown::ui
