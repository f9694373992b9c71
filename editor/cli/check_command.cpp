#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cstdio>
#include <iterator>
#include <utility>

#include "core/base/system.hpp"
#include "core/base/text.hpp"
#include "core/level/campaign.hpp"
#include "core/level/json_source.hpp"
#include "core/level/types/type_file.hpp"
#include "core/level/validate.hpp"
#include "core/teaching/curriculum.hpp"
#include "editor/art/sprites.hpp"
#include "editor/cli/check_report.hpp"
#include "editor/cli/playing.hpp"

namespace waydown::cli {
namespace {

Result<std::size_t> parse_budget(const Arguments& arguments, const char* option, std::size_t otherwise,
                                 std::size_t most) {
  const std::optional<std::string> word = arguments.value(option);
  if (!word) return otherwise;
  std::size_t number = 0;
  const char* end = word->data() + word->size();
  if (std::from_chars(word->data(), end, number).ptr == end && number >= 1) return std::min(number, most);
  return fail(
      {.kind = "usage", .cause = fmt::format("{} takes a whole number above 0, not '{}'", option, *word)});
}

Result<proof::Options> proof_options(const Arguments& arguments) {
  constexpr std::size_t most_megabytes = std::min(std::size_t{1} << 30, SIZE_MAX >> 20);
  const std::size_t half_the_machine = std::max<std::size_t>(256, system::physical_memory() >> 21);
  const auto states =
      parse_budget(arguments, "--max-states", proof::default_max_states, proof::most_max_states);
  if (!states) return fail(states.error());
  const auto megabytes = parse_budget(arguments, "--max-memory", half_the_machine, most_megabytes);
  if (!megabytes) return fail(megabytes.error());
  return proof::Options{
      .max_states = *states, .max_bytes = *megabytes << 20, .quick = arguments.has("--quick")};
}

/// Shows a long search on standard error: one line that a terminal rewrites, or a line now and then in a log.
class ProgressLine {
 public:
  explicit ProgressLine(const std::string& file) : file_(printable(file)) {}
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() {
    if (shown_ && on_terminal_) std::fputs("\r\x1b[K", stderr);
  }

  void show(std::size_t states) {
    using namespace std::chrono_literals;
    const Clock::time_point now = Clock::now();
    if (now - last_ < (on_terminal_ ? 250ms : 5000ms)) return;
    last_ = now;
    shown_ = true;
    if (on_terminal_) {
      fmt::print(stderr, "\r\x1b[K{} states so far; Ctrl+C stops", with_commas(states));
    } else {
      fmt::print(stderr, "{}: {} states so far\n", file_, with_commas(states));
    }
  }

 private:
  using Clock = std::chrono::steady_clock;

