#include "core/proof/search/softlock.hpp"

#include <algorithm>

namespace waydown::proof {
namespace {

TileSet tiles_reached_from(StateId first, const Machine& machine, const Graph& graph) {
  TileSet tiles(machine.board());
  std::vector<bool> seen(graph.explored());
  for (Indexes waiting = {first}; !waiting.empty();) {
    const StateId from = waiting.back();
    waiting.pop_back();
    tiles.add(machine.player_in(graph.states()[from]));
    for (std::size_t move = 0; move < move_count; ++move) {
      const std::uint32_t to = graph.target(from, move);
      if (to >= Graph::to_win || seen[to]) continue;
      seen[to] = true;
      waiting.push_back(to);
    }
  }
  return tiles;
}

std::vector<Step> steps_of_no_return(const Machine& machine, const Graph& graph,
                                     const std::vector<std::uint8_t>& winnable) {
  std::vector<Step> steps;
  std::vector<bool> listed(machine.board().tile_count() * move_count);
  for (StateId from = 0; from < graph.explored(); ++from) {
    for (std::size_t move = 0; move < move_count && winnable[from] != 0; ++move) {
      const std::uint32_t to = graph.target(from, move);
      if (to >= Graph::to_win || winnable[to] != 0) continue;
      const Tile tile = machine.player_in(graph.states()[from]);
      const std::size_t index = machine.board().index_of(tile) * move_count + move;
      if (!listed[index]) steps.push_back({tile, tile + move_steps[move]});
      listed[index] = true;
    }
  }
  return steps;
}

}  // namespace

std::optional<Softlock> find_softlock(const Machine& machine, Graph& graph, Budget& budget) {
  const std::optional<std::vector<std::uint8_t>> winnable = graph.find_winnable(budget);
  if (!winnable) return std::nullopt;
  // States are numbered breadth-first, so the first that cannot win is a nearest one.
  const auto nearest = static_cast<StateId>(std::ranges::find(*winnable, 0) - winnable->begin());
  if (nearest == winnable->size()) return std::nullopt;
  return Softlock{graph.shortest_play_to(nearest), tiles_reached_from(nearest, machine, graph),
                  steps_of_no_return(machine, graph, *winnable)};
}

}  // namespace waydown::proof
