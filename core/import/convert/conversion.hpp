#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "core/import/convert/guesser.hpp"
#include "core/import/convert/roles.hpp"
#include "core/import/dungeon.hpp"
#include "core/import/reading.hpp"
#include "core/import/side/side_file.hpp"

// The steps that turn maps into one Level. They stop by throwing an Error.
namespace waydown::import {

/// An import makes levels to go on editing. In place, the team's ids stay, and a monster is fought or dodged.
enum class Purpose { import, in_place };

/// What the conversions of one file share.
struct Job {
  Job(const Source& read, const SideFile& side_file, Purpose purpose);

  const Source& source;
  const SideFile& side;
  bool in_place;
  Guesser guesser{side.mapping, side.types};
  Notes notes;
  Allowance tiles{source.file, limits::max_import_cells, "tiles in all its levels"};
  Allowance work{source.file, limits::max_room_tiles, "steps of painting and searching"};
  std::set<const void*> used;                    ///< the side file's rules and places that have matched
  std::map<std::string, std::size_t> map_names;  ///< in lower case, with each one's place in the source
};

struct Draft;

/// One map of the level.
struct MapPart {
  const SourceLevel& source;
  Rect area;
  std::vector<Guesser::CellCounts> counts;  ///< for each grid
  std::vector<Guesser::Answer> layers;      ///< likewise
  /// Objects that are painted as tiles, each with the type that the user gave its tile, if any.
  std::deque<std::pair<SourceEntity, std::string>> painted;
  std::vector<Draft*> drafts;
  bool has_walls = false;
  bool has_collision_data = false;  ///< something is there just to say what blocks, so the rest is scenery
};

struct Warp {
  Draft* target = nullptr;
  Tile tile;          ///< if there is no target
  bool past = false;  ///< the player comes out beyond the target
  bool guessed = true;
};

/// An object in the making.
struct Draft {
  Subject subject;  ///< with no entity for a part that Waydown makes
  MapPart* map = nullptr;
  Object object;
  Rect covered;
  Tile drawn_at;
  Guesser::Answer meaning;
  bool exported = false;  ///< Waydown wrote it, so nothing about it is guessed
  bool unseen = false;    ///< a part that is no thing in the game
  bool added = false;     ///< by the side file

  /// What the side file's rules say of it; of two, the later.
  std::map<std::string, JsonValue> settings;
  std::set<std::string> understood;  ///< fields that a rule or a warp has read, in lower case
  std::vector<std::pair<const SourceField*, std::string>>
      links;  ///< fields about other objects, with meanings
  std::vector<const SourceField*> unread;
  std::vector<Reaction> ruled;  ///< the entries of its `on` that a rule spells out

  std::optional<bool> locked;  ///< by a flag, which may name no key
  std::optional<bool> open;
  std::vector<std::string> more_locks;
  std::vector<std::string> more_gifts;
  int guessed_wires = 0;  ///< that come in
  bool targeted = false;  ///< by a wire that does more than show it
  bool linked = false;    ///< it is at either end of any link
  bool fires_wires = false;
  std::optional<Warp> warp;

  const SourceEntity& entity() const { return *subject.entity; }
  const Type& type() const { return *object.type; }
  bool is_guessed() const { return subject.entity != nullptr && !exported && !added; }
  std::optional<JsonValue> setting(const std::string& name) const;
};

struct Doubt {
  std::string kind;
  std::string about;
  std::string text;
  std::vector<Answer> answers;  ///< other than that it is right
};

struct Conversion {
  Job& job;
  Dungeon dungeon;
  Level& level = dungeon.level;
  std::deque<MapPart> maps;
  /// A row for each of the level's: '.' is floor, '#' wall, and ' ' wall for want of any floor.
  std::vector<std::string> floor;
  std::deque<Draft> drafts;
  std::deque<SourceEntity> added_entities;
  std::unordered_set<std::string> ids;
  std::unordered_map<std::string, int> id_numbers;
  std::map<std::string, std::string> key_spellings;
  std::unordered_map<std::string, std::size_t> assumption_places;

