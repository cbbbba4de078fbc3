# What `specgate gate` compares between a change and its base. Commands run with sh, first in a
# clean checkout of the base and then in your working tree.

# The specs. A weaker test passes the gate only where one of these changes to match.
apis:
{apis}
# Your own tests. Each command writes a report into $REPORT_DIR, and only new failures block.
suites:
{suites}
# What git ignores and your commands need. The base's checkout gets a copy. Do not list what is
# built from your code: make that in `setup`.
{copy}

# These are the defaults. The gate takes the policy from the target branch, not from the change.
# policy:
#   loosening: block         # or report, for your first weeks
#   changed_behaviour: api   # or approval, or report: old tests that the new code fails
#   breaking: report         # or block: spec changes that break clients
#   spec_loosening: report   # or approval: spec changes that weaken the tests
#   flaky: tolerate          # or block