  std::string file_;
  bool on_terminal_ = system::stderr_is_terminal();
  bool shown_ = false;
  Clock::time_point last_ = Clock::now();
};

CheckedLevel check_level(const LoadedLevel& loaded, const import::Dungeon* map, proof::Options options) {
  CheckedLevel checked{.file = to_utf8(loaded.path), .findings = validate(loaded.level), .map = map};
  options.has_goal = map == nullptr || map->has_goal;
  if (map == nullptr) {
    std::ranges::move(art::sprite_problems(loaded.level, loaded.path.parent_path()),
                      std::back_inserter(checked.findings));
  }
  ProgressLine progress(checked.file);
  options.go_on = [&progress](std::size_t states) {
    progress.show(states);
    return !system::interrupted();
  };
  checked.proof = proof::prove(loaded.level, options);
  import::drop_warnings_about_parts(loaded.level, checked.proof.findings);
  checked.findings.insert(checked.findings.end(), checked.proof.findings.begin(),
                          checked.proof.findings.end());
  std::ranges::stable_sort(checked.findings, std::greater(), &Problem::severity);
  return checked;
}

Exit status_of(const CheckedLevel& checked, bool strict) {
  const bool assumes = checked.map != nullptr && !checked.map->assumptions.empty();
  if (has_errors(checked.findings) || (strict && (assumes || !checked.findings.empty())))
    return Exit::finding;
  return checked.proof.complete() ? Exit::ok : Exit::out_of_budget;
}

std::string curriculum_report(const LoadedLevels& loaded, const Path& file,
                              const std::vector<proof::Proof>& proofs, bool as_json) {
  const teaching::Course course = teaching::course_of(loaded, file);
  std::vector<const proof::Proof*> in_order;
  for (const proof::Proof& proof : proofs) in_order.push_back(&proof);
  const std::vector<teaching::MechanicRow> rows = curriculum_of(course, in_order);
  return as_json ? curriculum_json(course, rows) : curriculum_text(course, rows);
}

/// None for any other file. A types file has nothing to prove, so only its mistakes are reported.
std::optional<Result<>> check_types_file(const Path& file) {
  const Result<JsonSource> source = JsonSource::load(file);
  if (!source || source->format() != types_format) return std::nullopt;
  TypeSet types;
  return read_types(*source, types);
}

Result<Exit> run_check(const Arguments& arguments) {
  const Result<proof::Options> options = proof_options(arguments);
  if (!options) return fail(options.error());
  const bool as_json = arguments.has("--json");
  const bool strict = arguments.has("--strict");
  std::optional<WitnessWriter> witnesses;
  if (const auto folder = arguments.value("--witnesses")) witnesses.emplace(to_path(*folder));
  system::catch_interrupt();

  Exit status = Exit::ok;
  std::optional<Error> first_error;
  const auto note_failure = [&](const Error& error) {
    if (!as_json) print_error(error);
    if (!first_error) first_error = error;
    status = Exit::bad_input;
  };
  std::vector<std::string> entries;
  std::vector<std::string> curricula;
  for (const std::string& file : arguments.operands) {
    const Result<LevelsOrMap> loaded = load_levels_or_map(to_path(file), arguments);
    if (!loaded) {
      const Result<> types = check_types_file(to_path(file)).value_or(fail(loaded.error()));
      if (!types) note_failure(types.error());
      if (types && !as_json) fmt::print("{}: its types have no mistakes\n", printable(file));
      continue;
    }
    if (loaded->campaign) print_warnings(loaded->campaign->warnings);
    if (strict && loaded->campaign && !loaded->campaign->warnings.empty())
      status = worse_of(status, Exit::finding);
    proof::Options in_campaign = *options;
    for (const LoadedLevel& level : loaded->levels) in_campaign.curriculum.add_lessons_of(level.level);
    std::vector<proof::Proof> proofs;
    for (std::size_t i = 0; i < loaded->levels.size(); ++i) {
      const LoadedLevel& level = loaded->levels[i];
      const CheckedLevel checked = check_level(level, loaded->dungeons[i], in_campaign);
      if (arguments.has("--curriculum")) proofs.push_back(checked.proof);
      in_campaign.curriculum.pass(checked.proof);
      status = worse_of(status, status_of(checked, strict));
      if (as_json) {
        entries.push_back(checked_json(checked));
      } else {
        fmt::print("{}", checked_text(checked));
        std::fflush(stdout);
      }
      if (witnesses) witnesses->write(level, checked.proof).map_error(note_failure);
    }
    if (!proofs.empty()) curricula.push_back(curriculum_report(*loaded, to_path(file), proofs, as_json));
  }
  if (as_json) {
    const std::string more = arguments.has("--curriculum")
                                 ? fmt::format(",\n\"curricula\": [\n{}]", fmt::join(curricula, ",\n"))
                                 : "";
    fmt::print("{{{}\"levels\": [\n{}]{}}}\n", error_field(first_error), fmt::join(entries, ",\n"), more);
  } else {
    for (const std::string& table : curricula) fmt::print("\n{}", table);
  }
  return status;
}

}  // namespace

Command check_command() {
  return {.name = "check",
          .summary = "Validate levels and prove that no player can get stuck",
          .operands = {.name = "FILE", .help = "Levels, campaigns, and Tiled or LDtk maps", .many = true},
          .options = with_map_options(
              {{"--quick", "", "Stop at the verdict, with moves that need not be shortest"},
               {"--max-states", "N", "Give up on a level after this many states (20000000)"},
               {"--max-memory", "MB", "Give up before a proof takes more (half of this machine's)"},
               {"--witnesses", "DIR", "Write each win and each finding's moves there as replays"},
               {"--curriculum", "", "Also print where each mechanic is taught, needed and practised"},
               {"--strict", "", "Exit 1 for warnings and assumptions too"},
               json_option()}),
          .run = run_check};
}

}  // namespace waydown::cli
