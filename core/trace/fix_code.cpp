#include "core/trace/fix_code.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <initializer_list>
#include <vector>

#include "core/base/text.hpp"

namespace waydown::trace {
namespace {

bool is_name_letter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter == '$' ||
         letter == '.';
}

/// Whether writing it a second time gives the same value, unlike a lambda or a `bind`.
bool is_plain_name(std::string_view text) {
  return !text.empty() && text != "function" && std::ranges::all_of(text, is_name_letter);
}

/// The call that subscribed, as far as one line of source shows it.
struct WrittenCall {
  std::string receiver;  ///< with its "." or ":"
  std::string method;
  std::vector<std::string> arguments;
  bool whole = false;  ///< it ends on this line
};

void read_arguments(std::string_view rest, WrittenCall& call) {
  int depth = 0;
  char quote = 0;
  std::size_t start = 0;
  for (std::size_t i = 0; i < rest.size() && !call.whole; ++i) {
    const char letter = rest[i];
    if (quote != 0) {
      if (letter == '\\') ++i;
      if (letter == quote) quote = 0;
    } else if (letter == '"' || letter == '\'' || letter == '`') {
      quote = letter;
    } else if (letter == '(' || letter == '[' || letter == '{') {
      ++depth;
    } else if (depth > 0) {
      if (letter == ')' || letter == ']' || letter == '}') --depth;
    } else if (letter == ',' || letter == ')') {
      call.arguments.emplace_back(trim(rest.substr(start, i - start)));
      start = i + 1;
      call.whole = letter == ')';
    }
  }
}

/// Nothing is found on a line with two such calls, since either may be the one.
WrittenCall find_call(std::string_view source, std::initializer_list<std::string_view> methods) {
  WrittenCall call;
  for (const std::string_view method : methods) {
    const std::string opening = std::string(method) + "(";
    for (std::size_t at = source.find(opening); at != std::string_view::npos;
         at = source.find(opening, at + 1)) {
      if (at > 0 && source[at - 1] != '.' && is_name_letter(source[at - 1])) continue;
      if (!call.method.empty()) return {};
      std::size_t start = at > 0 && source[at - 1] == ':' ? at - 1 : at;
      while (start > 0 && is_name_letter(source[start - 1])) --start;
      // What a call or an index gives cannot be named again.
      if (source[start] != '.' && source[start] != ':') call.receiver = source.substr(start, at - start);
      call.method = method;
      read_arguments(source.substr(at + opening.size()), call);
    }
  }
  return call;
}

/// Writes the statement that removes one subscription, and says where it goes.
class FixWriter {
 public:
  FixWriter(const Trace& trace, const Subscription& sub, std::string_view source)
      : trace_(trace), sub_(sub), source_(source), engine_(trace.text[trace.run_of(sub.began).engine]) {
    // The first Phaser probe says only this much.
    if (engine_.empty() && trace.text[trace.run_of(sub.began).app].starts_with("Phaser")) engine_ = "phaser";
  }

  std::string code() {
    std::string_view api = trace_.text[trace_.buses[sub_.bus].api];
    if (api.empty() && engine_ == "phaser") api = "emitter";
    if (api == "emitter") return in_javascript(emitter());
    if (api == "dom") return in_javascript(dom());
    if (api == "interval") return in_javascript(by_token("timer", "setInterval", "clearInterval(timer)"));
    if (api == "frame") return in_javascript(frame_loop());
    if (api == "rxjs")
      return in_javascript(by_token("subscription", "subscribe", "subscription.unsubscribe()"));
    if (api == "pyglet") return in_python(pyglet());
    if (api == "clock") return in_python(clock());
    if (api == "blinker") return in_python(blinker());
    if (api == "hump") return hump();
    if (api == "csharp") return csharp();
    if (api == "waydown") return own_bus();
    if (api == "entt")
      return held_connection("entt::scoped_connection", "connection_ = sink.connect<&Type::handler>(*this);");
    if (api == "sigc")
      return "// Derive the owner from sigc::trackable, and connect "
             "with:\nsignal.connect(sigc::mem_fun(*this, &Type::handler));";
    if (api == "boost")
      return held_connection("boost::signals2::scoped_connection", "connection_ = signal.connect(handler);");
    return {};
  }

