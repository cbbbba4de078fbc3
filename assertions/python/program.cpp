#include "assertions/python/program.h"

#include <algorithm>
#include <utility>

#include "support/unicode.h"

extern "C" const TSLanguage* tree_sitter_python();

namespace specgate::inline assertions::reading::python {
namespace {

constexpr size_t most_ancestors = 64;

}  // namespace

const Binding* Scope::find(std::string_view name) const {
    const auto found = names.find(name);
    return found == names.end() ? nullptr : &found->second;
}

SourceLine Module::line_of(const Node& node) const {
    if (node.line == 0) {
        return {};
    }
    const std::string_view all = source;
    const auto offset = static_cast<size_t>(node.text.data() - all.data());
    const size_t start = offset == 0 ? 0 : all.rfind('\n', offset - 1) + 1;
    const size_t end = all.find('\n', offset + node.text.size());
    return {path, node.line, all.substr(start, end - start)};
}

SourceLine Module::first_line_of(const Node& node) const {
    SourceLine line = line_of(node);
    line.text = line.text.substr(0, line.text.find('\n'));
    return line;
}

Module* Program::find_file(const FileTree& tree, const Layout& layout, const std::string& path) {
    const auto [entry, is_new] = modules_.try_emplace(path);
    if (!is_new || !layout.paths().contains(path)) {
        return entry->second.get();
    }
    const std::optional<std::string> bytes = tree.read(path);
    if (!bytes) {
        return nullptr;
    }
    entry->second = std::make_unique<Module>();
    Module& module = *entry->second;
    module.path = path;
    module.source = repair_utf8(decode_text(*bytes));
    module.syntax = parse(module.source, tree_sitter_python());
    module.is_production = !layout.is_test_code(path);
    module.scope.module = &module;
    return &module;
}

Scope& Program::new_scope(Module* module, Scope* parent) {
    return scopes_.emplace_back(Scope{module, parent});
}

Term Program::define(const Term& term, Object object) {
    objects_.push_back(std::move(object));
    return with_handle(term, objects_.size());
}

Object* Program::object_of(const Term& term, Object::Kind kind) {
    if (!term || term->handle == 0 || objects_[term->handle - 1].kind != kind) {
        return nullptr;
    }
    return &objects_[term->handle - 1];
}

Module* Side::find_module(std::string_view name, const Module& importer) const {
    for (const std::string& path : layout.candidates_for(name, importer.path)) {
        Module* module =
            path == importer.path && !name.starts_with('.') ? nullptr : find_file(path);
        if (module != nullptr) {
            return module;
        }
    }
    return nullptr;
}

std::vector<const Object*> lineage_of(const Side& side, const Term& type) {
    std::vector<const Object*> lineage;
    Terms pending = {type};
    while (!pending.empty() && lineage.size() < most_ancestors) {
        const Object* object = side.program.object_of(pending.back(), Object::type);
        pending.pop_back();
        if (object != nullptr && std::ranges::find(lineage, object) == lineage.end()) {
            lineage.push_back(object);
            pending.insert(pending.end(), object->parents.rbegin(), object->parents.rend());
        }
    }
    return lineage;
}

}  // namespace specgate::inline assertions::reading::python
