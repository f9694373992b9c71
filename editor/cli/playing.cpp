#include "editor/cli/playing.hpp"

#include <fmt/core.h>

#include <utility>

#include "core/base/text.hpp"
#include "core/level/campaign.hpp"

namespace waydown::cli {

Result<std::vector<Level>> load_for_play(const Path& file) {
  Result<LoadedLevels> loaded = load_levels(file);
  if (!loaded) return fail(loaded.error());
  if (loaded->campaign) print_warnings(loaded->campaign->warnings);
  std::vector<Level> levels;
  for (LoadedLevel& one : loaded->levels) {
    print_warnings(one.warnings);
    if (std::optional<Error> error = play::why_unplayable(one.level)) {
      error->file = to_utf8(one.path);
      return fail(*error);
    }
    levels.push_back(std::move(one.level));
  }
  return levels;
}

void print_warnings(const std::vector<Error>& warnings) {
  for (Error warning : warnings) {
    warning.cause.insert(0, "warning: ");
    print_error(warning);
  }
}

std::string error_field(const std::optional<Error>& error) {
  if (!error) return "";
  return fmt::format(R"("error": {{"kind": {}, "message": {}}}, )", json_string(error->kind),
                     json_string(describe(*error)));
}

Exit worse_of(Exit a, Exit b) {
  for (const Exit status : {Exit::bad_input, Exit::finding, Exit::out_of_budget}) {
    if (a == status || b == status) return status;
  }
  return Exit::ok;
}

}  // namespace waydown::cli
