#include "assertions/interpreter/variables.h"

#include "assertions/model/folding.h"

namespace specgate::inline assertions::reading {
namespace {

Binding value_in(const Journal::Writes& writes, const Journal::Writes::key_type& variable) {
    if (const auto written = writes.find(variable); written != writes.end()) {
        return written->second;
    }
    const auto& names = variable.first->names;
    const auto kept = names.find(variable.second);
    return kept == names.end() ? Binding{} : kept->second;
}

Binding either_of(const Term& condition, const Binding& taken, const Binding& other) {
    if (!taken.value || !other.value) {
        return taken.value ? taken : other;
    }
    // Of two definitions for different platforms, either one will do.
    if (taken.value->handle != 0 && other.value->handle != 0 && truth_of(condition) != false) {
        return taken;
    }
    return {fold(op::choice, {condition, taken.value, other.value}),
            taken.inputs.size() > other.inputs.size() ? taken.inputs : other.inputs};
}

}  // namespace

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
    Writes merged = taken;
    merged.insert(other.begin(), other.end());
    for (auto& [variable, binding] : merged) {
        binding = either_of(condition, value_in(taken, variable), value_in(other, variable));
    }
    for (auto& [variable, binding] : merged) {
        write(*variable.first, variable.second, std::move(binding));
    }
}

}  // namespace specgate::inline assertions::reading
