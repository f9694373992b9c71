#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "core/trace/ids.hpp"
#include "core/trace/trace.hpp"

namespace waydown::trace {

/// One cause of trouble, in words.
struct Finding {
  std::string id;  ///< holds no line number, so it outlasts edits to the source
  FindingKind kind = FindingKind::ghost;
  bool confirmed = false;
  bool library = false;
  bool earlier_run = false;  ///< the latest run of the game has not shown it
  std::string site;          ///< "file:line" where it subscribed; may be empty
  std::string place;         ///< the same as the trace has it, perhaps a URL with a column
  std::string through;       ///< the wrapper's or the engine's line that called the bus, if `site` did not
  std::vector<std::string> sites;  ///< where there is no site: those that it may be
  bool moved = false;              ///< its lines may not be those of the source, so none is to be quoted
  std::string owner_class;         ///< may be empty
  std::vector<std::string> topics;
  std::vector<std::string> scopes;       ///< their ids
  std::vector<std::string> scope_names;  ///< the same, for people
  std::size_t subscriptions = 0;
  std::size_t deliveries = 0;  ///< calls to ghosts, or doubled calls

  std::string message;  ///< what happened
  std::string reason;   ///< why it is confirmed, or only a suspect
  std::string harm;     ///< how often it has mattered
  std::string fix;
  std::string warning;       ///< what to know before fixing it
  std::string removal_site;  ///< of the removal that missed a ghost, or that hit a lost listener
  std::string accepted;      ///< the user's reason for letting it be; see accepted.hpp
  std::string accepted_as;   ///< the id that has this reason, which may be an earlier release's

  Index group = none;
  std::vector<Index> members;  ///< in Trace::subs
  Index first_harm = none;     ///< a record

  bool operator==(const Finding&) const = default;
};

/// The findings as if the trace stopped at `at`: confirmed ones first, and the game's before its engine's.
std::vector<Finding> findings(const Trace& trace, Cursor at = none);

/// The same in two steps, for a list that shows a few of many: places in Trace::groups, and then the words.
/// `members`, `topics` and `scopes` come from the first `most_members` subscriptions.
std::vector<Index> groups_at(const Trace& trace, Cursor at);
Finding describe_group(const Trace& trace, Index group, Cursor at, std::size_t most_members = SIZE_MAX);
Verdict verdict_at(const Group& group, Cursor at);

/// Whether a build tool may have moved its lines, so that the source's line of that number may be innocent.
bool may_have_moved(const Trace& trace, const Subscription& sub);

inline constexpr std::string_view moved_lines_note =
    "This is a line of the built script. No source map was applied, so the source's line may be another.";

/// "a, b and more".
std::string first_few(const std::vector<std::string>& names, std::size_t most);

/// A finding as lines for a terminal. `source` is shown under its site, and `code` under its fix.
std::string card_text(const Finding& finding, std::string_view source = {}, std::string_view code = {});

}  // namespace waydown::trace
