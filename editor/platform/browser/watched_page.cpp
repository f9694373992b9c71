#include "editor/platform/browser/watched_page.hpp"

#include <fmt/format.h>

#include <mutex>
#include <random>
#include <thread>
#include <utility>

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "editor/platform/browser/browser_process.hpp"

namespace waydown::ui {
namespace {

/// A new folder that only this user can enter, and that goes with this object.
class BrowserProfile {
 public:
  BrowserProfile() {
    std::random_device random;
    do {
      folder = std::filesystem::temp_directory_path() / fmt::format("waydown-browser-{:08x}", random());
    } while (!create_directory(folder));
    permissions(folder, std::filesystem::perms::owner_all);
  }
  BrowserProfile(const BrowserProfile&) = delete;
  BrowserProfile& operator=(const BrowserProfile&) = delete;
  ~BrowserProfile() {
    std::error_code ignored;
    remove_all(folder, ignored);
  }

  Path log() const { return folder / "output.log"; }

  Path folder;
};

std::vector<std::string> browser_arguments(const std::string& browser, const Path& profile, bool headless) {
  std::vector<std::string> arguments{
      browser, "--remote-debugging-pipe", "--user-data-dir=" + to_utf8(profile), "--no-first-run",
      "--no-default-browser-check", "--password-store=basic", "--use-mock-keychain",
      // Nothing but the game uses the network.
      "--disable-background-networking", "--disable-component-update", "--disable-sync",
      "--disable-extensions", "--disable-default-apps", "--disable-domain-reliability", "--disable-breakpad",
      "--no-pings", "--disable-features=Translate,OptimizationHints,MediaRouter,NetworkTimeServiceQuerying",
      // The game goes on behind the debugger's window.
      "--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows",
      "--disable-renderer-backgrounding"};
  if (headless) {
    // A CI machine has no graphics card, little shared memory, and nobody to click before a sound may play.
    arguments.insert(arguments.end(), {"--headless", "--enable-unsafe-swiftshader", "--disable-dev-shm-usage",
                                       "--mute-audio", "--autoplay-policy=no-user-gesture-required"});
  }
  arguments.emplace_back("about:blank");
  return arguments;
}

class BrowserPage final : public WatchedPage {
 public:
  explicit BrowserPage(std::function<void()> wake) : wake_(std::move(wake)) {}
  BrowserPage(const BrowserPage&) = delete;
  BrowserPage& operator=(const BrowserPage&) = delete;

  ~BrowserPage() override {
    if (!reader_.joinable()) return;
    process_->hang_up();
    reader_.join();
  }

  Result<> start(const WatchOptions& options, const std::string& browser) {
    Result<std::string> probe = read_file(builtin_path("core/probes/waydown-watch.js"));
    if (!probe) return fail(probe.error());
    auto process =
        start_browser(browser_arguments(browser, profile_.folder, options.headless), to_utf8(profile_.log()));
    if (!process) return fail(process.error());
    process_ = std::move(*process);
    session_ = std::make_unique<PageSession>(options.url, std::move(*probe), options.headless,
                                             [this](std::string_view bytes) { process_->write(bytes); });
    reader_ = std::thread([this, browser] { read_until_gone(browser); });
    return {};
  }

  PageNews take_news() override {
    const std::lock_guard lock(mutex_);
    PageNews& news = session_->news;
    return std::exchange(news, {.failure = news.failure, .opened = news.opened, .over = news.over});
  }

  void end_trace() override { call_probe("end"); }
  void mark_level() override { call_probe("markLevel"); }

 private:
  void call_probe(std::string_view function) {
    const std::lock_guard lock(mutex_);
    session_->call_probe(function);
  }

  void read_until_gone(const std::string& browser) {
    PageNews& news = session_->news;
    for (std::string bytes = process_->read(); !bytes.empty(); bytes = process_->read()) {
      std::unique_lock lock(mutex_);
      session_->receive(bytes);
      const bool worth_a_look = !news.lines.empty() || !news.notices.empty() || news.over;
      lock.unlock();
      if (worth_a_look) wake_();
    }
    std::unique_lock lock(mutex_);
    if (!news.opened && !news.failure) {
      news.failure =
          Error{.kind = "io", .cause = "it quit before the page opened" + last_words(), .file = browser};
    }
    news.over = true;
    lock.unlock();
    wake_();
  }

  std::string last_words() const {
    const std::string log = read_file(profile_.log()).value_or("");
    const std::string_view text = trim(log);
    return text.empty() ? "" : fmt::format(", saying: {}", text.substr(text.rfind('\n') + 1));
  }

  std::function<void()> wake_;
  BrowserProfile profile_;  // outlives the process
  std::unique_ptr<BrowserProcess> process_;
  std::mutex mutex_;
  std::unique_ptr<PageSession> session_;
  std::thread reader_;
};

}  // namespace

Result<std::unique_ptr<WatchedPage>> watch_page(const WatchOptions& options, std::function<void()> wake) {
  const std::string browser = options.browser.empty() ? find_browser() : options.browser;
  if (browser.empty()) {
    return fail(
        {.kind = "io", .cause = "found no Chromium, Chrome or Edge; install one, or name it with --browser"});
  }
  auto page = std::make_unique<BrowserPage>(std::move(wake));
  if (const Result<> started = page->start(options, browser); !started) return fail(started.error());
  return page;
}

}  // namespace waydown::ui
