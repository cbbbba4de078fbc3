// Sends prepared requests, and steps aside where their names are taken.
#pragma once

#include <optional>
#include <string>

#include "contracts/cases/suite.h"
#include "runner/calls/prepared.h"
#include "runner/calls/session.h"

namespace specgate::inline runner {

struct Answer {
    Prepared request;  // As it was last sent.
    Exchange exchange;
    std::string line;  // The curl command, without the request's steps.
    bool is_first_call = false;
    Made* made = nullptr;  // What the run keeps of it, if it succeeded.

    // 0 without a whole response.
    int status() const { return exchange.mishap == Mishap::none ? exchange.response.status : 0; }
    bool has_succeeded() const { return is_success(status()) || status() == 303; }
    bool is_missing() const { return status() == 404 || status() == 410; }
    Interaction call() const { return {request.operation, request.inputs, exchange.response}; }
};

// Only the guard can make one, so no write goes round it.
class WriteKey {
    friend class Guard;
    WriteKey() = default;
};

class Caller {
public:
    Caller(const ContractSuite& suite, Session& session) : suite_(suite), session_(session) {}

    const ContractSuite& suite() const { return suite_; }
    Session& session() const { return session_; }

    // Sends a case's own request, or its control. If a valid write is refused since its names are
    // taken, as by an earlier run, it is sent with others.
    Answer call(const WriteKey& key, const Case& test_case, Prepared request) const;

    // These send a request of the guard's own, once. Its answer is no check's, unless it is the
    // operation's first.
    Answer probe(const WriteKey& key, const Case& test_case, Prepared request) const;
    Answer look(Prepared read) const;

    // Keeps what is wrong with an answer that served another check.
    void keep_strays(const Answer& answer) const;
    void keep_strays_of_first_call(const Answer& answer) const;

private:
    Answer send_once(const Case& test_case, Prepared request) const;
    std::optional<Prepared> renamed(const Case& test_case, const Answer& refusal, int seed) const;

    const ContractSuite& suite_;
    Session& session_;
};

}  // namespace specgate::inline runner
