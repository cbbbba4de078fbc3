// What is wrong with a spec or a fixture, gathered while the rest of it is still read.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "support/error.h"

namespace specgate::inline specs {

enum class Severity {
    flaw,    // A part cannot be read. Contract tests refuse such a spec.
    breach,  // A rule is broken, but all can be read.
    notice,  // It is allowed, and probably not meant.
};

struct Remark {
    Severity severity = Severity::flaw;
    std::string rule;  // "spec", "example" or "fixture"
    Position position;
    std::string message;
};

// "file:line: message"
std::string to_string(const Remark& remark);

// By file, then line, and without repeats.
void sort_remarks(std::vector<Remark>& remarks);

enum class OnFlaw { refuse, leave_out };

class Remarks {
public:
    explicit Remarks(OnFlaw on_flaw) : on_flaw_(on_flaw) {}

    // Reads one part of a spec. An Error in it passes through, or costs only that part.
    template <typename Reader>
    void attempt(const Reader& read) {
        try {
            read();
        } catch (const Error& error) {
            if (on_flaw_ == OnFlaw::refuse) {
                throw;
            }
            add(Severity::flaw, error.position(), error.reason());
        }
    }

    void add(Severity severity, const Position& position, const std::string& message);

    const std::vector<Remark>& all() const { return all_; }

private:
    OnFlaw on_flaw_;
    std::vector<Remark> all_;
    std::set<std::string> seen_;
};

}  // namespace specgate::inline specs
