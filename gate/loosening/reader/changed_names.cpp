#include "gate/loosening/reader/changed_names.h"

#include <algorithm>
#include <vector>

#include "gate/loosening/model/subjects.h"
#include "gate/loosening/model/words.h"

namespace specgate::reading {
namespace {

// Each name with the text of its definitions.
using Definitions = std::map<std::string, std::string>;

bool is_test(const Code& code) {
    return std::ranges::any_of(code.marks, [](const Code& mark) {
        return mark.mentions("test fact theory parameterizedtest");
    });
}

void collect_definitions(const Code& code, const SourceFile& file, Definitions& definitions) {
    const bool is_assignment = code.shape == Shape::declare || code.shape == Shape::assign;
    const bool is_named = code.shape == Shape::function || code.shape == Shape::keyword;
    if (is_test(code)) {
        return;
    }
    if (is_assignment || is_named) {
        definitions[is_named ? code.text : code[0].text] +=
            file.lines(code.line, code.last_line).text;
    } else if (code.shape == Shape::type) {
        definitions[code.text];
    } else if (code.shape == Shape::operation && code.text == "definitions") {
        for (const Code& name : code.parts) {
            definitions[name.text];
        }
    }
    for (const Code& part : code.parts) {
        if (code.shape != Shape::function || code.text.empty()) {
            collect_definitions(part, file, definitions);
        }
    }
}

Definitions definitions_in(Module* module) {
    Definitions definitions;
    if (module != nullptr) {
        collect_definitions(module->file->code(), *module->file, definitions);
        definitions.erase("");
    }
    return definitions;
}

// What other files can get from this one, and now get in another form.
Names changed_names_in(const std::string& path, Program& base, Program& head) {
    const Definitions after = definitions_in(head.find_module(path));
    Names names;
    for (const auto& [name, text] : definitions_in(base.find_module(path))) {
        const auto kept = after.find(name);
        if (kept == after.end() || kept->second != text) {
            names.insert(name);
        }
    }
    const bool is_shared_whole =
        !base.layout().is_test_file(path) || base.dialect().visibility == Visibility::imports;
    if (!names.empty() && is_shared_whole) {
        names.emplace(stem_of(path));
    }
    return names;
}

bool uses_any(const Test& test, const Names& names) {
    return uses_any_name(test, names, {Form::name, Form::member, Form::keyword});
}

Names find_removed_names(Program& base, Program& head, const Paths& production) {
    Names removed;
    for (const std::string& path : production) {
        for (const auto& [name, text] : definitions_in(base.find_module(path))) {
            removed.insert(name);
        }
        if (head.find_module(path) == nullptr) {
            removed.emplace(stem_of(path));
        }
    }
    for (const std::string& path : production) {
        for (const auto& [name, text] : definitions_in(head.find_module(path))) {
            removed.erase(name);
        }
    }
    return removed;
}

}  // namespace

Paths find_affected_files(Program& base, Program& head) {
    const Layout& layout = head.layout();
    Paths affected = layout.changed();
    for (const std::string& cause : layout.changed()) {
        const Names names =
            layout.test_code().contains(cause) ? changed_names_in(cause, base, head) : Names{};
        for (const std::string& path : names.empty() ? Paths{} : layout.test_code()) {
            const bool is_elsewhere = head.dialect().visibility == Visibility::package &&
                                      layout.is_test_file(cause) &&
                                      folder_of(path) != folder_of(cause);
            Module* user =
                affected.contains(path) || is_elsewhere ? nullptr : head.find_module(path);
            const auto is_used = [&](const std::string& name) {
                return user->file->mentions(name);
            };
            if (user != nullptr && can_see(*user->file, cause, head) &&
                std::ranges::any_of(names, is_used)) {
                affected.insert(path);
            }
        }
    }
    return affected;
}

void mark_removed_code(Program& base, Program& head, SuiteChange& suites) {
    Paths production;
    std::ranges::set_difference(base.layout().changed(), base.layout().test_code(),
                                std::inserter(production, production.end()));
    suites.changes_production = !production.empty();
    if (suites.base.tests.empty()) {
        return;
    }
    suites.removed_names = find_removed_names(base, head, production);
    // A name that the remaining tests still call is someone else's.
    std::erase_if(suites.removed_names, [&](const std::string& name) {
        return std::ranges::any_of(suites.head.tests,
                                   [&](const Test& test) { return uses_any(test, {name}); });
    });
    for (Test& test : suites.base.tests) {
        test.calls_removed_code = uses_any(test, suites.removed_names);
    }
}

}  // namespace specgate::reading
