#include "core/proof/lock_graph.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <map>
#include <new>
#include <set>
#include <tuple>
#include <utility>

#include "core/level/validate.hpp"
#include "core/proof/decider.hpp"
#include "core/proof/explain/floor_plan.hpp"

namespace waydown::proof {
namespace {

bool is_kept_gift(const Statement& gift) { return !gift.term->args[0].is_nothing(); }

class LockGrapher {
 public:
  explicit LockGrapher(const Model& model)
      : model_(model),
        plan_(model),
        region_of_(plan_.ways_from.size(), none),
        publishers_(model.compiled.topics.size()),
        givers_(model.compiled.items.size()) {
    for (const Instance& instance : model.instances()) {
      for (const Statement& statement : model.facts_of(instance).statements) {
        publishers_[model.topic_of(instance, statement)].push_back({&instance, statement.hook.has_value()});
        if (statement.term->op == Op::give)
          givers_[model.compiled.operand(instance, statement.term->value)].push_back({&instance, &statement});
      }
    }
  }

  LockGraph run(const Options& options, Budget& budget) {
    find_regions();
    for (std::uint32_t part = 0; part < region_of_.size(); ++part) {
      if (region_of_[part] != none && !is_only_a_goal(region_of_[part])) find_passages(part);
    }
    add_goals_without_a_place();
    measure_depths();
    join_two_way_passages();
    for (std::size_t index = 0; index < graph_.passages.size(); ++index) find_openers(index);
    for (std::size_t index = 0; index < graph_.openers.size(); ++index) {
      const Needs needs = needs_of({opener_objects_[index]});
      graph_.openers[index].items = needs.items;
      std::ranges::remove_copy(needs.openers, std::back_inserter(graph_.openers[index].opened_by), index);
    }
    decide(options, budget);
    return std::move(graph_);
  }

 private:
  static constexpr std::size_t none = SIZE_MAX;
  struct Needs {
    std::vector<std::string> items;
    std::vector<std::size_t> openers;
  };

  /// Where the player is to touch it: on it, or beside it if it is a gate or in a wall.
  Spot spot_to_touch(const Instance& instance) const {
    const Rect area = instance.home;
    for (const Tile step : {Tile{0, 0}, {0, 1}, {0, -1}, {1, 0}, {-1, 0}}) {
      for (const Tile tile : {area.centre(), area.corner(), Tile{area.x + area.w - 1, area.y + area.h - 1}}) {
        const Spot spot = model_.board.spot_at(tile + step);
        if (spot != no_spot && !plan_.is_gated[spot]) return spot;
      }
    }
    const Spot own = model_.board.spot_at(area.corner());
    return own != no_spot ? own : model_.board.start();
  }

  LockGraph::Region& region_at(Spot spot) {
    std::size_t& region = region_of_[plan_.part_of[spot]];
    if (region == none) {
      region = graph_.regions.size();
      graph_.regions.emplace_back();
    }
    return graph_.regions[region];
  }

  /// A part is a region if it holds anything that counts. The others are only stretches of passages.
  void find_regions() {
    region_at(model_.board.start()).start = true;
    for (const Room& room : model_.compiled.level.rooms) {
      std::map<std::uint32_t, std::pair<int, Spot>> shares;
      for (int y = room.area.y; y < room.area.y + room.area.h; ++y) {
        for (int x = room.area.x; x < room.area.x + room.area.w; ++x) {
          const Spot spot = model_.board.spot_at({x, y});
          if (spot != no_spot) ++shares.try_emplace(plan_.part_of[spot], 0, spot).first->second.first;
        }
      }
      if (!shares.empty())
        region_at(
            std::ranges::max_element(shares, {}, [](const auto& s) { return s.second.first; })->second.second)
            .rooms.push_back(room.id);
    }
    for (const Instance& instance : model_.instances()) {
      const Effects& effects = instance.variant->effects;
      const Spot spot = model_.board.spot_at(instance.home.corner());
      if (!instance.placed()) continue;
      if (effects.uses(Op::win) && spot != no_spot) region_at(spot).goal = true;
      const bool publishes = instance.publishes != play::no_topic || effects.topics != 0;
      if (effects.items_given != 0 || effects.uses(Op::give_treasure) || publishes)
        region_at(spot_to_touch(instance));
    }
    place_regions();
  }

