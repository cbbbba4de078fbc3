// Reads a config in JavaScript, TypeScript, Kotlin, Ruby or Groovy.
//
// Nothing is run. An assignment or a call gives its name to what it is given, and the file's own
// constants and functions are followed to where they are used. Those that nothing uses, as what a
// file exports, stand under their own names.
#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "assertions/language_table.h"
#include "assertions/model/words.h"
#include "assertions/syntax/literals.h"
#include "loosening/settings/formats/code_values.h"
#include "support/error.h"
#include "support/text.h"

namespace specgate::inline loosening {
namespace {

constexpr size_t max_config_bytes = 50'000'000;  // Of all the values that are made on the way.
constexpr int max_config_depth = 200;

// Plain names of the calls that stand for their arguments, and of those that add to their object.
constexpr std::string_view passing_calls =
    "number parseint parsefloat integer float fetch max min listof setof arrayof mutablelistof "
    "assign freeze merge concat filter regexp round floor ceil ms extra";
constexpr std::string_view adding_calls = "set add addall push unshift";

class ConfigReader {
public:
    explicit ConfigReader(const std::string& path) : path_(path) {}

    // A file, or a function's body with its arguments.
    ConfigEntries run(const Code& body, const Code& parameters = {}, const Code& call = {}) {
        Scope scope;
        for (size_t index = 0; index < parameters.parts.size(); ++index) {
            const Code& parameter = parameters[index];
            const Code& argument = call[index + 1].is_nothing() ? parameter[1] : call[index + 1];
            scope[parameter.target().text] = {.value = evaluate(argument), .is_used = true};
        }
        scopes_.push_back(&scope);
        ConfigEntries entries = evaluate(body);
        // Functions come first, since they may use the other constants.
        for (auto& [name, constant] : scope) {
            if (!constant.is_used && constant.function != nullptr) {
                entries = both_of(std::move(entries), nested_in(name, use(constant, {})));
            }
        }
        for (const auto& [name, constant] : scope) {
            if (!constant.is_used) {
                entries = both_of(std::move(entries), nested_in(name, constant.value));
            }
        }
        scopes_.pop_back();
        return entries;
    }

private:
    struct Constant {
        ConfigEntries value;
        const Code* function = nullptr;
        bool is_used = false;
    };
    using Scope = std::map<std::string, Constant>;

    Constant* find(const Code& name) {
        const auto holds = [&](const Scope* scope) { return scope->contains(name.text); };
        const auto scope = std::find_if(scopes_.rbegin(), scopes_.rend(), holds);
        return name.shape != Shape::name || scope == scopes_.rend() ? nullptr
                                                                    : &(*scope)->at(name.text);
    }

    // While a function runs it is unknown, so that it cannot call itself.
    ConfigEntries use(Constant& constant, const Code& call) {
        constant.is_used = true;
        const Code* function = std::exchange(constant.function, nullptr);
        ConfigEntries value =
            function != nullptr ? run((*function)[1], (*function)[0], call) : constant.value;
        constant.function = function;
        return value;
    }

    void declare(const Code& target, const Code& source) {
        Scope& scope = *scopes_.back();
        if (source.shape == Shape::function) {
            scope[target.text] = {.function = &source};
        } else if (target.shape == Shape::map) {
            const ConfigEntries whole = evaluate(source);
            for (const Code& part : target.parts) {
                const Code& name = part.parts.empty() ? part : part[0];
                const bool is_renamed = part.shape == Shape::keyword;
                scope[name.text] = {member_named(is_renamed ? part.text : name.text, whole)};
            }
        } else {
            ConfigEntries value = owned_by(target.text, source, evaluate(source));
            scope[target.text] = {std::move(value)};
        }
    }

    // Names a value that is also an entry where it is written, and so needs no later use.
    ConfigEntries define(const std::string& name, const ConfigEntries& value) {
        (*scopes_.back())[name] = {.value = value, .is_used = true};
        return value;
    }

    // Whether the assignment runs is unknown, so a variable may still have its old value too.
    ConfigEntries assign(const Code& target, const ConfigEntries& value) {
        if (Constant* variable = find(target)) {
            variable->value = either_of(variable->value, value);
        } else if (target.shape == Shape::name) {
            define(target.text, value);
        }
        return nested_in(path_of(target), value);
    }

    ConfigEntries evaluate_all(const Code& code, size_t first = 0) {
        for (const Code& part : code.parts) {
            if (part.shape == Shape::function && !part.text.empty()) {
                declare(part, part);
            }
        }
        ConfigEntries entries;
        for (size_t index = first; index < code.parts.size(); ++index) {
            if (code[index].shape != Shape::function || code[index].text.empty()) {
                entries = both_of(std::move(entries), evaluate(code[index]));
            }
        }
        return entries;
    }

    // What the file does not define stands for itself: "process.env.CI".
    ConfigEntries evaluate_reference(const Code& code) {
        ConfigEntries value;
        if (Constant* constant = find(code)) {
            value = use(*constant, {});
        } else if (code.shape != Shape::name) {
            const std::string key = code.shape == Shape::item ? code[1].text : code.text;
            value = member_named(key, evaluate(code[0]));
        }
        if (value.empty() && code.shape == Shape::item) {
            value = find(code[0]) != nullptr ? any_member_of(evaluate(code[0]))
                                             : nested_in(path_of(code[0]), evaluate_all(code, 1));
        }
        const ConfigEntry unknown{"", path_of(code), code.line};
        return value.empty() ? ConfigEntries(1, unknown) : value;
    }

