#include "core/level/types/rule_parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/text.hpp"
#include "core/level/json_source.hpp"
#include "core/level/types/rule_scanner.hpp"

namespace waydown {
namespace {

constexpr int deepest_rule = 40;
constexpr std::size_t most_rules = 200;

/// Reads one string.
class RuleReader {
 public:
  RuleReader(Type& type, JsonValue value, RulePlace place, std::vector<std::string>& locals)
      : type_(type), in_(value), place_(place), locals_(locals) {}

  Term whole_expression() {
    Term term = expression();
    in_.expect_end();
    return term;
  }

  void rule(std::vector<Term>& into) {
    const bool guarded = in_.take("if");
    Term test;
    if (guarded) test = guard();
    Term body{Op::sequence};
    do {
      body.args.push_back(statement());
    } while (in_.take(";") && !in_.at_end());
    in_.expect_end();
    if (guarded) return into.push_back({Op::when, 0, {std::move(test), std::move(body)}});
    into.insert(into.end(), body.args.begin(), body.args.end());
  }

  Case text_case() {
    if (!in_.rest().starts_with("if ")) return {Term::number(1), checked_text(in_.rest())};
    in_.take("if");
    Term test = guard();
    return {std::move(test), checked_text(in_.rest())};
  }

 private:
  Term guard() {
    Term test = expression();
    in_.expect(":");
    return test;
  }

  Term statement() {
    if (in_.take("let")) return let();
    const std::string name(in_.word("something to do"));
    if (const int variable = type_.variable_index(name); variable >= 0) return assignment(variable);
    if (name == "say" && !in_.follows("(", "'")) {
      in_.expect("(");
      Term said{Op::say, field_of({FieldKind::lines, FieldKind::text})};
      in_.expect(")");
      return said;
    }
    const Primitive* primitive = find_primitive(name);
    if (primitive != nullptr && primitive->op >= Op::stop) return call(*primitive);
    if (type_.field(name) != nullptr) in_.refuse("'" + name + "' is a field, and only a variable can change");
    unknown(name, true);
  }

  Term let() {
    const std::string name(in_.word("a name"));
    if (is_reserved_word(name) || type_.field(name) != nullptr || type_.variable_index(name) >= 0) {
      in_.refuse("the name '" + name + "' is taken");
    }
    in_.expect("=");
    Term value = expression();
    const auto local = static_cast<int>(std::ranges::find(locals_, name) - locals_.begin());
    if (local == max_locals) in_.refuse(fmt::format("more than {} names from let", max_locals - 1));
    if (local == static_cast<int>(locals_.size())) locals_.push_back(name);
    return {Op::let, local, {std::move(value)}};
  }

  Term assignment(int variable) {
    if (variable == gone_variable) in_.refuse("'gone' cannot be set; use vanish");
    if (variable == down_variable) in_.refuse("'down' cannot be set; it follows pressed_when");
    const Op change = in_.take("+=") ? Op::add : in_.take("-=") ? Op::subtract : Op::assign;
    if (change == Op::assign) in_.expect("=");
    Term value = expression();
    if (change != Op::assign) value = {change, 0, {{Op::variable, variable}, std::move(value)}};
    return {Op::assign, variable, {std::move(value)}};
  }

  Term expression() {
    if (++depth_ > deepest_rule) in_.refuse("too many brackets inside one another");
    Term term = conjunction();
    while (in_.take("or")) term = joined(Op::logical_or, std::move(term), conjunction());
    --depth_;
    return term;
  }

  Term conjunction() {
    Term term = negation();
    while (in_.take("and")) term = joined(Op::logical_and, std::move(term), negation());
    return term;
  }

  Term negation() { return in_.take("not") ? Term{Op::logical_not, 0, {comparison()}} : comparison(); }

  Term comparison() {
    Term left = sum();
    for (const auto& [sign, op] : {std::pair("==", Op::equal), std::pair("!=", Op::not_equal)}) {
      if (!in_.take(sign)) continue;
      Term right = in_.follows("'") ? choice_of(left) : sum();
      if (is_text(left) || is_text(right)) in_.refuse("a rule can only ask whether text is empty");
      return joined(op, std::move(left), std::move(right));
    }
    if (in_.take("<=")) return joined(Op::less_equal, std::move(left), sum());
    if (in_.take(">=")) return joined(Op::less_equal, sum(), std::move(left));
    if (in_.take("<")) return joined(Op::less, std::move(left), sum());
    if (in_.take(">")) return joined(Op::less, sum(), std::move(left));
    if (in_.follows("=")) in_.refuse("write == to compare");
    return left;
  }