  void place_regions() {
    std::vector<std::vector<Tile>> tiles(graph_.regions.size());
    spots_.resize(tiles.size());
    for (Spot spot = 0; spot < model_.board.size(); ++spot) {
      const std::size_t region = region_of_[plan_.part_of[spot]];
      if (region == none) continue;
      tiles[region].push_back(model_.board.tile_of(spot));
      spots_[region].push_back(spot);
    }
    for (std::size_t region = 0; region < tiles.size(); ++region) {
      const auto count = std::ssize(tiles[region]);
      std::int64_t x = 0;
      std::int64_t y = 0;
      for (const Tile tile : tiles[region]) x += tile.x, y += tile.y;
      graph_.regions[region].tiles = tiles[region].size();
      graph_.regions[region].at = std::ranges::min(
          tiles[region], {}, [&](Tile t) { return std::abs(t.x - x / count) + std::abs(t.y - y / count); });
    }
  }

  /// No play goes on from there.
  bool is_only_a_goal(std::size_t index) const {
    const LockGraph::Region& region = graph_.regions[index];
    return region.goal && !region.start && region.tiles == 1;
  }

  void find_passages(std::uint32_t part) {
    std::set<std::pair<std::size_t, Indexes>> found;
    for (const FloorPlan::Way& first : plan_.ways_from[part]) {
      std::set<std::uint32_t> seen = {part, first.to};
      std::vector<FloorPlan::Way> paths = {first};
      for (std::size_t next = 0; next < paths.size(); ++next) {
        const FloorPlan::Way path = paths[next];
        if (region_of_[path.to] != none) {
          found.emplace(region_of_[path.to], path.gates.empty() ? path.senders : path.gates);
          continue;
        }
        for (const FloorPlan::Way& way : plan_.ways_from[path.to]) {
          if (!seen.insert(way.to).second) continue;
          FloorPlan::Way& longer = paths.emplace_back(path);
          longer.to = way.to;
          longer.gates.insert(longer.gates.end(), way.gates.begin(), way.gates.end());
          longer.senders.insert(longer.senders.end(), way.senders.begin(), way.senders.end());
        }
      }
    }
    for (const auto& [to, objects] : found) {
      const auto is_a_detour_of = [&, to = to, &objects = objects](const auto& other) {
        return other.first == to && other.second.size() < objects.size() &&
               std::ranges::all_of(other.second,
                                   [&](std::uint32_t gate) { return std::ranges::count(objects, gate) > 0; });
      };
      if (std::ranges::none_of(found, is_a_detour_of)) add_passage(region_of_[part], to, objects);
    }
  }

  void add_passage(std::size_t from, std::size_t to, const Indexes& objects) {
    graph_.passages.push_back({from, to});
    passage_objects_.push_back(objects);
  }

  void add_goals_without_a_place() {
    for (const Instance& instance : model_.instances()) {
      if (instance.placed() || !instance.variant->effects.uses(Op::win)) continue;
      const Needs needs = needs_of({instance.index});
      const std::size_t from = needs.openers.empty() ? 0 : graph_.openers[needs.openers.back()].region;
      add_passage(from, graph_.regions.size(), {instance.index});
      graph_.regions.push_back({.at = graph_.regions[from].at, .goal = true});
    }
  }

  void measure_depths() {
    std::vector<std::vector<std::size_t>> next(graph_.regions.size());
    for (const LockGraph::Passage& passage : graph_.passages) next[passage.from].push_back(passage.to);
    std::vector<bool> seen(next.size());
    seen[0] = true;
    std::vector<std::size_t> found = {0};
    for (std::size_t i = 0; i < found.size(); ++i) {
      for (const std::size_t to : next[found[i]]) {
        if (seen[to]) continue;
        seen[to] = true;
        graph_.regions[to].depth = graph_.regions[found[i]].depth + 1;
        found.push_back(to);
      }
    }
    for (std::size_t region = 0; region < seen.size(); ++region) {
      if (!seen[region]) graph_.regions[region].depth = graph_.regions[found.back()].depth + 1;
    }
  }

