- id: specgate
  name: specgate
  description: Refuse a commit that weakens a test without a matching change to the spec.
  entry: packaging/pre-commit.sh gate --staged
  language: script
  pass_filenames: false
  always_run: true
