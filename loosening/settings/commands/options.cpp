// What a runner's arguments mean.
#include <array>

#include "assertions/model/lists.h"
#include "assertions/model/words.h"
#include "loosening/settings/commands/test_runs.h"
#include "loosening/settings/rules/rule.h"
#include "support/text.h"

namespace specgate::inline loosening {
namespace {

struct OptionVariable {
    const char* name;
    const char* tool;
    const char* option;  // The option that it sets; empty if its value is a list of options.
};

constexpr auto option_variables = std::to_array<OptionVariable>({
    {"PYTEST_ADDOPTS", "pytest", ""},
    {"PYTEST_TIMEOUT", "pytest", "--timeout="},
    {"GOFLAGS", "go", ""},
    {"MAVEN_ARGS", "maven", ""},
    {"MAVEN_OPTS", "maven", ""},
    {"SPEC_OPTS", "rspec", ""},
    {"GTEST_FILTER", "ctest", "--gtest_filter="},
    {"GTEST_FILTER", "gtest", "--gtest_filter="},
    {"NEXTEST_RETRIES", "cargo", "--retries="},
});

bool is_own_commit(const std::string& revision) {
    static const Pattern own(
        R"(^(HEAD|@)([~^]0)?$|github\.sha|head\.sha|GITHUB_SHA|CI_COMMIT_SHA)");
    return own.matches(revision);
}

class OptionReader {
public:
    explicit OptionReader(const TestRun& run)
        : run_(run), tool_(run.tool == "tox" ? "pytest" : run.tool), words_(run.arguments) {
        for (const OptionVariable& variable : option_variables) {
            const auto found = run.variables.find(variable.name);
            if (found != run.variables.end() && (tool_.empty() || tool_ == variable.tool)) {
                append(words_, split_arguments(variable.option + found->second));
            }
        }
    }

    Settings read() {
        for (; next_ < words_.size(); ++next_) {
            const std::string& word = words_[next_];
            if (word.starts_with('-') || word.starts_with("/p:")) {
                read_option(word);
            } else if (!is_value_of_option(word)) {
                read_operand(word);
            }
        }
        return std::move(settings_);
    }

private:
    Setting written(const std::string& key, const std::string& value) const {
        return {.tool = tool_,
                .key = key,
                .value = value,
                .position = run_.position,
                .spelling = key.empty() ? value : key};
    }

    const SettingRule* rule_for(const std::string& name) const {
        return find_first(option_rules(), [&](const SettingRule& rule) {
            const bool is_own = rule.applies_to(tool_) || rule.applies_to("nyc") ||
                                (tool_.empty() && (name.size() > 2 || name == "-k"));
            return is_own && rule.names.matches(name);
        });
    }

    // CTest's `--repeat until-fail` is no retry, and Gradle's `-x lint` skips no test.
    static bool is_harmless(const std::string& name, const std::string& value) {
        return (name == "--repeat" && value.starts_with("until-fail")) ||
               (is_listed(name, "-x --exclude-task") && !has_word(value, "test check"));
    }

    void read_option(const std::string& word) {
        const size_t sign = word.find('=');
        const std::string name = word.substr(0, sign);
        const bool has_next = next_ + 1 < words_.size() && !words_[next_ + 1].starts_with("--");
        const SettingRule* rule = rule_for(name);
        std::string value = sign != word.npos ? word.substr(sign + 1) : "";
        if (tool_ == "specgate" && name == "--base" && has_next && value.empty()) {
            value = words_[next_ + 1];
        }
        if (tool_ == "specgate" && name == "--base" && is_own_commit(value)) {
            settings_.push_back(written(name, value));  // It compares the change with itself.
        }
        if (rule == nullptr) {
            return;
        }
        const bool is_switch = rule->form == ValueForm::when_on;
        if (sign == word.npos && !is_switch && has_next && !name.starts_with("-D")) {
            value = words_[++next_];
        }
        if (!is_harmless(name, value)) {
            apply_rule(*rule, written(name, value.empty() ? "on" : value), settings_);
        }
    }

    // A word after an unknown option is taken for its value, unless it looks like a test's path.
    bool is_value_of_option(const std::string& word) const {
        static const Pattern switch_name(
            "^-(-|[vqxs]+|-?(verbose|release|locked|all|all-\\w+|workspace|race|ci|bail|recursive|"
            "exit|no-[\\w-]+|coverage|run|runInBand|lib))$");
        static const Pattern takes_path(
            "^--?(r|c|o|p|require|import|file|config|cov|cov-config|rootdir|reporter|project|"
            "junit-?xml|out\\w*|cover\\w+|setup\\w+|loader|format|manifest-path)$");
        static const Pattern test_path(R"((^|[/._])(tests?|specs?|e2e)([/._]|$)|\.\.\.$|^\.$)");
        const std::string before = next_ > 0 ? words_[next_ - 1] : "";
        const bool takes_value =
            before.starts_with('-') && !contains(before, "=") && !switch_name.matches(before);
        return takes_value &&
               (tool_ == "cargo" || takes_path.matches(before) || !test_path.matches(word));
    }

    void add(SettingEffect effect, const std::string& value, const std::string& word) {
        static const SettingRule picks("", "", SettingEffect::picks_files);
        Setting setting = written("", value);
        setting.spelling = word;
        if (effect == SettingEffect::picks_files) {
            apply_rule(picks, setting, settings_);
        } else {
            setting.effect = effect;
            settings_.push_back(std::move(setting));
        }
    }

    // A Go package is one folder: "./api". Only "./api/..." includes the folders below it.
    void read_go_package(const std::string& word) {
        constexpr std::string_view excluder = "grep -v";
        if (const size_t at = word.find(excluder); at != std::string::npos) {
            const std::vector<std::string> filter = split_arguments(word.substr(at));
            add(SettingEffect::skips_files, filter.size() > 2 ? filter[2] : word,
                std::string(excluder));
        } else if (word == ".") {
            add(SettingEffect::picks_files, "^[^/]+$", "test");
        } else if (word.starts_with("./")) {
            add(SettingEffect::picks_files,
                word.ends_with("...") ? word.substr(0, word.size() - 3) : word + "/*.go", word);
        }
    }

    void read_operand(const std::string& word) {
        if (tool_ == "go") {
            read_go_package(word);
        } else if (tool_ == "cargo" && !word.starts_with('$') && !word.starts_with('+') &&
                   !is_listed(word, "test nextest run llvm-cov tarpaulin hack")) {
            add(SettingEffect::picks_names, word, word);
        } else if (is_listed(run_.tool,
                             "pytest jest vitest mocha ava playwright node rspec phpunit")) {
            add(SettingEffect::picks_files, word, word);
        }
    }

    const TestRun& run_;
    std::string tool_;
    std::vector<std::string> words_;
    size_t next_ = 0;
    Settings settings_;
};

}  // namespace

Settings settings_in_arguments(const TestRun& run) {
    return OptionReader(run).read();
}

}  // namespace specgate::inline loosening
