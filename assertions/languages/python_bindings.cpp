#include "assertions/languages/python_bindings.h"

#include <algorithm>
#include <utility>

#include "support/text.h"

namespace specgate::inline assertions::reading::python {
namespace {

// After `nonlocal name`, to set the name changes the variable of an outer function.
void assign_outwards(Code& code, std::string_view name) {
    if (code.shape == Shape::declare && code[0].is_name(name)) {
        code.shape = Shape::assign;
        code.text.clear();
    }
    for (Code& part : code.parts) {
        if (part.shape != Shape::function) {
            assign_outwards(part, name);
        }
    }
}

}  // namespace

Code lower_assignment(const Node& node, const Lowering& lowering) {
    const Node& target = node["left"];
    if (target["attribute"].text == "__test__" && node["right"].kind == "false") {
        Code hidden = lowering.apply(node, Shape::decorated, "left/object 'nottest");
        return lowering.make_declaration(node, target["object"].text, std::move(hidden));
    }
    const bool is_annotated = node.find("type") != nullptr;
    return lowering.apply(node, Shape::declare, "left right", is_annotated ? "=field" : "");
}

Code lower_function(const Node& node, const Lowering& lowering) {
    Code function = lowering.apply(node, Shape::function, "[parameters/*] body", "name");
    function.parts[1].shape = Shape::block;
    for (const Node* name : select(node, "body/nonlocal_statement/*")) {
        assign_outwards(function.parts[1], name->text);
    }
    return lowering.make_declaration(node, node["name"].text, std::move(function));
}

Code lower_decorated(const Node& node, const Lowering& lowering) {
    Code declaration = lowering.lower(node["definition"]);
    if (declaration.shape == Shape::declare) {
        Code decorated = lowering.apply(node, Shape::decorated, "none decorator/0+");
        decorated.parts[0] = std::move(declaration.parts[1]);
        declaration.parts[1] = std::move(decorated);
        declaration.line = node.line;
    }
    return declaration;
}

// `import a.b` binds `a`, while `import a.b as c` and `from a import b` bind what `a.b` is.
Code lower_import(const Node& node, const Lowering& lowering) {
    const std::string_view source = node["module_name"].text;
    Code imports = lowering.make(node, Shape::sequence);
    for (const Node* item : select(node, "name,wildcard_import")) {
        const bool has_alias = item->kind == "aliased_import";
        const std::string_view name =
            has_alias ? (*item)["name"].text : item->text.substr(0, item->text.find('.'));
        Code package = lowering.make(node, Shape::package, source.empty() ? name : source);
        if (!source.empty()) {
            package.parts.push_back(lowering.make(node, Shape::name, name));
        }
        imports.parts.push_back(lowering.make_declaration(
            node, has_alias ? (*item)["alias"].text : name, std::move(package)));
    }
    return imports;
}

std::vector<std::string> paths_of_import(std::string_view name, std::string_view importer,
                                         const Layout& layout) {
    const size_t dots = std::min(name.find_first_not_of('.'), name.size());
    const std::string relative = replace_all(std::string(name.substr(dots)), ".", "/");
    if (dots > 0) {
        std::string_view folder = folder_of(importer);
        for (size_t level = 1; level < dots; ++level) {
            folder = folder_above(folder);
        }
        const std::string stem = std::string(folder) + relative;
        return {stem + ".py", stem + (relative.empty() ? "__init__.py" : "/__init__.py")};
    }
    std::vector<std::string> paths;
    for (const std::string& path :
         layout.files_named(relative.substr(folder_of(relative).size()))) {
        const std::string ending =
            relative + (path.ends_with("/__init__.py") ? "/__init__.py" : ".py");
        if (path == importer || !("/" + path).ends_with("/" + ending)) {
            continue;
        }
        // What lies inside a package is not on the search path: app/json.py is not `json`.
        const std::string root = path.substr(0, path.size() - ending.size());
        const bool is_beside_tests =
            importer.starts_with(root) && layout.test_code().contains(path);
        if (is_beside_tests || !layout.has_file(root + "__init__.py")) {
            paths.push_back(path);
        }
    }
    std::ranges::stable_sort(paths, std::greater(), [&](const std::string& path) {
        return closeness_of(folder_of(path), importer);
    });
    return paths;
}

}  // namespace specgate::inline assertions::reading::python