  void join_two_way_passages() {
    std::vector<LockGraph::Passage> joined;
    std::vector<Indexes> objects;
    std::map<std::tuple<std::size_t, std::size_t, Indexes>, std::size_t> known;
    for (std::size_t index = 0; index < graph_.passages.size(); ++index) {
      const LockGraph::Passage& passage = graph_.passages[index];
      Indexes sorted = passage_objects_[index];
      std::ranges::sort(sorted);
      const auto back = known.find({passage.to, passage.from, sorted});
      if (back == known.end()) {
        known[{passage.from, passage.to, sorted}] = joined.size();
        joined.push_back(passage);
        objects.push_back(passage_objects_[index]);
        continue;
      }
      if (graph_.regions[passage.from].depth < graph_.regions[passage.to].depth) {
        joined[back->second] = passage;
        objects[back->second] = passage_objects_[index];
      }
      joined[back->second].two_way = true;
    }
    graph_.passages = std::move(joined);
    passage_objects_ = std::move(objects);
  }

  std::size_t opener_for(const Instance& instance) {
    const auto [entry, is_new] = opener_of_.try_emplace(instance.index, graph_.openers.size());
    if (is_new) {
      const std::size_t region = instance.placed() ? region_of_[plan_.part_of[spot_to_touch(instance)]] : 0;
      graph_.openers.push_back({.object = instance.object->id, .region = region == none ? 0 : region});
      opener_objects_.push_back(instance.index);
    }
    return entry->second;
  }

  /// Follows wires back, through counters and relays, to what the player sets off.
  Needs needs_of(Indexes objects) {
    Needs needs;
    for (const std::uint32_t object : objects) {
      const Instance& instance = model_.instances()[object];
      for (std::uint64_t fields = instance.variant->effects.items_read; fields != 0; fields &= fields - 1) {
        const ItemId item = model_.compiled.operand(instance, std::countr_zero(fields));
        needs.items.emplace_back(model_.compiled.items[item]);
        for (const auto& [giver, statement] : givers_[item]) {
          const std::size_t opener = opener_for(*giver);
          graph_.openers[opener].item = needs.items.back();
          graph_.openers[opener].kept = is_kept_gift(*statement);
        }
      }
    }
    std::set<std::uint32_t> seen(objects.begin(), objects.end());
    for (std::size_t next = 0; next < objects.size(); ++next) {
      for (const Wire& wire : model_.compiled.wires_of(model_.instances()[objects[next]])) {
        if (wire.action < 0) continue;
        for (const auto& [publisher, by_player] : publishers_[wire.topic]) {
          if (by_player && publisher->placed()) needs.openers.push_back(opener_for(*publisher));
          if (!by_player && seen.insert(publisher->index).second) objects.push_back(publisher->index);
        }
      }
    }
    sort_unique(needs.items);
    sort_unique(needs.openers);
    return needs;
  }

  void find_openers(std::size_t index) {
    LockGraph::Passage& passage = graph_.passages[index];
    for (const std::uint32_t object : passage_objects_[index]) {
      const Instance& instance = model_.instances()[object];
      passage.objects.push_back(instance.object->id);
      for (std::uint64_t fields = instance.variant->effects.items_spent; fields != 0; fields &= fields - 1) {
        const ItemId item = model_.compiled.operand(instance, std::countr_zero(fields));
        const auto gives_for_good = [](const auto& giver) { return is_kept_gift(*giver.second); };
        if (std::ranges::none_of(givers_[item], gives_for_good))
          passage.spent.emplace_back(model_.compiled.items[item]);
      }
    }
    Needs needs = needs_of(passage_objects_[index]);
    passage.items = std::move(needs.items);
    passage.opened_by = std::move(needs.openers);
  }