    ConfigEntries evaluate_map(const Code& code) {
        ConfigEntries entries;
        for (const Code& part : code.parts) {
            const bool is_pair = part.shape == Shape::list;
            const bool is_shorthand = part.shape == Shape::name || part.shape == Shape::function;
            const std::string key = is_pair ? part[0].text : (is_shorthand ? part.text : "");
            entries = overridden_by(std::move(entries),
                                    nested_in(key, evaluate(is_pair ? part[1] : part)));
        }
        return entries;
    }

    ConfigEntries evaluate_text(const Code& code) {
        std::string text;
        for (const Code& part : code.parts) {
            const ConfigEntries piece = evaluate(part);
            const bool is_known =
                piece.size() == 1 && (part.shape == Shape::text || piece[0].value != path_of(part));
            text += is_known ? piece[0].value : "${" + path_of(part) + "}";
        }
        return {{"", text, code.line}};
    }

    ConfigEntries evaluate_operation(const Code& code) {
        const auto is_text = [](const Code& part) { return part.shape == Shape::text; };
        if (code.text == "concat" ||
            (code.text == "+" && std::ranges::any_of(code.parts, is_text))) {
            return evaluate_text(code);
        }
        if (code.text == "<<") {
            return assign(code[0], evaluate(code[1]));
        }
        if (is_listed(code.text, "! not == != === !==")) {
            return {{"", "a condition", code.line}};
        }
        ConfigEntries left = evaluate(code[0]);
        if (code.parts.size() == 2) {
            return combined_by(code.text, left, evaluate(code[1]));
        }
        const bool is_unknown = left.size() == 1 && left[0].value == path_of(code[0]);
        if (left.size() == 1 && (code.text == "-" || (code.is_spread() && is_unknown))) {
            left[0].value.insert(0, code.text);
        }
        return left;
    }

    ConfigEntries evaluate_call(const Code& code) {
        const Code& callee = code[0];
        if (Constant* own = find(callee); own != nullptr && own->function != nullptr) {
            return use(*own, code);
        }
        const std::string verb = plain_name(callee.text);
        if (callee.shape == Shape::member && is_listed(verb, adding_calls)) {
            return assign(callee[0], evaluate_all(code, 1));
        }
        const bool is_on_value = callee[0].shape != Shape::name || find(callee[0]) != nullptr;
        ConfigEntries entries = is_on_value ? evaluate(callee[0]) : ConfigEntries();
        const size_t count = verb == "parseint" ? 2 : code.parts.size();  // Without the radix.
        for (size_t index = 1; index < count; ++index) {
            const Code& argument = code[index];
            const std::string key = path_of(argument.shape == Shape::function ? code : callee);

            entries = is_listed(verb, passing_calls)
                          ? either_of(entries, evaluate(argument))
                          : both_of(std::move(entries), nested_in(key, evaluate(argument)));
        }
        return owned_by(code[1].text, code, std::move(entries));
    }

    ConfigEntries evaluate_shape(const Code& code) {
        switch (code.shape) {
            case Shape::number:
                return {{"", fmt::format("{}", reading::read_number(code.text)), code.line}};
            case Shape::text: return {{"", code.text, code.line}};
            case Shape::name:
            case Shape::member:
            case Shape::item: return evaluate_reference(code);
            case Shape::call: return evaluate_call(code);
            case Shape::operation: return evaluate_operation(code);
            case Shape::keyword: return nested_in(code.text, evaluate(code[0]));
            case Shape::map: return evaluate_map(code);
            case Shape::function: return run(code[1], code[0]);
            case Shape::assign: return assign(code[0], evaluate(code[1]));
            case Shape::type: return define(code.text, run(code[1]));
            case Shape::declare: declare(code[0], code[1]); return {};
            case Shape::branch: {
                const ConfigEntries taken = evaluate(code[1]);
                return either_of(taken, evaluate(code[2]));
            }
            default: return evaluate_all(code);
        }
    }

    ConfigEntries evaluate(const Code& code) {
        if (++depth_ > max_config_depth || bytes_ > max_config_bytes) {
            throw Error({path_, code.line}, "its constants and functions are too many to follow");
        }
        ConfigEntries value = evaluate_shape(code);
        bytes_ += sizeof(ConfigEntry);
        for (const ConfigEntry& entry : value) {
            bytes_ += sizeof(ConfigEntry) + entry.key.size() + entry.value.size();
        }
        --depth_;
        return value;
    }

    const std::string& path_;
    std::vector<Scope*> scopes_;
    size_t bytes_ = 0;
    int depth_ = 0;
};

}  // namespace

ConfigEntries groovy_entries(const std::string& path, const std::string& text) {
    return ConfigReader(path).run(lower_groovy(text));
}

ConfigEntries code_entries(const std::string& path, const std::string& text) {
    // The files without an extension, such as Rakefile, are Ruby.
    const bool is_kotlin = path.ends_with(".kts");
    const Language* language = language_of(is_kotlin ? ".kt" : path);
    language = language != nullptr ? language : language_of(".rb");
    // Test code has neither imports after other statements, as Gradle has, nor `export =`.
    const std::string source = is_kotlin ? replace_all(text + "\n", "\nimport ", "\n//")
                                         : replace_all(text + "\n", "export = ", "export default ");
    const reading::Lowering lowering(language->grammar_for(path), source);
    return both_of(ConfigReader(path).run(lowering.lower(lowering.syntax().root)),
                   gaps_in(lowering.syntax(), source));
}

}  // namespace specgate::inline loosening
