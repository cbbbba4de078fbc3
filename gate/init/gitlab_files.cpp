// GitLab merges the files key by key: a file wins over those that it includes, and a later include
// over an earlier one.
#include "gate/init/gitlab_files.h"

#include <algorithm>

#include "support/text.h"

namespace specgate::inline gate::setup {

GitlabFiles::GitlabFiles(const Survey& survey) {
    add(gitlab_pipeline_path, survey);
}

void GitlabFiles::add(const std::string& path, const Survey& survey) {
    const std::string text = survey.text_of(path);
    if (trim(text).empty() || path == gitlab_job_path ||
        std::ranges::count(documents_, path, &Document::path) > 0) {
        return;
    }
    const Node root = documents_.emplace_back(path, text).root();
    for (const auto& [name, value] : root.members()) {
        definitions_[name].push_back(value);
    }
    std::vector<Node> includes = items_or_itself(root["include"]);
    std::ranges::reverse(includes);
    for (const Node& entry : includes) {
        const std::string local = (entry.is_object() ? entry["local"] : entry).text();
        if (local.empty() || contains(local, "://")) {
            includes_foreign_files_ = true;
            continue;
        }
        const std::string glob = replace_all(local, "**.", "**/*.");
        for (const std::string& file : survey.find((glob.starts_with('/') ? "." : "./") + glob)) {
            add(file, survey);
        }
    }
}

std::vector<std::string> GitlabFiles::jobs() const {
    std::vector<std::string> names;
    for (const auto& [name, definitions] : definitions_) {
        const bool is_job =
            key_of(name, "script") || key_of(name, "trigger") || key_of(name, "run");
        if (is_job && !name.starts_with('.') && name != "variables") {
            names.push_back(name);
        }
    }
    return names;
}

Node GitlabFiles::setting(const std::string& key) const {
    const auto found = definitions_.find(key);
    return found == definitions_.end() ? Node() : found->second.front();
}

Node GitlabFiles::key_of(const std::string& name, const std::string& key) const {
    constexpr int max_depth = 11;  // As GitLab has it.
    return inherited(name, key, max_depth);
}

Node GitlabFiles::own_key(const std::string& name, const std::string& key) const {
    const auto found = definitions_.find(name);
    if (found == definitions_.end()) {
        return {};
    }
    for (const Node& definition : found->second) {
        if (definition.is_object() && definition[key]) {
            return definition[key];
        }
    }
    return {};
}

// Of the jobs that one extends, the last wins.
Node GitlabFiles::inherited(const std::string& name, const std::string& key, int depth) const {
    if (depth < 0) {
        throw Error("the job " + name + " extends itself, or too many others");
    }
    Node value = own_key(name, key);
    std::vector<Node> parents = items_or_itself(own_key(name, "extends"));
    for (; !value && !parents.empty(); parents.pop_back()) {
        value = inherited(parents.back().text(), key, depth - 1);
    }
    return value;
}

std::vector<Node> items_or_itself(Node node) {
    return node.is_text() || node.is_object() ? std::vector{node} : node.items();
}

}  // namespace specgate::inline gate::setup
