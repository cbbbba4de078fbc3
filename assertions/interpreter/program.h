// The test code of one side: its modules, and what reading them has defined.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "assertions/frameworks/marks.h"
#include "assertions/interpreter/layout.h"
#include "assertions/interpreter/neighbour_index.h"
#include "assertions/interpreter/source_file.h"

namespace specgate::inline assertions::reading {

struct Group;
struct Module;

// What a variable holds.
struct Binding {
    Term value;
    std::vector<Input> inputs;  // The last one is the assignment itself.
};
using Bindings = std::map<std::string, Binding, std::less<>>;

struct Scope {
    Module* module = nullptr;
    Scope* parent = nullptr;
    size_t age = 0;  // Later scopes have higher numbers.
    Bindings names;
    std::vector<Scope*> bases;
    bool is_shared = false;  // Of a type or a group of tests.
    Group* group = nullptr;  // Of a type.

    // In the scope itself or in its bases. Null if there is no such name.
    Scope* find_holder(std::string_view name);

    std::vector<Scope*> lineage();  // Itself and all of its bases, the nearest first.
    Bindings members();             // Its own and those that it inherits.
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

// A set-up whose value the test, and later fixtures, get as the argument of its name.
struct Fixture {
    std::string name;
    Term function;
    Term request;  // The argument that tells it of the test's row, if it has a use for that.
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
    std::vector<Fixture> fixtures;
    Terms arguments;  // Keywords, from the rows.
};

// What a term's handle stands for.
struct Object {
    // A package is a module that is known by its dotted name, and an alias a name taken from one.
    enum Kind { module, package, alias, function, type, instance };

    Kind kind = function;
    const Code* code = nullptr;
    Scope* scope = nullptr;    // Its members; for a function or an import, where it was written.
    std::string path;          // Of a package or an alias.
    Term self;                 // Of a bound method, or the instance behind `super`.
    Term overloaded;           // An earlier function of the same name.
    bool is_variable = false;  // RSpec's `let`, which runs once.
    bool shadows_namesake = false;
    std::vector<Mark> marks;       // A function's decorators, the outermost first.
    std::vector<Bypass> bypasses;  // Those that its definition stood under.

    const Mark* find_mark(std::string_view name_ending) const;
    bool has_mark(std::string_view name_ending) const { return find_mark(name_ending) != nullptr; }
};

struct Module {
    SourceFile* file = nullptr;
    bool is_production = false;
    bool is_opaque = false;  // Production code that the tests import; see production.h.
    bool is_imported = false;
    bool has_declared_tests = false;
    Scope* scope = nullptr;  // Null until it has run.
    std::vector<Scope*> type_scopes;

    std::vector<DeclaredTest> tests;
    std::vector<std::pair<std::string, Term>> functions;
    std::vector<SourceLine> focuses;
    Test top_level;  // What it asserts outside its tests.

    std::optional<std::vector<Module*>> neighbours;
    std::map<std::string, Scope*, std::less<>> borrowed;  // Where its other names were found.
    std::map<std::string, Module*> packages;              // What the dotted names in it stand for.
};

// Both sides share the files that the change left alone.
using SourceFiles = std::map<std::string, SourceFile>;

class Program {
public:
    // What the change left alone is read from `head` on either side, as that is quicker.
    Program(const FileTree& tree, const FileTree& head, const Layout& layout,
            SourceFiles& unchanged)
        : tree_(tree), head_(head), layout_(layout), unchanged_(unchanged) {}

    const Layout& layout() const { return layout_; }
    const Language& language() const { return layout_.language(); }

    // Null if this side has no such file.
    Module* find_module(const std::string& path);
    Module* find_package(const Object& package);

    // The test code whose names a module can use, the closest first.
    const std::vector<Module*>& neighbours_of(Module& module);

    Scope& new_scope(Module* module, Scope* parent);
    Group& new_group(Group group) { return groups_.emplace_back(std::move(group)); }
    size_t scope_count() const { return scopes_.size(); }

    // `term`, from now on standing for `object`.
    Term define(const Term& term, Object object);
    Object* object_of(const Term& term);  // Null unless the term stands for one.

    std::set<const Code*> entered;  // The functions that some test has run.
    std::unordered_set<std::string_view> entered_names;
    std::unordered_set<const Code*>
        demanding;  // The statements that were seen to demand something.
    std::unordered_set<const Code*> unchanged_bodies;  // Of the tests that are not read.

    // Of long helpers, for each form of call; see computations.cpp. Absent for one that has none.
    std::map<std::pair<const Code*, Hash>, Term> summaries;
    int import_depth = 0;

private:
    const FileTree& tree_;
    const FileTree& head_;
    const Layout& layout_;
    SourceFiles& unchanged_;
    SourceFiles changed_;
    std::optional<NeighbourIndex> neighbour_index_;
    std::unordered_map<std::string, Module> modules_;
    std::deque<Scope> scopes_;
    std::deque<Group> groups_;
    std::deque<Object> objects_;
};

// Whether the code in `file` can use the names that the file at `path` defines.
bool can_see(SourceFile& file, const std::string& path, const Program& program);

// Writes to variables that can be taken back: after one side of a branch, and after each test.
class Journal {
public:
    using Writes = std::map<std::pair<Scope*, std::string>, Binding>;

    struct Bookmark {
        size_t entries = 0;
        size_t scopes = 0;
    };

    explicit Journal(const Program& program) : program_(program) {}

    void write(Scope& scope, std::string_view name, Binding binding);
    Bookmark bookmark() const { return {entries_.size(), program_.scope_count()}; }

    // Restores the scopes that were there at the bookmark, and gives what was written to them.
    Writes rewind(const Bookmark& bookmark);

    // Writes what a variable holds after a branch, whichever side was taken.
    void merge(const Term& condition, const Writes& taken, const Writes& other);

private:
    struct Entry {
        Scope* scope;
        std::string name;
        Binding before;  // Without a value if the name was new.
    };

    const Program& program_;
    std::vector<Entry> entries_;
};

}  // namespace specgate::inline assertions::reading
