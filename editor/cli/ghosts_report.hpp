#pragma once

#include <string>
#include <vector>

#include "core/base/files.hpp"
#include "editor/cli/command.hpp"
#include "editor/model/debug/accepted.hpp"

// The report of findings, for every command that ends in one.
namespace waydown::cli {

/// The options that the next two read.
std::vector<Option> ghosts_options();

/// `folder` is the trace's. Call it before recording, so that a bad file costs no run of the game.
Result<editor::AcceptedFindings> load_accepted(const Arguments& arguments, const Path& folder);

/// Prints the report and gives the exit status. The game's source is looked for in `folder`, and `name`
/// stands for the trace in warnings.
Result<Exit> report_findings(const trace::Trace& trace, const editor::AcceptedFindings& accepted,
                             const Arguments& arguments, const Path& folder, const std::string& name);

}  // namespace waydown::cli
