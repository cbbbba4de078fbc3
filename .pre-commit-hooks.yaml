- id: specgate
  name: specgate
  description: Refuse a commit that weakens a test without a matching change to the spec.
  entry: specgate gate --staged
  language: system
  pass_filenames: false
  always_run: true