  Questions questions() const {
    const auto win_without = [](Marks avoid) {
      sort_unique(avoid);
      return Question{.goal = {win_mark}, .avoid = std::move(avoid), .wants_moves = false};
    };
    Questions questions = {win_without({}),
                           {.goal = {loop_mark}, .was_asked = false, .answer = Question::Answer::no},
                           {.kind = Question::Kind::stuck, .goal = {win_mark}, .wants_moves = false}};
    for (const std::uint32_t object : opener_objects_)
      questions.push_back(win_without({mark_of(Deed::done, object)}));
    // To keep out of a region is to keep off the last thing in each passage to it.
    std::vector<Marks> doorsteps(graph_.regions.size());
    for (std::size_t index = 0; index < graph_.passages.size(); ++index) {
      const LockGraph::Passage& passage = graph_.passages[index];
      if (passage_objects_[index].empty()) continue;
      doorsteps[passage.to].push_back(mark_of(Deed::touched, passage_objects_[index].back()));
      if (passage.two_way)
        doorsteps[passage.from].push_back(mark_of(Deed::touched, passage_objects_[index].front()));
    }
    for (Marks& marks : doorsteps) questions.push_back(win_without(std::move(marks)));
    return questions;
  }

  void decide(const Options& options, Budget& budget) {
    graph_.without_monsters = std::ranges::any_of(model_.instances(), [](const Instance& instance) {
      return wanders(instance) && (instance.on(Hook::refuses) || instance.on(Hook::obstacle));
    });
    Decider decider(model_, Wanderers::calm, questions(), options, budget);
    decider.decide();
    const Questions& answers = decider.questions();
    graph_.decided = decider.reached() && std::ranges::none_of(answers, [&](const Question& q) {
                       return decider.is_undecided(q);
                     });
    if (!graph_.decided) {
      graph_.unknown =
          "The proof stopped short, so what is optional and where there is no return are not known.";
      return;
    }
    auto answer = answers.begin() + Decider::softlock + 1;
    for (LockGraph::Opener& opener : graph_.openers) opener.optional = answer++->is_yes();
    for (std::size_t index = 0; index < graph_.regions.size(); ++index) {
      LockGraph::Region& region = graph_.regions[index];
      const auto is_reached = [&](Spot spot) { return decider.reached()->has(spot); };
      region.reached = index < spots_.size() ? std::ranges::any_of(spots_[index], is_reached)
                                             : answers[Decider::win].is_yes();
      region.optional = answer++->is_yes() && !region.start && region.tiles > 0;
    }
    if (answers[Decider::win].is_yes()) mark_no_return(decider.no_return());
  }

  void mark_no_return(const Indexes& moves) {
    std::multimap<std::uint32_t, std::size_t>
        sides;  // by object: the region, if any, that a fatal step came from
    for (const std::uint32_t move : moves) {
      const Spot to =
          Edge::move(move) == wait_move ? no_spot : model_.board.next(Edge::from(move), Edge::move(move));
      if (to == no_spot) continue;
      for (const std::uint32_t object : model_.board.fixed_at(to))
        sides.emplace(object, region_of_[plan_.part_of[Edge::from(move)]]);
    }
    for (std::size_t index = 0; index < graph_.passages.size(); ++index) {
      LockGraph::Passage& passage = graph_.passages[index];
      bool backward = false;
      for (const std::uint32_t object : passage_objects_[index]) {
        for (auto [side, end] = sides.equal_range(object); side != end; ++side) {
          passage.no_return = passage.no_return || side->second == passage.from || side->second == none;
          backward = backward || (passage.two_way && side->second == passage.to);
        }
      }
      if (backward && !std::exchange(passage.no_return, true)) std::swap(passage.from, passage.to);
    }
  }

  const Model& model_;
  FloorPlan plan_;
  LockGraph graph_;
  std::vector<std::size_t> region_of_;  ///< by part
  std::vector<Indexes> spots_;          ///< by region
  std::vector<Indexes> passage_objects_;
  Indexes opener_objects_;
  std::map<std::uint32_t, std::size_t> opener_of_;
  /// By topic, each with whether it publishes at a touch or the like, and not at a wire's call.
  std::vector<std::vector<std::pair<const Instance*, bool>>> publishers_;
  std::vector<std::vector<std::pair<const Instance*, const Statement*>>> givers_;  ///< by item
};

}  // namespace

LockGraph lock_graph(const Level& level, const Options& options) {
  try {
    if (!validation_errors(level).empty()) return {.unknown = "The level has errors."};
    Budget budget(options);
    const Model model(level, budget);
    return LockGrapher(model).run(options, budget);
  } catch (const std::bad_alloc&) {
    return {.unknown = "The search ran out of memory."};
  }
}

}  // namespace waydown::proof
