features:
- feature: few words per sentence
  learned:
  - {measure: words_per_sentence, harder: more}
- feature: few infrequent words
  learned:
  - {measure: infrequent_words_per_sentence, arguments: {anchor_word: [sheep, okapi]}, harder: more}
- feature: low age of acquisition
  learned:
  - {measure: mean_age_of_acquisition, harder: more}
  - {measure: max_age_of_acquisition, harder: more}
- feature: high concreteness
  learned:
  - {measure: mean_concreteness, harder: less}
- feature: no passive voice
  learned:
  - {measure: passive_clauses, harder: more}
- feature: low depth of the syntactic tree
  learned:
  - {measure: tree_depth, harder: more}