 private:
  std::string receiver(const WrittenCall& call, std::string_view fallback) const {
    if (!call.receiver.empty()) return call.receiver;
    const std::string_view ref = trace_.text[trace_.buses[sub_.bus].ref];
    return ref.empty() ? std::string(fallback) + "." : from_own_scene(ref) + ".";
  }

  /// The Phaser probe names a scene's bus "Cave.events", and its `ref` holds only in that scene.
  std::string from_own_scene(std::string_view ref) const {
    const std::string_view name = trace_.text[trace_.buses[sub_.bus].name];
    const std::string_view path = ref.starts_with("this.") ? ref.substr(4) : "";
    if (engine_ != "phaser" || path.empty() || !name.ends_with(path)) return std::string(ref);
    const std::string_view scene = name.substr(0, name.size() - path.size());
    if (sub_.scope == none || trace_.text[trace_.scopes[sub_.scope].name] == scene) return std::string(ref);
    return fmt::format("this.scene.get({}){}", json_string(scene), path);
  }

  std::string topic(const WrittenCall& call) const {
    return call.arguments.empty() || call.arguments[0].empty() ? json_string(trace_.text[sub_.topic])
                                                               : call.arguments[0];
  }

  /// The handler's name in the source. One that has none must be given one first.
  std::string handler(const WrittenCall& call, std::size_t argument, std::string_view advice) {
    if (argument < call.arguments.size() && is_plain_name(call.arguments[argument]))
      return call.arguments[argument];
    first_step_ = advice;
    return "handler";
  }

  std::string javascript_handler(const WrittenCall& call) {
    return handler(call, 1, "// Keep the function in `const handler`, and subscribe with that.\n");
  }

  std::string emitter() {
    const WrittenCall call = find_call(source_, {"on", "once", "addListener"});
    const std::string function = javascript_handler(call);
    const std::string context =
        call.arguments.size() > 2 && is_plain_name(call.arguments[2]) ? ", " + call.arguments[2] : "";
    return fmt::format("{}off({}, {}{})", receiver(call, "emitter"), topic(call), function, context);
  }

  std::string dom() {
    const WrittenCall call = find_call(source_, {"addEventListener"});
    const std::string function = javascript_handler(call);
    const bool captures =
        call.arguments.size() > 2 &&
        (call.arguments[2] == "true" || call.arguments[2].find("capture: true") != std::string::npos);
    return fmt::format("{}removeEventListener({}, {}{})", receiver(call, "target"), topic(call), function,
                       captures ? ", true" : "");
  }

  std::string by_token(std::string_view token, std::string_view method, std::string_view removal) {
    first_step_ = fmt::format("// Keep what {}() returns in `const {}`.\n", method, token);
    return std::string(removal);
  }

  std::string frame_loop() {
    first_step_ = "// Keep what each requestAnimationFrame() of the loop returns in `let request`.\n";
    return "cancelAnimationFrame(request)";
  }

  std::string in_javascript(const std::string& removal) const {
    if (engine_ != "phaser") return fmt::format("{}// When the level ends:\n{};", first_step_, removal);
    const Object* owner = sub_.owner == none ? nullptr : &trace_.objects[sub_.owner];
    // Of a scene's listeners, only a game object's have an owner that ends with the scene's run.
    if (owner != nullptr && owner->scope != none)
      return fmt::format("{}this.once('destroy', () => {});", first_step_, removal);
    const bool of_scene = owner == nullptr || trace_.text[owner->type] == "Scene";
    const bool for_good = sub_.scope == none;
    return fmt::format("{}{}{}.events.once('{}', () => {});", first_step_,
                       of_scene ? "" : "// With `scene` for the scene that it serves:\n",
                       of_scene ? "this" : "scene", for_good ? "destroy" : "shutdown", removal);
  }

  std::string python_handler(const WrittenCall& call) {
    return handler(call, 0, "# Keep the function in `handler`, and subscribe with that.\n");
  }

