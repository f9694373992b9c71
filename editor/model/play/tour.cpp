#include "editor/model/play/tour.hpp"

#include <array>

#include "editor/model/play/stage.hpp"

namespace waydown::editor {
namespace {

constexpr std::string_view three_presses = "RRLRLRRR";
/// Through the cellar and on to the crypt's plate; the second then looks around.
constexpr std::string_view into_the_crypt = "RRRRRRRRRRRRRRRDDRR";
constexpr std::string_view query_in_the_crypt = "RRRRRRRRRRRRRRRDDRRDDQ";
constexpr std::string_view tour_campaign = "levels/tour/tour.campaign.json";

constexpr std::array<TourStop, 6> all_tour_stops = {{
    {.title = "A key that will not stop talking",
     .story =
         "The key subscribes to the plate, so that it appears when the plate is pressed. Nothing ends that "
         "subscription, so it announces itself on every press.",
     .look_for =
         "The crawl has the same line three times, and the key's row for plate.pressed is still live.",
     .file = "levels/tour/chatty-key.level.json",
     .moves = three_presses,
     .tab = DebugTab::subscribers,
     .culprit = "key"},
    {.title = "The cure: subscribe once",
     .story =
         "The same level and the same moves, with \"once\" ticked on the key's link. The subscription ends "
         "at its first delivery.",
     .look_for = "The key speaks once. Nobody hears the later presses, and the event log says why not.",
     .file = "levels/tour/quiet-key.level.json",
     .moves = three_presses,
     .tab = DebugTab::events,
     .topic = "plate.pressed",
     .cured = true},
    {.title = "Old objects haunt the next level",
     .story = "Now the player goes down, and the game cleans up nothing. The cellar's objects are still "
              "subscribed, so they are drawn, they block, and they hear the crypt's plate.",
     .look_for = "The cellar's statue speaks in the crypt. Click a ghost on the map to find its red rows.",
     .file = tour_campaign,
     .teardown = play::Teardown::none,
     .moves = into_the_crypt,
     .tab = DebugTab::subscribers,
     .culprit = "statue"},
    {.title = "A new bus silences the crawl",
     .story =
         "A tempting fix is to throw the bus away between levels. The ghosts go with it, and so do the crawl "
         "and the inventory, which were meant to last the whole game.",
     .look_for = "Nothing said in the crypt reaches the crawl. Findings names the listener that was lost.",
     .file = tour_campaign,
     .teardown = play::Teardown::new_bus,
     .moves = into_the_crypt},
    {.title = "Flushing by type leaves doubles",
     .story =
         "Another fix is to unsubscribe every dungeon object. But the map and the controls belong to the "
         "level too, and they are not dungeon objects, so each level leaves its own behind.",
     .look_for = "Two maps lie on each other, and one press of Query is answered more than once.",
     .file = tour_campaign,
     .teardown = play::Teardown::flush_objects,
     .moves = query_in_the_crypt},
    {.title = "Scopes cure all three",
     .story =
         "Each subscription names the scope that it should end with: the level's, or the game's. Closing the "
         "level's scope ends exactly what the level made, whatever its type.",
     .look_for = "No ghosts, one map, and the crawl still speaks. At the level change, nothing leaked.",
     .file = tour_campaign,
     .moves = into_the_crypt,
     .tab = DebugTab::levels,
     .cured = true},
}};

}  // namespace

std::span<const TourStop> tour_stops() { return all_tour_stops; }

Result<PlayPlan> plan_for_stop(const TourStop& stop) {
  Result<PlayPlan> plan = plan_for_file(builtin_path(stop.file));
  if (!plan) return plan;
  plan->setup.teardown = stop.teardown;
  plan->moves = stop.moves;
  plan->title = stop.title;
  return plan;
}

void point_out(const TourStop& stop, Debugger& debugger) {
  if (!stop.culprit.empty()) show_rows_of_object(debugger, debugger.find_object(stop.culprit));
  const trace::Trace& trace = debugger.trace();
  for (trace::Index event = 0; event < trace.events.size(); ++event) {
    if (trace.text[trace.events[event].topic] == stop.topic) debugger.select_event(event);
  }
  debugger.tab = stop.tab;
}

}  // namespace waydown::editor
