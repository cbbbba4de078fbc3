#include "assertions/interpreter/module_users.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "assertions/interpreter/production.h"
#include "assertions/model/lists.h"
#include "assertions/model/words.h"
#include "support/text.h"

namespace specgate::inline assertions::reading {
namespace {

// Each top-level name with the text that defines it. Statements that define nothing stand under the
// module's own name, since whoever imports the module runs them.
using TopLevel = std::map<std::string, std::string>;

// An imported name has the text "import MODULE NAME ".
bool is_import(std::string_view definition) {
    return definition.starts_with("import ");
}

// Of production code, only limits and assertion helpers can change what a test demands.
bool is_seen_by_tests(const Code& value) {
    const Code& definition = value.shape == Shape::decorated ? value[0] : value;
    return definition.shape == Shape::function
               ? is_assertion_helper(definition)
               : definition.holds(Shape::number) && !definition.holds(Shape::function);
}

class TopLevelReader {
public:
    TopLevelReader(Module& module, const Layout& layout)
        : module_(module), is_test_file_(layout.is_test_file(module.file->path())) {}

    TopLevel read() {
        add_statement(module_.file->code());
        return std::move(definitions_);
    }

private:
    void add_statement(const Code& code) {
        if (code.shape == Shape::sequence) {
            std::ranges::for_each(code.parts, [&](const Code& part) { add_statement(part); });
            return;
        }
        const std::string_view text = module_.file->lines(code.line, code.last_line).text;
        const bool is_definition = code.shape == Shape::declare && code[0].shape == Shape::name;
        const bool is_remark = code.is_nothing() || code.shape == Shape::text;
        if (is_definition && code[1].shape == Shape::package && !code[0].is_name("*") &&
            !module_.is_production) {
            definitions_[code[0].text] += "import " + code[1].text + " " + code[1][0].text + " ";
            return;
        }
        if (!is_remark && !module_.is_production && (!is_definition || code[0].is_name("*"))) {
            definitions_[std::string(stem_of(module_.file->path()))] += text;
        }
        add_definitions(code, text);
    }

    void add_definitions(const Code& code, std::string_view text) {
        if (code.shape != Shape::declare && code.shape != Shape::assign) {
            for (const Code& part : code.parts) {
                add_definitions(part, text);
            }
            return;
        }
        // A change to a test shows in the test's own file.
        const bool is_test = is_test_file_ && code[0].text.starts_with("test_") &&
                             code[1].holds(Shape::function) && !contains(text, "fixture");
        if (is_test || (module_.is_production && !is_seen_by_tests(code[1]))) {
            return;
        }
        code[0].find_part([&](const Code& target) {
            if (target.shape == Shape::name) {
                definitions_[target.text] += text;
            }
            return false;
        });
    }

    Module& module_;
    bool is_test_file_;
    TopLevel definitions_;
};

TopLevel top_level_of(Program& program, const std::string& path) {
    Module* module = program.find_module(path);
    return module == nullptr ? TopLevel{} : TopLevelReader(*module, program.layout()).read();
}

// Goes by the words in the file, since to parse each one would take far longer.
bool may_import(SourceFile& file, const std::string& path, const Layout& layout) {
    // A package may pass on the limits of production code under its own name.
    if (!layout.test_code().contains(path)) {
        return true;
    }
    const std::string name(stem_of(path));
    const std::string_view folder = folder_of(path);
    const std::string_view home = name == package_of(path) ? folder_above(folder) : folder;
    if (!file.mentions(name)) {
        return false;
    }
    const std::string parent(package_of(home));
    const auto is_written = [&](const std::string& lead) {
        return holds_name(file.text(), lead + name);
    };
    return std::ranges::any_of(
               std::array<std::string, 5>{"from ", " .", "..", parent + ".", "import "},
               is_written) ||
           holds_name(file.text(), parent + " import") || file.holds(". import");
}

// What runs alike before every test does the same to each, so one small file shows it. That file
// must have checks, and skip none of them already.
std::vector<SourceFile*> sample_of(const std::vector<SourceFile*>& files) {
    const std::vector<SourceFile*> telling = filtered(files, [](SourceFile* file) {
        return file->mentions("assert") && file->holds("def test") && !file->holds("skip") &&
               !file->holds("xfail") && !file->holds("__test__");
    });
    const auto size_of = [](const SourceFile* file) { return file->text().size(); };
    return telling.empty() ? files : std::vector{std::ranges::min(telling, {}, size_of)};
}

// The definitions of one module that are new, gone or different, or that use such a one.
struct ModuleChange {
    std::string path;
    TopLevel definitions;
};

class UserSearch {
public:
    UserSearch(Program& base, Program& head)
        : base_(base), head_(head), layout_(head.layout()), affected_(layout_.changed()) {}

