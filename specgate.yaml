# For specgate's gate on its own changes, which .ci/run starts.
tests:
  # These are named for what they handle, and hold no tests.
  exclude: ["assertions/**/test_*", "cli/**/test_*", "gate/**/test_*", "runner/**/test_*"]
