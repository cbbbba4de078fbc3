// What the tests change though it is not theirs, because they can put it back.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "contracts/resources/former_state.h"
#include "runner/calls/calls.h"

namespace specgate::inline runner {

class Loans {
public:
    Loans(const Caller& caller, const WriteKey& key) : caller_(caller), key_(key) {}
    ~Loans();  // Warns of what is still out, as when the service has gone down.
    Loans(const Loans&) = delete;
    Loans& operator=(const Loans&) = delete;

    // Keeps what `read` shows, before `write` changes it. Throws HeldBack if that could not be put
    // back faithfully.
    void borrow_setting(const Prepared& write, const Answer& read);

    // Why an item of the list could not be put back if `write` overwrote it; empty if it could.
    std::string obstacle_to_borrowing(const Prepared& write, const Answer& list,
                                      const Json& item) const;

    // Keeps each item that the list showed before `write`, and now shows otherwise. Returns
    // whether there is any.
    bool borrow_changed_items(const Prepared& write, const Answer& list);

    // Returns a violation for each that stays changed. Its operation then gets no further loan.
    std::vector<Violation> put_back();

private:
    enum class Shown { whole, in_list };

    struct Loan {
        Prepared write;  // A valid one, on the same path.
        Prepared read;
        Shown shown = Shown::whole;
        FormerState former;
    };

    std::optional<Loan> draft(const Prepared& write, const Answer& read, Shown shown) const;
    Json present_state(const Loan& loan) const;
    bool write_back(const Loan& loan, const Json& present) const;
    void rehearse(const Loan& loan);
    Violation report_loss(const Loan& loan);

    const Caller& caller_;
    const WriteKey& key_;
    std::vector<Loan> loans_;
    std::map<const Operation*, std::string> obstacles_;  // Empty for one that has been rehearsed.
};

}  // namespace specgate::inline runner
