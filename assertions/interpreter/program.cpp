#include "assertions/interpreter/program.h"

#include <algorithm>

#include "assertions/model/folding.h"
#include "assertions/model/lists.h"
#include "support/unicode.h"

namespace specgate::inline assertions::reading {
namespace {

Binding value_in(const Journal::Writes& writes, const Journal::Writes::key_type& variable) {
    const Binding* binding = find_value(writes, variable);
    binding = binding != nullptr ? binding : find_value(variable.first->names, variable.second);
    return binding != nullptr ? *binding : Binding{};
}

// `boost::error_code` and `asio::error_code`
bool are_namesakes(const Term& first, const Term& second) {
    return is_member(first) && is_member(second) && first->text == second->text &&
           is_name(first->operands[0]) && is_name(second->operands[0]);
}

// A row that one side of a branch fills in is still that row, with a choice in the changed fields.
// Absent unless both are versions of one map.
Term either_row(const Term& condition, const Term& taken, const Term& other) {
    const auto is_shared = [&](const Term& entry) {
        return std::ranges::count(other->operands, entry) > 0;
    };
    if (!is_map(taken) || !is_map(other) || truth_of(condition) ||
        std::ranges::none_of(taken->operands, is_shared)) {
        return nullptr;
    }
    Terms entries = other->operands;
    append(entries, taken->operands);
    for (Term& entry : entries) {
        const Term key = is_pair(entry) ? entry->operands[0] : nullptr;
        const auto field_in = [&](const Term& row) {
            const auto has_key = [&](auto& one) {
                return is_pair(one) && same(one->operands[0], key);
            };
            const Term found = find_term(row->operands, has_key);
            return found ? found->operands[1] : make_null();
        };
        if (key && field_in(taken) != field_in(other)) {
            entry =
                make_list({key, fold(op::choice, {condition, field_in(taken), field_in(other)})});
        }
    }
    return make_map(entries);
}

Binding either_of(const Term& condition, const Binding& taken, const Binding& other) {
    if (!taken.value || !other.value) {
        return taken.value ? taken : other;
    }
    // Of two definitions for different platforms, either one will do.
    const bool are_definitions = (taken.value->handle != 0 && other.value->handle != 0) ||
                                 (is_name(condition) && are_namesakes(taken.value, other.value));
    if (are_definitions && truth_of(condition) != false) {
        return taken;
    }
    const Term row = either_row(condition, taken.value, other.value);
    return {row ? row : fold(op::choice, {condition, taken.value, other.value}),
            taken.inputs.size() > other.inputs.size() ? taken.inputs : other.inputs};
}

}  // namespace

Scope* Scope::find_holder(std::string_view name) {
    if (bases.empty()) {
        return names.contains(name) ? this : nullptr;
    }
    const std::vector<Scope*> scopes = lineage();
    const auto found =
        std::ranges::find_if(scopes, [&](Scope* scope) { return scope->names.contains(name); });
    return found == scopes.end() ? nullptr : *found;
}

std::vector<Scope*> Scope::lineage() {
    std::vector<Scope*> scopes;
    for (std::vector<Scope*> pending = {this}; !pending.empty();) {
        Scope* scope = pending.back();
        pending.pop_back();
        // Several bases may share one of their own.
        if (std::ranges::find(scopes, scope) == scopes.end()) {
            scopes.push_back(scope);
            pending.insert(pending.end(), scope->bases.rbegin(), scope->bases.rend());
        }
    }
    return scopes;
}

Bindings Scope::members() {
    Bindings all;
    for (const Scope* scope : lineage()) {
        all.insert(scope->names.begin(), scope->names.end());
    }
    return all;
}

const Mark* Object::find_mark(std::string_view name_ending) const {
    return find_first(
        marks, [&](const Mark& mark) { return call_in(mark.call).name().ends_with(name_ending); });
}

Module* Program::find_module(const std::string& path) {
    const auto [entry, is_new] = modules_.try_emplace(path);
    Module& module = entry->second;
    if (is_new && layout_.has_file(path)) {
        const bool is_changed = layout_.changed().contains(path);
        const FileTree& tree = is_changed ? tree_ : head_;
        SourceFiles& files = is_changed ? changed_ : unchanged_;
        if (const auto bytes = files.contains(path) ? std::nullopt : tree.read(path)) {
            files.try_emplace(path, path, repair_utf8(decode_text(*bytes)), language());
        }
        module.file = files.contains(path) ? &files.at(path) : nullptr;
        module.is_production = !layout_.test_code().contains(path);
        module.is_opaque = module.is_production && !language().has_tests_in_production_files;
    }
    return module.file != nullptr ? &module : nullptr;
}

Module* Program::find_package(const Object& package) {
    Module& importer = *package.scope->module;
    const auto [known, is_new] = importer.packages.try_emplace(package.path);
    if (is_new) {
        for (const std::string& path :
             language().paths_of_import(package.path, importer.file->path(), layout_)) {
            known->second = known->second != nullptr ? known->second : find_module(path);
        }
    }
    return known->second;
}

const std::vector<Module*>& Program::neighbours_of(Module& module) {
    if (module.neighbours) {
        return *module.neighbours;
    }
    const std::string& own = module.file->path();
    const auto is_seen = [&](const std::string& path) {
        return path != own && can_see(*module.file, path, *this);
    };
    const NeighbourIndex& index =
        neighbour_index_ ? *neighbour_index_ : neighbour_index_.emplace(layout_);
    std::vector<std::string> paths =
        filtered(index.candidates_for(own, module.file->text()), is_seen);
    std::ranges::stable_sort(paths, std::greater(), [&](const std::string& path) {
        return closeness_of(folder_of(path), own);
    });
    paths.resize(std::min(paths.size(), most_neighbours));
    const auto module_at = [&](const std::string& path) { return find_module(path); };
    std::erase(module.neighbours.emplace(transformed(paths, module_at)), nullptr);
    return *module.neighbours;
}

Scope& Program::new_scope(Module* module, Scope* parent) {
    return scopes_.emplace_back(Scope{module, parent, scopes_.size()});
}

Term Program::define(const Term& term, Object object) {
    objects_.push_back(std::move(object));
    return with_handle(term, objects_.size());
}

Object* Program::object_of(const Term& term) {
    return term && term->handle != 0 ? &objects_[term->handle - 1] : nullptr;
}

bool can_see(SourceFile& file, const std::string& path, const Program& program) {
    const bool shares_folder = folder_of(path) == folder_of(file.path());
    const bool is_helper = !program.layout().is_test_file(path);
    switch (program.language().visibility) {
        case Visibility::imports:
        case Visibility::modules: return file.mentions(stem_of(path));
        case Visibility::package:
            return shares_folder || (is_helper && file.mentions(package_of(path)));
        case Visibility::all_helpers: return is_helper;
        case Visibility::mentions: break;
    }
    const auto shares_top_level = program.language().shares_top_level;
    const std::string_view stem = stem_of(path);
    const size_t end_of_type = program.language().has_partial_types ? stem.find('.') : stem.size();
    return (shares_folder && shares_top_level != nullptr && shares_top_level(path)) ||
           file.mentions(stem.substr(0, end_of_type));
}

void Journal::write(Scope& scope, std::string_view name, Binding binding) {
    Binding& variable = scope.names[std::string(name)];
    entries_.push_back({&scope, std::string(name), std::exchange(variable, std::move(binding))});
}

Journal::Writes Journal::rewind(const Bookmark& bookmark) {
    Writes writes;
    for (; entries_.size() > bookmark.entries; entries_.pop_back()) {
        Entry& entry = entries_.back();
        if (entry.scope->age >= bookmark.scopes) {
            continue;
        }
        Binding& variable = entry.scope->names[entry.name];
        writes.try_emplace({entry.scope, entry.name}, variable);
        variable = std::move(entry.before);
        if (!variable.value) {
            entry.scope->names.erase(entry.name);
        }
    }
    return writes;
}

void Journal::merge(const Term& condition, const Writes& taken, const Writes& other) {
    Writes variables = taken;
    variables.insert(other.begin(), other.end());
    for (const auto& [variable, binding] : variables) {
        write(*variable.first, variable.second,
              either_of(condition, value_in(taken, variable), value_in(other, variable)));
    }
}

}  // namespace specgate::inline assertions::reading
