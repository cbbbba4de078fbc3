// The Python code of one side: its modules, and the objects that reading them has made.
#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "assertions/model/flow.h"
#include "assertions/python/layout.h"
#include "assertions/syntax/tree.h"
#include "support/file_tree.h"

namespace specgate::inline assertions::reading::python {

struct Module;

struct Scope {
    Module* module = nullptr;
    Scope* parent = nullptr;
    Bindings names;
    std::set<std::string, std::less<>> outer_names;  // Declared `nonlocal`.

    const Binding* find(std::string_view name) const;  // Null unless it is among `names`.
};

struct Module {
    std::string path;
    std::string source;
    Syntax syntax;

    // Production code is what the tests test, so we take its names and never look into it.
    bool is_production = false;
    bool has_run = false;
    Scope scope;
    std::vector<std::string> star_imports;
    Test top_level;  // What importing it asserts and skips.

    SourceLine line_of(const Node& node) const;
    SourceLine first_line_of(const Node& node) const;
};

struct Decorator {
    Term value;
    SourceLine line;
};

// What a term's handle stands for.
struct Object {
    enum Kind { module, import, function, type, instance };

    Kind kind = function;
    const Node* node = nullptr;  // The definition of a function or type.
    Scope* scope = nullptr;      // Its attributes; for a function or import, where it was written.
    Terms parents;               // Of a type; for an instance, its type.
    std::vector<Decorator> decorators;
    std::vector<Bypass> bypasses;  // Those that its definition stood under.
    Term self;                     // Of a bound method, or the instance behind `super()`.
    std::string module_name;       // Of a module or import.
    std::string member;            // Of `from module_name import member`.
    bool shadows_namesake = false;
};

class Program {
public:
    // Parses a file once. Null if this side has no such file.
    Module* find_file(const FileTree& tree, const Layout& layout, const std::string& path);

    Scope& new_scope(Module* module, Scope* parent);

    // `term`, from now on standing for `object`.
    Term define(const Term& term, Object object);

    // Null unless the term stands for an object of that kind.
    Object* object_of(const Term& term, Object::Kind kind);

private:
    std::map<std::string, std::unique_ptr<Module>> modules_;
    std::deque<Scope> scopes_;
    std::deque<Object> objects_;
};

// One side of the change, as the interpreter needs it.
struct Side {
    const FileTree& tree;
    const Layout& layout;
    Program& program;

    Module* find_file(const std::string& path) const {
        return program.find_file(tree, layout, path);
    }
    Module* find_module(std::string_view name, const Module& importer) const;
};

// A class and the ancestors that the tests define, nearest first.
std::vector<const Object*> lineage_of(const Side& side, const Term& type);

}  // namespace specgate::inline assertions::reading::python
