// A checkout in a scratch folder, in which commands use its code and not the working tree's.
#pragma once

#include <string>
#include <vector>

#include "repository/checkout/relocation.h"
#include "repository/git/worktree.h"
#include "runner/secrets/variables.h"

namespace specgate::inline repository {

class ScratchCheckout {
public:
    // Throws an Error if git fails.
    ScratchCheckout(const Repository& repository, const std::string& commit);

    const Relocation& roots() const { return roots_; }

    // Makes these paths what they are in the working tree, be that absent.
    void take_over(const std::vector<std::string>& paths) const;

    // The inherited search paths, such as PATH, with their entries in the working tree moved here.
    Environment search_paths() const;

    // Adds to a command's own variables what leads Python here, past what is installed.
    void redirect_imports(Variables& variables) const;

    // Its own copy of a path in the working tree; empty if that is elsewhere, or it has none.
    std::string counterpart_of(const std::string& path) const;

private:
    Worktree worktree_;
    Relocation roots_;
    ScratchFolder python_hook_;
};

}  // namespace specgate::inline repository
