#include "assertions/interpreter/program.h"

#include <algorithm>
#include <utility>

#include "support/unicode.h"

namespace specgate::inline assertions::reading {
namespace {

constexpr size_t most_neighbours = 200;

}  // namespace

Scope* Scope::find_holder(std::string_view name) {
    if (names.contains(name)) {
        return this;
    }
    std::vector<Scope*> pending(bases.rbegin(), bases.rend());
    std::set<const Scope*> searched;  // Several bases may share one of their own.
    while (!pending.empty()) {
        Scope* base = pending.back();
        pending.pop_back();
        if (base->names.contains(name)) {
            return base;
        }
        if (searched.insert(base).second) {
            pending.insert(pending.end(), base->bases.rbegin(), base->bases.rend());
        }
    }
    return nullptr;
}

Module* Program::find_module(const std::string& path) {
    const auto [file, is_new] =
        (layout_.changed().contains(path) ? changed_ : unchanged_).try_emplace(path);
    if (const std::optional<std::string> bytes = is_new ? tree_.read(path) : std::nullopt) {
        file->second = std::make_shared<SourceFile>(path, decode_text(*bytes), language_);
    }
    if (!file->second) {
        return nullptr;
    }
    Module& module = modules_[path];
    module.file = file->second.get();
    module.is_production = !layout_.test_code().contains(path);
    return &module;
}

const std::vector<Module*>& Program::neighbours_of(Module& module) {
    if (module.neighbours) {
        return *module.neighbours;
    }
    const std::string& own = module.file->path();
    std::vector<std::string> paths;
    std::ranges::copy_if(
        layout_.test_code(), std::back_inserter(paths),
        [&](const std::string& path) { return path != own && can_see(*module.file, path, *this); });
    std::ranges::stable_sort(paths, std::greater(), [&](const std::string& path) {
        return closeness_of(folder_of(path), own);
    });
    paths.resize(std::min(paths.size(), most_neighbours));
    std::vector<Module*>& neighbours = module.neighbours.emplace();
    for (const std::string& path : paths) {
        if (Module* neighbour = find_module(path)) {
            neighbours.push_back(neighbour);
        }
    }
    return neighbours;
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
        case Visibility::imports: return file.mentions(stem_of(path));
        case Visibility::package:
            return shares_folder || (is_helper && file.mentions(package_of(path)));
        case Visibility::all_helpers: return is_helper;
        case Visibility::mentions: break;
    }
    const auto shares_top_level = program.language().shares_top_level;
    return (shares_folder && shares_top_level != nullptr && shares_top_level(path)) ||
           file.mentions(stem_of(path));
}

}  // namespace specgate::inline assertions::reading
