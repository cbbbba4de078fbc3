// Test code in one small syntax, to which every language is lowered.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace specgate::inline assertions::reading {

// With each shape, its parts.
enum class Shape {
    nothing,
    number,  // As it is written.
    text,    // As its value.
    name,
    member,     // object
    item,       // object, key
    call,       // callee, arguments...
    keyword,    // value
    operation,  // operands...
    list,
    map,            // Keywords, lists of a key and a value, and whatever else a literal may hold.
    import,         // The text is a path, or empty for the file itself.
    await,          // value
    pattern,        // value, pattern
    package,        // The name that is taken from it, if any. The text is a module's dotted name.
    comprehension,  // value, clauses... Each is an `each` or a `branch` without a body.
    decorated,      // definition, decorators...

    block,     // Statements with a scope of their own.
    sequence,  // Statements without one.
    declare,   // target, value. Also a parameter with its default.
    assign,    // target, value. The text is the operator.
    function,  // list of parameters, body
    type,      // list of bases, body
    branch,    // condition, taken, other
    cases,     // subject, arms...
    arm,       // list of patterns, statements...
    loop,      // start, condition, step, body, what follows unless the loop is left
    each,      // target, collection, body, what follows unless the loop is left
    attempt,   // body, handlers and clean-ups..., what runs if nothing was raised
    handler,   // list of types, variable, body
    clean_up,  // body
    with,      // manager, target, body
    give,      // `return`: value
    stop,      // `break`
    next,      // `continue`
    raise,     // error

    inner,  // Only in a rule: the node stands for its one part.
};

struct Code {
    Shape shape = Shape::nothing;
    std::string text;
    std::vector<Code> parts;
    std::vector<Code> marks;  // The annotations of a function or type.
    int line = 0;
    int last_line = 0;
    bool is_async = false;

    // Nothing where the part is missing.
    const Code& operator[](size_t index) const;

    bool is_nothing() const { return shape == Shape::nothing; }
    bool is_spread() const { return shape == Shape::operation && text == "..."; }
    bool is_name(std::string_view name) const { return shape == Shape::name && text == name; }

    // A parameter without its default.
    const Code& target() const { return shape == Shape::declare ? (*this)[0] : *this; }

    // The statement with which a block ends. Any other code is its own.
    const Code& last_statement() const;

    // These look at every depth, but not into the functions that the code defines.
    bool holds(Shape wanted) const;
    bool mentions(std::string_view plain_names) const;  // With spaces between them.

    bool has_mark(std::string_view plain_names) const;

    // The first part that passes `test`, at any depth and also within functions. Null if none does.
    const Code* find_part(const std::function<bool(const Code&)>& test) const;
};

using Codes = std::vector<Code>;

// Code that stands on the same lines as `place`.
Code made_at(const Code& place, Shape shape, std::string_view text, Codes parts = {});
Code call_at(const Code& place, std::string_view callee, Codes arguments = {});

}  // namespace specgate::inline assertions::reading