  std::string pyglet() {
    const WrittenCall call = find_call(source_, {"push_handlers", "set_handlers", "set_handler"});
    if (const std::size_t equals = source_.find('=');
        call.method.empty() && equals != std::string_view::npos) {
      const std::string_view target = trim(source_.substr(0, equals));
      if (is_plain_name(target)) return fmt::format("del {}", target);
    }
    const auto named = [](std::string_view argument) {
      return is_plain_name(trim(argument.substr(argument.find('=') + 1)));
    };
    if (call.whole && call.method != "set_handler" && std::ranges::all_of(call.arguments, named)) {
      return fmt::format("{}remove_handlers({})", receiver(call, "dispatcher"),
                         first_few(call.arguments, SIZE_MAX));
    }
    const std::string function =
        handler(call, 1, "# Keep the function in `handler`, and subscribe with that.\n");
    return fmt::format("{}remove_handler({}, {})", receiver(call, "dispatcher"),
                       json_string(trace_.text[sub_.topic]), function);
  }

  std::string clock() {
    const WrittenCall call =
        find_call(source_, {"schedule", "schedule_interval", "schedule_interval_soft", "schedule_once"});
    return fmt::format("{}unschedule({})", receiver(call, "pyglet.clock"), python_handler(call));
  }

  std::string blinker() {
    const WrittenCall call = find_call(source_, {"connect"});
    return fmt::format("{}disconnect({})", receiver(call, "signal"), python_handler(call));
  }

  std::string in_python(const std::string& removal) const {
    return fmt::format("{}# When the level ends:\n{}", first_step_, removal);
  }

  std::string hump() {
    const WrittenCall call = find_call(source_, {"register"});
    const bool named = call.arguments.size() > 1 && is_plain_name(call.arguments[1]);
    return fmt::format("{}-- When its owner goes, or in the state's leave():\n{}remove({}, {})",
                       named ? "" : "-- Keep what register() returns in `self.handler`.\n",
                       receiver(call, "Signal"), topic(call), named ? call.arguments[1] : "self.handler");
  }

  std::string csharp() {
    const std::size_t plus = source_.find("+=");
    std::string event(trace_.text[sub_.topic]);
    std::string function;
    if (plus != std::string_view::npos) {
      if (const std::string_view left = trim(source_.substr(0, plus)); is_plain_name(left)) event = left;
      const std::string_view right = source_.substr(plus + 2);
      function = trim(right.substr(0, right.find(';')));
    }
    if (!is_plain_name(function)) {
      first_step_ = "// Make the handler a method, here called Handler, and subscribe with that.\n";
      function = "Handler";
    }
    const std::string removal = fmt::format("{} -= {};", event, function);
    if (engine_ == "unity") return fmt::format("{}void OnDestroy() {{ {} }}", first_step_, removal);
    if (engine_ == "godot")
      return fmt::format("{}public override void _ExitTree() {{ {} }}", first_step_, removal);
    return fmt::format("{}// When its owner is disposed of:\n{}", first_step_, removal);
  }

  /// Closing a scope or removing an owner leaves no ghost, so the game has only marked one as over.
  std::string own_bus() const {
    const Index closed = sub_.scope == none || sub_.guessed ? none : trace_.scopes[sub_.scope].closed;
    if (sub_.owner != none && trace_.objects[sub_.owner].destroyed < closed)
      return "// When its owner goes, in place of mark_over():\nbus.remove_owner(owner);";
    return fmt::format("{}// When the level ends, in place of mark_over():\nbus.close_scope(level);",
                       closed == none ? "// Subscribe with the option {.scope = level}.\n" : "");
  }

  static std::string held_connection(std::string_view type, std::string_view connecting) {
    return fmt::format("// Give the owner a member that disconnects when it goes:\n{} connection_;\n{}", type,
                       connecting);
  }

  const Trace& trace_;
  const Subscription& sub_;
  std::string_view source_;
  std::string_view engine_;
  std::string first_step_;
};

}  // namespace

std::string fix_code(const Trace& trace, const Finding& finding, std::string_view source) {
  if (finding.kind != FindingKind::ghost || finding.library || finding.members.empty()) return {};
  // A wrapper's caller is written in the wrapper's terms, which need not have a removal.
  return FixWriter(trace, trace.subs[finding.members.front()], finding.through.empty() ? source : "").code();
}

}  // namespace waydown::trace
