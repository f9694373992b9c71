#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <new>

#include "core/base/system.hpp"
#include "core/base/text.hpp"
#include "editor/cli/command.hpp"

#ifdef _WIN32
#include "core/base/system/wide_text.hpp"
#endif

namespace waydown::cli {

#define WAYDOWN_COMMAND(make) Command make();
#include "commands.inc"
#undef WAYDOWN_COMMAND

void print_error(const Error& error) { system::tell_user("waydown: " + printable(describe(error))); }

namespace {

std::vector<Command> all_commands() {
#define WAYDOWN_COMMAND(make) make(),
  return {
#include "commands.inc"
  };
#undef WAYDOWN_COMMAND
}

int report(const Error& error, bool as_json) {
  if (as_json) {
    fmt::print("{{\"error\": {{\"kind\": {}, \"message\": {}}}}}\n", json_string(error.kind),
               json_string(describe(error)));
  } else {
    print_error(error);
  }
  return static_cast<int>(status_for(error));
}

void declare(CLI::App& app, const Command& command, Arguments& arguments) {
  const Operands& operands = command.operands;
  CLI::Option* words =
      operands.many
          ? app.add_option(operands.name, arguments.operands, operands.help)
          : app.add_option_function<std::string>(
                operands.name, [&](const std::string& word) { arguments.operands = {word}; }, operands.help);
  words->required(operands.required)->type_name("");
  for (const Option& option : command.options) {
    const std::string key = option.names.substr(option.names.rfind(',') + 1);
    const auto set = [&arguments, key](const std::string& value) { arguments.options[key] = value; };
    if (option.value.empty()) {
      app.add_flag_callback(
          option.names, [set] { set(""); }, option.help);
    } else {
      app.add_option_function<std::string>(option.names, set, option.help)
          ->type_name(option.value)
          ->required(option.required);
    }
  }
}

void list_commands_without_display(const std::vector<Command>& commands) {
  fmt::print(stderr, "These commands work without a display:\n");
  for (const Command& command : commands) {
    if (!command.needs_display) fmt::print(stderr, "  waydown {:<8}{}\n", command.name, command.summary);
  }
}

// "waydown paly x" should not be read as a wish to edit the file "paly".
std::optional<Error> mistyped_command(const std::vector<Command>& commands, const std::string& word) {
  std::vector<std::string_view> names;
  for (const Command& command : commands) names.push_back(command.name);
  std::error_code ignored;
  if (std::ranges::count(names, word) > 0 || std::filesystem::exists(to_path(word), ignored))
    return std::nullopt;
  const std::string meant = nearest_name(word, names);
  if (meant.empty() || word.starts_with('-')) return std::nullopt;
  return Error{.kind = "usage",
               .cause = fmt::format("no command or file '{}'; did you mean '{}'?", word, meant)};
}

int run(int argc, char** argv) {
  system::prepare_process();
  const bool as_json = std::find(argv, argv + argc, std::string_view("--json")) != argv + argc;
  const std::vector<Command> commands = all_commands();
  if (const auto slip = argc > 1 ? mistyped_command(commands, argv[1]) : std::nullopt) {
    return report(*slip, as_json);
  }

  CLI::App app("Waydown: a level editor and event debugger. With no command, it opens the editor.",
               "waydown");
  app.allow_windows_style_options(false);  // "/levels/a.json" is a file on every system.
  app.set_version_flag("--version", "waydown " WAYDOWN_VERSION);
  app.require_subcommand(0, 1);
  app.footer(
      "Exit status: 0 all well, 1 a finding, 2 bad usage or unreadable input, 3 out of search budget.");
  Arguments arguments;
  const Command* chosen = nullptr;
  for (const Command& command : commands) {
    if (command.name.empty()) {
      chosen = &command;
      declare(app, command, arguments);
    } else {
      CLI::App* subcommand = app.add_subcommand(command.name, command.summary);
      subcommand->callback([&chosen, &command] { chosen = &command; });
      declare(*subcommand, command, arguments);
    }
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& done) {
    return app.exit(done);
  } catch (const CLI::ParseError& error) {
    return report({.kind = "usage", .cause = fmt::format("{}; see --help", error.what())}, as_json);
  }

  try {
    const Result<Exit> status = chosen->run(arguments);
    if (status) return static_cast<int>(*status);
    const int code = report(status.error(), as_json);
    if (status.error().kind == "no-display") list_commands_without_display(commands);
    return code;
  } catch (const std::bad_alloc&) {
    return report({.kind = "limit", .cause = "out of memory"}, as_json);
  } catch (const std::system_error& error) {
    return report({.kind = "io", .cause = error.what()}, as_json);
  }
}

}  // namespace
}  // namespace waydown::cli

#ifdef _WIN32
// No Windows shell expands `levels\*.json`; this asks MinGW's start-up code to.
extern "C" {
int _dowildcard = -1;
}

int wmain(int argc, wchar_t** wide_argv) {
  std::vector<std::string> words(argc);
  std::vector<char*> argv(argc + 1);
  for (int i = 0; i < argc; ++i) argv[i] = (words[i] = waydown::system::narrow(wide_argv[i])).data();
  return waydown::cli::run(argc, argv.data());
}
#else
int main(int argc, char** argv) { return waydown::cli::run(argc, argv); }
#endif
