# Your rules, on top of the built-in ones. Leave out "extends" to start from nothing.
# Check them:       bats catalogue check DIR --texts FILE
# Train with them:  bats train RATED --start-from default --catalogue DIR -o mine.json
# See their worth:  bats inspect mine.json OTHER-RATED --catalogue DIR
extends: builtin

features:
- feature: no legal jargon
  category: Lexical
  advice: Replace legal jargon with everyday words.
  interpretations:
  - measure: legal_words    # a function in labeling_functions/
    votes: complex          # simple or complex
    when: over              # at most, under, at least or over
    thresholds: [0, 1, 2]   # one rule for each
  - measure: legal_words
    votes: simple
    when: at most
    thresholds: [0]

- feature: few questions
  category: Pragmatic
  advice: Answer questions rather than asking them.
  interpretations:
  - measure: question_marks
    votes: complex
    when: over
    thresholds: [1]

# Two more kinds of entry for a feature:
#  learned: [{measure: legal_words, harder: more}]    # no thresholds: training finds them
#  interpretations: [{labeling_function: my_lf}]      # a Snorkel function, which votes by itself
