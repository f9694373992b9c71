#include "editor/platform/browser/page_session.hpp"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

namespace waydown::ui {
namespace {

TEST(PageSessionTest, OpensThePageOnlyOnceADebuggerStatementCannotStopIt) {
  using nlohmann::json;
  std::map<std::string, int> asked;
  PageSession session("http://127.0.0.1/", "", true, [&](std::string_view bytes) {
    const json request = json::parse(bytes.substr(0, bytes.size() - 1));
    asked[request["method"]] = request["id"];
  });
  const auto answer = [&](const std::string& method) {
    session.receive(json{{"id", asked.at(method)}, {"result", {{"sessionId", "s"}}}}.dump() + '\0');
  };
  session.receive(std::string(R"({"method": "Target.targetCreated",
                                  "params": {"targetInfo": {"type": "page", "targetId": "t"}}})") +
                  '\0');
  answer("Target.attachToTarget");
  answer("Debugger.enable");
  answer("Page.addScriptToEvaluateOnNewDocument");
  EXPECT_FALSE(asked.contains("Page.navigate"));
  answer("Debugger.setBreakpointsActive");
  EXPECT_TRUE(asked.contains("Page.navigate"));
}

}  // namespace
}  // namespace waydown::ui