  /// The tile under a point of a map, which may be outside the level.
  Tile tile_at(const MapPart& map, Point point) const;
  /// The tiles that a box mostly covers; at least one.
  Rect tiles_of(const MapPart& map, Box box) const;
  bool is_floor(Tile tile) const { return level.bounds().contains(tile) && floor[tile.y][tile.x] == '.'; }
  /// Sets the part of `area` that is in the map, and says whether there was any.
  bool paint(MapPart& map, Rect area, char tile);
  /// `stem`, with a number if that is taken.
  std::string new_id(const std::string& stem);
  /// One spelling for "BOSS_KEY", "BossKey" and "boss". Empty for a name such as "key".
  std::string key_named(std::string_view name);
  /// An object that Waydown needs in order to say what `owner` does.
  Draft& add_part(const Draft& owner, const char* type, std::string_view role, std::optional<Rect> place);

  /// Records an assumption, unless the side file accepts it. Those of one kind about one thing are merged.
  void assume(Doubt doubt, const Draft& draft);
  void assume(Doubt doubt, std::optional<Tile> at = {}, const std::string& layer = {});
  /// A selector for just this object, and one for all of its class.
  std::string selector_of(const Draft& draft) const;
  static std::string class_selector(const Draft& draft);
};

/// The maps of each dungeon, as places in the source.
std::vector<std::vector<std::size_t>> group_maps(const Job& job);
Dungeon convert_maps(Job& job, const std::vector<std::size_t>& maps);

// The steps, in their order.

/// Guesses the layers, gives each map its area, and sizes the level.
void place_maps(Conversion& conversion);
/// Fills `floor` from the grids. Tiles that stand for objects go to `painted`.
void convert_grids(Conversion& conversion, MapPart& map);
/// `type` is what the user has said that it is, or empty.
void convert_entity(Conversion& conversion, MapPart& map, const SourceEntity& entity,
                    const std::string& type = {});
void add_side_objects(Conversion& conversion);
/// Turns references into topics, locks and warps.
void wire_drafts(Conversion& conversion);
/// Gives the level one start, and the goal that the user has named.
void choose_ends(Conversion& conversion);
void settle_locks(Conversion& conversion);
/// Moves what the player must step on out of the walls.
void move_out_of_walls(Conversion& conversion);
void build_warps(Conversion& conversion);
/// Parts the objects that may not share a tile.
void settle_crowding(Conversion& conversion);
/// These add the assumptions that only the whole level shows.
void doubt_maps(Conversion& conversion);
void doubt_objects(Conversion& conversion);
std::shared_ptr<const MapArt> art_of(const Conversion& conversion);

// What the steps share.

void paint_wall_shape(Conversion& conversion, const Draft& wall);
/// Gives a field of the map its meaning. Links wait for wire_drafts().
void apply_field(Conversion& conversion, Draft& draft, const SourceField& field);
/// Sets what the side file's rules say, but for links.
void apply_settings(Conversion& conversion, Draft& draft);
/// Sets a field of the object's type. False if these texts are no value for it.
bool set_from_texts(Conversion& conversion, Object& object, const FieldDefinition& field,
                    const std::vector<std::string>& texts);
/// Looks among the object's fields for the name of another map, and for where in that to arrive.
void find_named_warp(Conversion& conversion, Draft& draft);

/// What a place of the side file means: objects, or else a tile.
struct Found {
  std::vector<Draft*> drafts;
  std::optional<Tile> tile;
  MapPart* map = nullptr;  ///< of the tile
};
/// With an `owner`, its fields fill the braces, and its own map is searched first.
Found find_place(Conversion& conversion, const Place& place, const Draft* owner = nullptr);

/// Makes the object publish when it has done its part, and returns the topic.
std::string own_topic(const Conversion& conversion, Draft& draft);
/// The floor tile that is nearest to `from`, in or beside `area`.
std::optional<Tile> floor_near(const Conversion& conversion, Rect area, Tile from);
/// Letters and digits in lower case, with single dashes between; safe as an id or in a file's name.
std::string slug_of(std::string_view name, std::string_view otherwise);

Answer acceptance(const std::string& assumption_id);
Answer mapping_answer(std::string label, NameKind kind, const std::string& name, std::string_view meaning);
Answer rule_answer(std::string label, const std::string& selector, const std::string& key, std::string json);

inline constexpr std::array<Tile, 4> four_steps = {{{0, 1}, {-1, 0}, {1, 0}, {0, -1}}};

template <class Visit>
void for_each_tile_of(Rect area, Visit visit) {
  for (int y = area.y; y < area.y + area.h; ++y) {
    for (int x = area.x; x < area.x + area.w; ++x) visit(Tile{x, y});
  }
}

}  // namespace waydown::import
