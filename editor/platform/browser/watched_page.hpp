#pragma once

#include <functional>
#include <memory>
#include <string>

#include "editor/platform/browser/page_session.hpp"

namespace waydown::ui {

struct WatchOptions {
  std::string url;
  std::string browser;  ///< empty for the one that is installed
  bool headless = false;
};

/// A game in a browser of its own, with the probe in it. Dropping it ends the browser and deletes its
/// profile.
class WatchedPage {
 public:
  virtual ~WatchedPage() = default;

  /// The lines and notices since the last call, and the state now. It never waits.
  virtual PageNews take_news() = 0;
  /// Asks the probe to end its trace. The news says when it has.
  virtual void end_trace() = 0;
  /// Tells the probe that another level is being played.
  virtual void mark_level() = 0;
};

/// `wake` is called from another thread when there is news.
Result<std::unique_ptr<WatchedPage>> watch_page(const WatchOptions& options, std::function<void()> wake);

}  // namespace waydown::ui
