#include "core/trace/cause_finder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/trace/ids.hpp"
#include "core/trace/site.hpp"

namespace waydown::trace {

void CauseFinder::place(Index sub) {
  find_site(sub, true);
  while (!misplaced_.empty()) {
    ++trace_.amendments;
    for (const Index earlier : std::exchange(misplaced_, {})) {
      find_site(earlier, false);
      if (earlier != sub) move_cause(earlier);
    }
  }

  Subscription& added = trace_.subs[sub];
  const Key key = key_of(added);
  Index& cause = entry_for(key);
  if (cause != none) {
    added.cause = cause;
    return;
  }
  added.cause = cause = static_cast<Index>(trace_.causes.size());
  Cause& made = trace_.causes.push_back({.type = key.type, .first_sub = sub});
  made.groups.fill(none);

  // Lines move, and a handler may be named by its address or line. So places that are otherwise alike are
  // told apart by the order in which they first ran.
  const Text ran_at = added.call.built == Text::empty ? added.call.site : added.call.built;
  const Site ran = parse_site(trace_.text[ran_at]);
  const std::string type(trace_.text[key.type]);
  const std::string what = fmt::format("{}\n{}", trace_.text[added.topic],
                                       ran_at == Text::empty ? trace_.text[added.handler] : "");
  const auto [released, is_new] = first_release_keys_.try_emplace(
      fmt::format("{}\n{}\n{}\n{}", type, ran.file, ran.line, ran_at == Text::empty ? what : ""));
  if (is_new) released->second = numbered({type, std::string(ran.file_name()), what}, first_release_uses_);
  made.first_release_key = released->second;
  name(added.cause, key, is_new);
}

void CauseFinder::find_site(Index sub, bool is_new) {
  Subscription& placed = trace_.subs[sub];
  if (placed.call.frames == Text::empty || placed.call.undecided) return;
  const Text wrapper = placed.site;
  bool passed = is_new;  // the places before `wrapper` have been looked at already
  int to_skip = placed.call.skip;
  if (placed.library || placed.call.site == Text::empty) to_skip = std::max(to_skip, 1);
  Text place = placed.call.site;
  for (std::string_view frames = trace_.text[placed.call.frames]; !frames.empty(); --to_skip) {
    const std::string_view line = frames.substr(0, frames.find('\n'));
    if (passed && to_skip <= 0 && (placed.library || !is_wrapper(place, trace_.text.add(frames), sub))) break;
    frames.remove_prefix(std::min(frames.size(), line.size() + 1));
    passed = passed || place == wrapper;
    place = trace_.text.add(line);
  }
  placed.site = place;
}

bool CauseFinder::is_wrapper(Text place, Text callers, Index sub) {
  Callee& callee = callees_[place];
  if (callee.wrapper) return true;
  // Without its class: a line that subscribes `scene.update` for each kind of scene chooses that itself.
  std::string_view handler = trace_.text[trace_.subs[sub].handler];
  handler = handler.substr(0, handler.find('#'));
  const Text function = trace_.text.add(handler.substr(handler.rfind('.') + 1));
  const bool first = callee.callers.empty();
  const bool new_caller = callee.callers.insert(callers).second;
  const bool new_topic = callee.subscribed.emplace(trace_.subs[sub].topic, function).second;
  if (first || !new_caller || !new_topic) {
    callee.subs.push_back(sub);
    return false;
  }
  misplaced_.insert(misplaced_.end(), callee.subs.begin(), callee.subs.end());
  callee = {.wrapper = true};
  return true;
}

CauseFinder::Key CauseFinder::key_of(const Subscription& sub) const {
  Key key{.type = sub.owner == none ? Text::empty : trace_.objects[sub.owner].type, .site = sub.site};
  if (sub.library) key.through = sub.call.site;
  if (sub.call.undecided) key.through = sub.call.frames;
  if (sub.site == Text::empty) {
    key.topic = sub.topic;
    key.handler = sub.handler;
  }
  return key;
}

Index& CauseFinder::entry_for(const Key& key) {
  const auto code = [](Text text) { return static_cast<Index>(text); };
  const std::uint32_t hash =
      hash_of({code(key.type), code(key.site), code(key.through), code(key.topic), code(key.handler)});
  Index& place = known_.entry(hash, [&](Index i) { return causes_[i].first == key; });
  if (place == none) {
    place = static_cast<Index>(causes_.size());
    causes_.emplace_back(key, none);
  }
  return causes_[place].second;
}

// What was judged under the wrapper's line goes on under its first caller's.
void CauseFinder::move_cause(Index sub) {
  const Index cause = trace_.subs[sub].cause;
  if (trace_.causes[cause].first_sub != sub) return;
  Key key = key_of(trace_.subs[sub]);
  key.type = trace_.causes[cause].type;
  if (Index& entry = entry_for(key); entry == none) entry = cause;
  name(cause, key, false);
  for (const Index group : trace_.causes[cause].groups) {
    if (group != none)
      trace_.groups[group].id = lasting_id(trace_.groups[group].rule, trace_.causes[cause].key);
  }
}

IdKey CauseFinder::numbered(IdKey key, std::unordered_map<std::string, std::uint32_t>& uses) const {
  key.rest += fmt::format("\n{}", uses[fmt::format("{}\n{}\n{}", key.type, key.file, key.rest)]++);
  return key;
}

void CauseFinder::name(Index cause, const Key& key, bool has_line_to_itself) {
  constexpr int longest_written_line = 300;
  constexpr std::size_t longest_minified_name = 2;
  Cause& named = trace_.causes[cause];
  const Subscription& first = trace_.subs[named.first_sub];
  const Site site = parse_site(trace_.text[key.site]);
  const std::string file = name_without_hash(site);
  const bool bundled =
      first.call.built != Text::empty || file != site.file_name() || site.column > longest_written_line;
  if (has_line_to_itself && !bundled && first.site == first.call.site) {
    named.key = named.first_release_key;
    return;
  }
  // The word "placed" keeps these apart from the ids of version 1, of which one may stand for several.
  const std::string_view type = trace_.text[key.type];
  named.key = numbered({.type = std::string(bundled && type.size() <= longest_minified_name ? "" : type),
                        .file = file,
                        .rest = fmt::format("{}\nplaced", trace_.text[first.topic])},
                       key_uses_);
}

}  // namespace waydown::trace
