#pragma once

#include "core/trace/cause_finder.hpp"
#include "core/trace/duplicate_rule.hpp"
#include "core/trace/ghost_rule.hpp"
#include "core/trace/late_rule.hpp"
#include "core/trace/loss_rules.hpp"
#include "core/trace/pile_rules.hpp"

namespace waydown::trace {

/// Tells the rules of findings about records as they arrive. They write their history to Trace::groups.
class Judge {
 public:
  explicit Judge(Trace& trace) : ledger_(trace), causes_(trace) {}

  void begin_run();
  void opened(Index scope) { losses_.opened(scope); }
  void closed(Index scope);
  /// `ms` is its time, or negative.
  void subscribed(Index sub, float ms);
  void overdue(Index sub) { ghosts_.overdue(sub); }
  void ended(Index sub, Remover remover);
  void published(Event& event);
  void delivered(const Delivery& delivery, const Subscription& hearer);

 private:
  Ledger ledger_;
  CauseFinder causes_;
  GhostRule ghosts_{ledger_};
  DuplicateRule duplicates_{ledger_};
  LossRules losses_{ledger_};
  LateRule latecomers_{ledger_};
  PileRules piles_{ledger_};
};

}  // namespace waydown::trace
