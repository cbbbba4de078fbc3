// The test code of one side: its modules, and what reading them has defined.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "assertions/interpreter/layout.h"
#include "assertions/interpreter/source_file.h"
#include "assertions/model/flow.h"

namespace specgate::inline assertions::reading {

struct Module;

struct Scope {
    Module* module = nullptr;
    Scope* parent = nullptr;
    size_t age = 0;  // Later scopes have higher numbers.
    Bindings names;
    std::vector<Scope*> bases;
    bool is_shared = false;  // Of a type or a group of tests.

    // In the scope itself or in its bases. Null if there is no such name.
    Scope* find_holder(std::string_view name);
};

struct Mark {
    Term call;
    SourceLine line;
    Term when;  // Absent unless it is set under a condition.
};

// A `describe`, a class, or a whole file.
struct Group {
    Group* parent = nullptr;
    std::string title;
    Scope* scope = nullptr;
    std::vector<Group*> bases;
    std::vector<Mark> marks;
    Terms set_ups;
    Terms tear_downs;
    bool is_template = false;  // Its tests run only where something includes them.
};

struct DeclaredTest {
    Group* group = nullptr;
    std::string name;
    Term body;
    SourceLine line;
    std::vector<Mark> marks;
    std::vector<Bypass> bypasses;  // Those that its declaration stood under.
    std::vector<SourceLine> rows;  // Of the loops that it stood in.
    Hash setting = 0;
    bool shadows_namesake = false;
};

// What a term's handle stands for.
struct Object {
    enum Kind { module, function, type, instance };

    Kind kind = function;
    const Code* code = nullptr;
    Scope* scope = nullptr;    // Its members; for a function, where it was written.
    Group* group = nullptr;    // Of a type.
    Term overloaded;           // An earlier function of the same name.
    bool is_variable = false;  // RSpec's `let`, which runs once.
};

struct Module {
    SourceFile* file = nullptr;
    bool is_production = false;
    Scope* scope = nullptr;  // Null until it has run.
    std::vector<Scope*> type_scopes;

    std::vector<DeclaredTest> tests;
    std::vector<std::pair<std::string, Term>> functions;
    std::vector<SourceLine> focuses;
    Test top_level;  // What it asserts outside its tests.

    std::optional<std::vector<Module*>> neighbours;
    std::map<std::string, Scope*, std::less<>> borrowed;  // Where its other names were found.
};

// Both sides share the files that the change left alone.
using SourceFiles = std::map<std::string, std::shared_ptr<SourceFile>>;

class Program {
public:
    Program(const FileTree& tree, const Layout& layout, const Language& language,
            SourceFiles& unchanged)
        : tree_(tree), layout_(layout), language_(language), unchanged_(unchanged) {}

    const Layout& layout() const { return layout_; }
    const Language& language() const { return language_; }

    // Null if this side has no such file.
    Module* find_module(const std::string& path);

    // The test code whose names a module can use, the closest first.
    const std::vector<Module*>& neighbours_of(Module& module);

    Scope& new_scope(Module* module, Scope* parent);
    Group& new_group(Group group) { return groups_.emplace_back(std::move(group)); }
    size_t scope_count() const { return scopes_.size(); }

    // `term`, from now on standing for `object`.
    Term define(const Term& term, Object object);
    Object* object_of(const Term& term);  // Null unless the term stands for one.

    std::set<const Code*> entered;  // The functions that some test has run.

private:
    const FileTree& tree_;
    const Layout& layout_;
    const Language& language_;
    SourceFiles& unchanged_;
    SourceFiles changed_;
    std::map<std::string, Module> modules_;
    std::deque<Scope> scopes_;
    std::deque<Group> groups_;
    std::deque<Object> objects_;
};

// Whether the code in `file` can use the names that the file at `path` defines.
bool can_see(SourceFile& file, const std::string& path, const Program& program);

}  // namespace specgate::inline assertions::reading
