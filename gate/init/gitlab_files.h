// A project's .gitlab-ci.yml with the files of its own that it includes, as one configuration.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "gate/init/survey.h"
#include "specs/documents/document.h"

namespace specgate::inline gate::setup {

constexpr const char* gitlab_pipeline_path = ".gitlab-ci.yml";
constexpr const char* gitlab_job_path = ".gitlab/specgate.yml";

class GitlabFiles {
public:
    // Throws an Error if one of the files is malformed.
    explicit GitlabFiles(const Survey& survey);

    // Without the hidden ones, whose names start with a dot.
    std::vector<std::string> jobs() const;

    // A top-level key's value, from the file that has the last word.
    Node setting(const std::string& key) const;

    // A key of a job, of what the job extends, or of a top-level map such as `workflow`.
    Node key_of(const std::string& name, const std::string& key) const;

    // Whether it includes a template, an address or another project's file.
    bool includes_foreign_files() const { return includes_foreign_files_; }

private:
    void add(const std::string& path, const Survey& survey);
    Node own_key(const std::string& name, const std::string& key) const;
    Node inherited(const std::string& name, const std::string& key, int depth) const;

    std::deque<Document> documents_;
    std::map<std::string, std::vector<Node>> definitions_;  // The weightiest comes first.
    bool includes_foreign_files_ = false;
};

// GitLab takes a single value wherever it takes a list.
std::vector<Node> items_or_itself(Node node);

}  // namespace specgate::inline gate::setup
