- id: bats-check
  name: bats check
  description: Find hard sentences, hard words and wordy phrases in prose.
  entry: bats check
  language: python
  files: (?i)\.(md|markdown|mdx|rst|adoc|asciidoc|tex)$
  # One process loads the model once, and starts its own workers if they pay.
  require_serial: true