  Term sum() {
    for (Term term = product();;) {
      const Op op = in_.take("+") ? Op::add : in_.take("-") ? Op::subtract : Op::number;
      if (op == Op::number) return term;
      term = joined(op, std::move(term), product());
    }
  }

  Term product() {
    for (Term term = signed_atom();;) {
      const Op op = in_.take("*")   ? Op::multiply
                    : in_.take("/") ? Op::divide
                    : in_.take("%") ? Op::remainder
                                    : Op::number;
      if (op == Op::number) return term;
      term = joined(op, std::move(term), signed_atom());
    }
  }

  Term signed_atom() { return in_.take("-") ? joined(Op::subtract, Term::number(0), atom()) : atom(); }

  Term atom() {
    if (in_.take("(")) {
      Term inner = expression();
      in_.expect(")");
      return inner;
    }
    if (const std::optional<int> number = in_.number()) return Term::number(*number);
    const std::string name(in_.word("a number or a name"));
    if (name == "true" || name == "false") return Term::number(name == "true" ? 1 : 0);
    if (name.size() == 1 && direction_letters.find(name) != std::string_view::npos) {
      return Term::number(letter_at(name, 0));
    }
    Term term = named(name);
    if (!may_read(term.op)) in_.refuse(fmt::format("'{}' cannot be read here: {}", name, what_may_be_read()));
    return term;
  }

  Term named(const std::string& name) {
    if (!in_.follows("(")) {
      if (const int field = type_.field_index(name); field >= 0) return {Op::field, field};
      if (const int variable = type_.variable_index(name); variable >= 0) return {Op::variable, variable};
      if (const auto local = std::ranges::find(locals_, name); local != locals_.end()) {
        return {Op::local, static_cast<int>(local - locals_.begin())};
      }
    }
    const Primitive* primitive = find_primitive(name);
    if (primitive == nullptr) unknown(name, false);
    if (primitive->op >= Op::stop) in_.refuse("'" + name + "' does something, and has no value");
    return call(*primitive);
  }

  Term call(const Primitive& primitive) {
    Term term{primitive.op};
    if (primitive.arguments.empty()) {
      if (in_.take("(")) in_.expect(")");
      return term;
    }
    in_.expect("(");
    for (std::size_t i = 0; i < primitive.arguments.size(); ++i) {
      if (i > 0 && primitive.op == Op::give && !in_.follows(",")) {
        term.args.push_back(Term::number(0));  // not kept
        break;
      }
      if (i > 0) in_.expect(",");
      argument(primitive.arguments[i], term);
    }
    in_.expect(")");
    return term;
  }

  void argument(char sort, Term& term) {
    switch (sort) {
      case 'e': term.args.push_back(expression()); break;
      case 'i': term.value = field_of({FieldKind::item}); break;
      case 't': term.value = field_of({FieldKind::topic}); break;
      case 'r': term.value = field_of({FieldKind::route}); break;
      case 'o': term.value = field_of({FieldKind::object}); break;
      case 'l': term.value = field_of({FieldKind::lines}); break;
      default:
        term.value = static_cast<int>(type_.texts.size());
        type_.texts.push_back(checked_text(in_.quoted()));
    }
  }

  int field_of(std::initializer_list<FieldKind> kinds) {
    const std::string wanted =
        fmt::format("a field of kind {}", field_kind_names[static_cast<std::size_t>(*kinds.begin())]);
    const std::string name(in_.word(wanted));
    const int index = type_.field_index(name);
    if (index < 0 || std::ranges::count(kinds, type_.fields[index].kind) == 0) {
      in_.refuse(fmt::format("'{}' is not {}", name, wanted));
    }
    return index;
  }

  Term choice_of(const Term& left) {
    const std::string name = in_.quoted();
    if (left.op != Op::field || type_.fields[left.value].kind != FieldKind::choice) {
      in_.refuse("only a field of kind choice can be compared with text");
    }
    const FieldDefinition& field = type_.fields[left.value];
    const auto found = std::ranges::find(field.choices, name);
    if (found == field.choices.end()) in_.refuse(fmt::format("'{}' has no choice '{}'", field.name, name));
    return Term::number(static_cast<int>(found - field.choices.begin()));
  }

