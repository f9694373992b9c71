#include "core/trace/ids.hpp"

#include <fmt/format.h>

#include "core/trace/site.hpp"

namespace waydown::trace {
namespace {

struct RuleName {
  FindingKind kind;
  std::string_view mark;  ///< tells apart the ids of one line's findings of one kind
};

constexpr std::array<RuleName, rule_count> rule_names{{{FindingKind::ghost, ""},
                                                       {FindingKind::duplicate, ""},
                                                       {FindingKind::lost_listener, ""},
                                                       {FindingKind::lost_listener, "\nneighbour"},
                                                       {FindingKind::lost_listener, "\nnot put back"},
                                                       {FindingKind::lost_listener, "\ncollected"},
                                                       {FindingKind::lost_listener, "\ntoo late"},
                                                       {FindingKind::lost_listener, "\nrefused"},
                                                       {FindingKind::pile_up, ""},
                                                       {FindingKind::pile_up, "\nover levels"}}};

std::string bundle_name(std::string_view file_name) {
  return name_without_hash({.file = "assets/" + std::string(file_name)});
}

}  // namespace

bool may_have_hash(std::string_view file_name) { return bundle_name(file_name) != file_name; }

FindingKind kind_of(Rule rule) { return rule_names[static_cast<std::size_t>(rule)].kind; }

std::string_view name_of(FindingKind kind) {
  constexpr std::array<std::string_view, 4> names{"ghost", "duplicate", "lost-listener", "pile-up"};
  return names[static_cast<std::size_t>(kind)];
}

std::string lasting_id(Rule rule, const IdKey& key) {
  const std::string text = fmt::format("{}\n{}\n{}{}", key.type, key.file, key.rest,
                                       rule_names[static_cast<std::size_t>(rule)].mark);
  std::uint64_t hash = 0xCBF29CE484222325U;  // FNV-1a
  for (const char byte : text) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3U;
  return fmt::format("{}-{:010x}", name_of(kind_of(rule)), (hash ^ hash >> 40) & 0xFFFFFFFFFFU);
}

std::string first_release_id(const Trace& trace, const Group& group, std::string_view bundle) {
  IdKey key = trace.causes[group.cause].first_release_key;
  if (!bundle.empty()) {
    if (bundle_name(key.file) != bundle_name(bundle)) return {};
    key.file = bundle;
  }
  return lasting_id(group.rule, key);
}

}  // namespace waydown::trace
