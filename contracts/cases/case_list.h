// The cases of one operation, as they are gathered.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "contracts/cases/case.h"
#include "contracts/values/fixed_values.h"

namespace specgate::inline contracts {

class ContractSuite;

class CaseList {
public:
    CaseList(const ContractSuite& suite, const Operation& operation);

    const ContractSuite& suite() const { return suite_; }
    const Operation& operation() const { return operation_; }
    const FixedValues& fixed() const { return fixed_; }
    std::vector<Case>& cases() { return cases_; }

    // Adds the case as it is.
    void add(Case made);

    // Gives the case its own texts and its request, and adds it if that request, read back from its
    // bytes, breaks just the constraint that the expectation names, or none.
    bool propose(Case made);

private:
    const ContractSuite& suite_;
    const Operation& operation_;
    FixedValues fixed_;
    std::vector<Case> cases_;
    std::map<std::string, int> name_counts_;
};

// Each family of cases has a file of its own. `usual` is what usual_inputs() gives.
void add_whole_cases(CaseList& list);
void add_message_cases(CaseList& list, const SharedInputs& usual);
void add_credential_cases(CaseList& list, const SharedInputs& usual);
void add_story_cases(CaseList& list, const SharedInputs& usual);
void add_site_cases(CaseList& list, const SharedInputs& usual);
void add_response_type_cases(CaseList& list, const SharedInputs& usual);  // After the others.

}  // namespace specgate::inline contracts