    Paths find() {
        std::ranges::for_each(layout_.changed(), [&](auto& path) { add_own_change(path); });
        while (!pending_.empty()) {
            const ModuleChange change = std::move(pending_.back());
            pending_.pop_back();
            add_users(change);
        }
        return std::move(affected_);
    }

private:
    void add_own_change(const std::string& path) {
        const TopLevel before = top_level_of(base_, path);
        const TopLevel& after = unreached_in(path);
        TopLevel changed;
        std::ranges::set_difference(before, after, std::inserter(changed, changed.end()));
        if (layout_.test_code().contains(path)) {
            for (const auto& [name, text] : after) {
                const std::string* old_text = find_value(before, name);
                if (old_text == nullptr || *old_text != text) {
                    changed[name] += text;
                }
            }
        }
        changed.merge(take_dependents(changed, path, path));
        // Nobody took from this module what it has only now begun to import.
        std::erase_if(changed, [&](const auto& one) {
            return is_import(one.second) && !before.contains(one.first) &&
                   reach_of(one.first, one.second, path) == FolderReach::none;
        });
        offer(path, std::move(changed));
    }

    TopLevel& unreached_in(const std::string& path) {
        const auto [entry, is_new] = unreached_.try_emplace(path);
        if (is_new) {
            entry->second = top_level_of(head_, path);
        }
        return entry->second;
    }

    // Takes out the definitions of a module that use one of `used`, directly or through others.
    // `source` is the module that defines those. Its own name is used only by importing it.
    TopLevel take_dependents(const TopLevel& used, const std::string& source,
                             const std::string& path) {
        TopLevel dependents;
        std::vector<std::string> names = transformed(used, &TopLevel::value_type::first);
        while (!names.empty()) {
            const std::string name = std::move(names.back());
            names.pop_back();
            std::erase_if(unreached_in(path), [&](const auto& definition) {
                const bool depends = holds_name(definition.second, name) &&
                                     (name != stem_of(source) || is_import(definition.second) ||
                                      (source != path && dependents.contains(name)));
                if (depends) {
                    names.push_back(dependents.insert(definition).first->first);
                }
                return depends;
            });
        }
        return dependents;
    }

    void offer(const std::string& path, TopLevel changed) {
        std::erase_if(changed,
                      [&](auto& one) { return !offered_.emplace(path, one.first).second; });
        if (!changed.empty()) {
            pending_.push_back({path, std::move(changed)});
        }
    }

    // How far the change reaches among the tests of its folder, which need not import its file.
    FolderReach reach_of(const std::string& name, std::string_view text, const std::string& path) {
        const Language& language = layout_.language();
        if (!layout_.test_code().contains(path) ||
            !is_listed(file_name_of(path), language.folder_files)) {
            return FolderReach::none;
        }
        // What is imported from elsewhere counts only through the definitions that use it.
        const auto is_named = [&](auto& other) { return holds_name(text, stem_of(other)); };
        const bool is_foreign = is_import(text) && !text.starts_with("import .") &&
                                std::ranges::none_of(layout_.test_code(), is_named);
        if (is_foreign) {
            return FolderReach::none;
        }
        return name == stem_of(path) ? FolderReach::every_test
                                     : language.reach_in_folder(path, name, text);
    }

    void add_users(const ModuleChange& change) {
        std::vector<std::string> ambient;  // The names that the folder's files get unasked.
        FolderReach widest = FolderReach::none;
        for (const auto& [name, text] : change.definitions) {
            const FolderReach reach = reach_of(name, text, change.path);
            widest = std::max(widest, reach);
            if (reach != FolderReach::none) {
                ambient.push_back(name);
            }
        }
        const auto names = transformed(change.definitions, &TopLevel::value_type::first);
        std::map<std::string_view, std::vector<SourceFile*>> ruled;  // The other tests, by folder.
        for (const std::string& path : layout_.test_code()) {
            Module* user = path == change.path ? nullptr : head_.find_module(path);
            if (user == nullptr) {
                continue;
            }
            SourceFile& file = *user->file;
            const auto is_used = [&](const std::string& name) { return file.mentions(name); };
            const bool is_ruled = path.starts_with(folder_of(change.path));
            const bool imports = may_import(file, change.path, layout_);
            const bool passes_on = imports && file.holds("import *");
            if (passes_on && layout_.test_code().contains(change.path)) {
                offer(path, change.definitions);
            }
            if ((imports && std::ranges::any_of(names, is_used)) ||
                (is_ruled && std::ranges::any_of(ambient, is_used))) {
                affected_.insert(path);
                offer(path, take_dependents(change.definitions, change.path, path));
            } else if (is_ruled && widest >= FolderReach::all_alike && layout_.is_test_file(path)) {
                ruled[folder_of(path)].push_back(&file);
            }
        }
        for (const auto& [folder, files] : ruled) {
            for (const SourceFile* file :
                 widest == FolderReach::all_alike ? sample_of(files) : files) {
                affected_.insert(file->path());
            }
        }
    }

    Program& base_;
    Program& head_;
    const Layout& layout_;
    Paths affected_;
    std::vector<ModuleChange> pending_;
    std::map<std::string, TopLevel> unreached_;  // Of each module, what is not known to change.
    std::set<std::pair<std::string, std::string>> offered_;  // Paths and names.
};

}  // namespace

Paths find_affected_modules(Program& base, Program& head) {
    return UserSearch(base, head).find();
}

}  // namespace specgate::inline assertions::reading
