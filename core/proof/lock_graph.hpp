#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/proof/proof.hpp"

namespace waydown::proof {

/// A dungeon's logic: where the player can walk freely, what stands between, and what opens it.
struct LockGraph {
  /// Floor within which the player can always walk to and fro, by stairs too.
  struct Region {
    std::vector<std::string> rooms;  ///< ids of the rooms that lie mostly in it; none for a nook or passage
    Tile at;                         ///< one of its tiles, near its middle
    std::size_t tiles = 0;
    bool start = false;
    bool goal = false;      ///< a win can be made from it
    bool reached = true;    ///< some play gets there
    bool optional = false;  ///< some win never enters it
    int depth = 0;          ///< the fewest passages from the start
  };

  /// What helps to open a way: a key, chest, switch, plate, or a monster of a kill room.
  struct Opener {
    std::string object;
    std::size_t region = 0;              ///< where the player is to set it off
    std::string item;                    ///< the item that it gives, or empty
    bool kept = false;                   ///< that item is never spent
    bool optional = false;               ///< some win goes without it
    std::vector<std::string> items;      ///< that it asks for itself, as a locked chest does
    std::vector<std::size_t> opened_by;  ///< the openers that work it by topics, as when a key appears
  };

  struct Passage {
    std::size_t from = 0;
    std::size_t to = 0;
    bool two_way = false;
    std::vector<std::string> objects;    ///< what stands in it: doors, gaps, a ledge, one-way stairs
    std::vector<std::string> items;      ///< that it asks for. Their sources are the openers with that `item`
    std::vector<std::size_t> opened_by;  ///< the openers that work it by topics
    std::vector<std::string> spent;  ///< an item for each of its objects that takes one, unless that is kept
    bool no_return = false;          ///< going from `from` to `to` can give up the last chance to win
  };

  /// The start's is the first. Empty if the level is invalid or too large; `unknown` then says why.
  std::vector<Region> regions;
  std::vector<Opener> openers;
  std::vector<Passage> passages;
  /// If false, the shape is right, but `reached`, `optional` and `no_return` are only their defaults.
  bool decided = false;
  bool without_monsters = false;  ///< monsters move, and it shows the level in which they do not
  std::string unknown;
};

/// It costs a few quick proofs, and heeds the budget, the deadline and `go_on`.
LockGraph lock_graph(const Level& level, const Options& options = {});

}  // namespace waydown::proof
