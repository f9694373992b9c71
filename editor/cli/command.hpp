#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.hpp"

// A subcommand is a record, so that only main.cpp pays for the parser's headers.
namespace waydown::cli {

enum class Exit { ok = 0, finding = 1, bad_input = 2, out_of_budget = 3 };

/// A level that loops or is invalid has a finding. Any other failure is bad input.
inline Exit status_for(const Error& error) {
  return error.kind == "event-loop" || error.kind == "invalid-level" ? Exit::finding : Exit::bad_input;
}

struct Option {
  std::string names;  ///< "--moves" or "-o,--output"; Arguments knows it by the last name
  std::string value;  ///< what its value is called in the help; empty for a flag
  std::string help;
  bool required = false;
};

/// The words after the command's name that are no options.
struct Operands {
  std::string name;
  std::string help;
  bool required = true;
  bool many = false;
};

struct Arguments {
  std::vector<std::string> operands;
  std::map<std::string, std::string, std::less<>> options;

  bool has(std::string_view option) const { return options.contains(option); }
  std::optional<std::string> value(std::string_view option) const {
    const auto found = options.find(option);
    return found == options.end() ? std::nullopt : std::optional(found->second);
  }
};

struct Command {
  std::string name;
  std::string summary;
  Operands operands;
  std::vector<Option> options;
  bool needs_display = false;
  /// main() prints an Error, as JSON when --json was given, and exits with its status_for().
  std::function<Result<Exit>(const Arguments&)> run;
};

inline Option json_option() { return {"--json", "", "Print one JSON document and nothing else"}; }

/// Prints "waydown: file:line: cause" on standard error, for a command that goes on to its next file.
void print_error(const Error& error);

}  // namespace waydown::cli