  bool is_text(const Term& term) const {
    if (term.op != Op::field) return false;
    const FieldKind kind = type_.fields[term.value].kind;
    return kind != FieldKind::flag && kind != FieldKind::number && kind != FieldKind::choice &&
           kind != FieldKind::direction;
  }

  std::string checked_text(std::string_view text) const {
    for (std::size_t open = text.find('{'); open != std::string_view::npos; open = text.find('{', open + 1)) {
      const std::size_t close = text.find('}', open);
      if (close == std::string_view::npos) in_.refuse("a { has no }");
      const std::string_view name = text.substr(open + 1, close - open - 1);
      if (type_.field(name) == nullptr && type_.variable_index(name) < 0) {
        in_.refuse(fmt::format("{{{}}} is no field or variable", name));
      }
    }
    return std::string(text);
  }

  bool may_read(Op op) const {
    if (op <= Op::letter) return true;
    switch (place_) {
      case RulePlace::fields: return false;
      case RulePlace::still: return op == Op::variable;
      case RulePlace::obstacle: return op == Op::variable || op == Op::pushed;
      case RulePlace::weighing: return op == Op::variable || op == Op::player_here || op == Op::crate_here;
      case RulePlace::playing: break;
    }
    return op != Op::pushed;
  }

  std::string_view what_may_be_read() const {
    constexpr std::array<std::string_view, 5> lists = {
        "only fields can", "only fields and variables can", "only fields, variables and pushed can",
        "only fields, variables, player_here and crate_here can", "it is for obstacle"};
    return lists[static_cast<std::size_t>(place_)];
  }

  [[noreturn]] void unknown(const std::string& name, bool to_do) const {
    std::vector<std::string_view> names;
    for (const Primitive& primitive : primitives()) {
      if ((primitive.op >= Op::stop) == to_do) names.push_back(primitive.name);
    }
    for (const VariableDefinition& variable : type_.variables) names.emplace_back(variable.name);
    for (const FieldDefinition& field : type_.fields) names.emplace_back(field.name);
    const std::string meant = nearest_name(name, names);
    in_.refuse(
        fmt::format("unknown word '{}'{}", name, meant.empty() ? "" : "; did you mean '" + meant + "'?"));
  }

  static const Primitive* find_primitive(std::string_view name) {
    const auto found = std::ranges::find(primitives(), name, &Primitive::name);
    return found == primitives().end() ? nullptr : &*found;
  }

  static Term joined(Op op, Term left, Term right) {
    Term term{op};
    term.args.push_back(std::move(left));
    term.args.push_back(std::move(right));
    return term;
  }

  Type& type_;
  RuleScanner in_;
  RulePlace place_;
  std::vector<std::string>& locals_;
  int depth_ = 0;
};

std::vector<JsonValue> rule_list(JsonValue value) {
  if (!value.is_array()) return {value};
  std::vector<JsonValue> all;
  for (const JsonValue item : value.items()) {
    if (all.size() == most_rules)
      item.refuse(fmt::format("more than {} rules in one list", most_rules), "limit");
    all.push_back(item);
  }
  return all;
}

}  // namespace

Term RuleParser::expression(JsonValue value, RulePlace place) {
  if (value.kind() == JsonValue::Kind::boolean) return Term::number(value.boolean() ? 1 : 0);
  if (value.kind() == JsonValue::Kind::number) return Term::number(value.integer());
  std::vector<std::string> no_locals;
  return RuleReader(type_, value, place, no_locals).whole_expression();
}

Term RuleParser::rules(JsonValue value) {
  Term sequence{Op::sequence};
  std::vector<std::string> locals = {"moved"};
  for (const JsonValue rule : rule_list(value)) {
    RuleReader(type_, rule, RulePlace::playing, locals).rule(sequence.args);
  }
  return sequence;
}

std::vector<Case> RuleParser::cases(JsonValue value) {
  std::vector<Case> all;
  std::vector<std::string> no_locals;
  for (const JsonValue each : rule_list(value)) {
    all.push_back(RuleReader(type_, each, RulePlace::still, no_locals).text_case());
  }
  return all;
}

}  // namespace waydown
