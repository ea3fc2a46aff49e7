# The catalogue of Kreutz, Haak, Engelmann and Schaer (2024), "BATS: BenchmArking Text Simplicity":
# 37 features, 135 interpretations and 1,249 parametrizations. docs/rules.md explains the keys.
#
# Thresholds stand as published, apparent slips included (a ratio of 6.25, say): pruning drops what says
# nothing. Under `published` are an interpretation's first column in the authors' label matrix and its
# rules' names there, with {t} for the threshold and {0} for the argument.

features:

- feature: average lexical richness
  category: Lexical
  subcategory: Vocabulary Usage/Synonymy
  citation: Štajner et al. (2020a)
  advice: Say less in each sentence, and keep to one word for one thing.
  interpretations:
  - measure: distinct_lemmas_per_sentence
    votes: simple
    when: at most
    thresholds: [5, 10, 15, 20, 25]
    published: {column: 617, name: "num_unique_lemmas_label=0_thresh={t}"}
  - measure: distinct_lemmas_per_sentence
    votes: complex
    when: over
    thresholds: [15, 20, 25, 30, 35, 40, 45, 50]
    published: {column: 622, name: "num_unique_lemmas_label=1_thresh={t}"}
  - measure: distinct_lemma_ratio
    votes: simple
    when: at most
    thresholds: [0.5, 0.6, 6.25, 0.65, 0.675, 0.7, 0.75, 0.8, 0.85, 0.9]
    published: {column: 630, name: "num_unique_lemmas_norm_label=0_thresh={t}"}
  - measure: distinct_lemma_ratio
    votes: complex
    when: over
    thresholds: [0.5, 0.6, 0.7, 0.8, 0.9]
    published: {column: 640, name: "num_unique_lemmas_norm_label=1_thresh={t}"}

- feature: few content words
  category: Lexical
  subcategory: Vocabulary Usage
  citation: Scarton et al. (2018)
  advice: Spread the information out, so that each sentence carries fewer ideas.
  interpretations:
  - measure: content_word_ratio
    votes: simple
    when: at most
    thresholds: [0.075, 0.1, 0.15, 0.2, 0.25, 0.3, 3.5, 4]
    published: {column: 674, name: "lf_content_ratio_thresh={t}_label=SIMPLE"}
  - measure: content_word_ratio
    votes: complex
    when: over
    thresholds: [0.2, 0.3, 0.4, 0.5, 0.55, 0.6, 0.65, 0.7, 0.8]
    published: {column: 682, name: "lf_content_ratio_thresh={t}_label=NOT_SIMPLE"}

- feature: few infrequent words
  category: Lexical
  subcategory: Vocabulary Usage
  citation: Štajner and Hulpus (2018)
  advice: Use everyday words, or explain a rare one where it first appears.
  interpretations:
  - measure: infrequent_words
    arguments: {anchor_word: [dog, fish, sheep, bunny, octopus, roadrunner, okapi, anisakis, bat, leopard]}
    votes: simple
    when: at most
    thresholds: [1, 2]
    published: {column: 57, name: "lf_infrequent_words_cnt={t}_{0}_SIMPLE", order: by threshold}
  - measure: infrequent_words
    arguments: {anchor_word: [dog, fish, sheep, bunny, octopus, roadrunner, okapi, anisakis, bat, leopard]}
    votes: complex
    when: over
    thresholds: [2, 3, 4, 5]
    published: {column: 77, name: "lf_infrequent_words_cnt={t}_{0}_NOT_SIMPLE", order: by threshold}
  - measure: infrequent_words_per_sentence
    arguments: {anchor_word: [dog, fish, sheep, bunny, octopus, roadrunner, okapi, anisakis, bat, leopard]}
    votes: simple
    when: at most
    thresholds: [1, 2]
    published: {column: 904, name: "lf_infrequent_words_per_sentence={t}_{0}_SIMPLE", order: by threshold}
  - measure: infrequent_words_per_sentence
    arguments: {anchor_word: [dog, fish, sheep, bunny, octopus, roadrunner, okapi, anisakis, bat, leopard]}
    votes: complex
    when: over
    thresholds: [2, 3, 4, 5]
    published: {column: 924, name: "lf_infrequent_words_per_sentence={t}_{0}_NOT_SIMPLE", order: by threshold}

- feature: few long words
  category: Lexical
  subcategory: Vocabulary Usage
  citation: Arfe et al. (2018)
  advice: Choose a shorter word where one says the same.
  interpretations:
  - measure: many_syllable_share
    arguments: {min_length: [2, 3, 4]}
    votes: simple
    when: at most
    thresholds: [0.01, 0.025, 0.05, 0.075, 0.1, 0.15, 0.2, 0.225, 0.25, 0.3, 0.4]
    published: {column: 132, name: "low_prop_long_words_syllables_long={0}_prop={t}_label=0"}
  - measure: many_letter_share
    arguments: {min_length: [5, 6, 7, 8, 9]}
    votes: simple
    when: at most
    thresholds: [0.01, 0.025, 0.05, 0.075, 0.1, 0.15, 0.2, 0.225, 0.25, 0.3, 0.4]
    published: {column: 165, name: "low_prop_long_words_letters_long={0}_prop={t}_label=0"}

- feature: few negations
  category: Lexical
  subcategory: Negation
  citation: Sheehan et al. (2014)
  advice: Say what is so, rather than what is not.
  interpretations:
  - measure: negations
    votes: simple
    when: at most
    thresholds: [0, 1, 2]
    published: {column: 859, name: "freq_negations_label=0_thresh={t}"}
  - measure: negations
    votes: complex
    when: over
    thresholds: [1, 2, 3, 4, 5, 6, 7, 8]
    published: {column: 862, name: "freq_negations_label=1_thresh={t}"}
  - measure: negation_ratio
    votes: simple
    when: at most
    thresholds: [0.01, 0.025, 0.05, 0.1, 0.15, 0.2, 0.25]
    published: {column: 1108, name: "freq_negations_ratio_label=0_thresh={t}"}
  - measure: negation_ratio
    votes: complex
    when: over
    thresholds: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]
    published: {column: 1115, name: "freq_negations_ratio_label=1_thresh={t}"}

- feature: few relative-clauses
  category: Lexical
  subcategory: Pronoun Usage
  citation: Arfe et al. (2018)
  advice: Move a clause with "which", "who" or "that" into its own sentence.
  interpretations:
  - measure: relative_pronouns
    votes: simple
    when: at most
    thresholds: [0, 1, 2, 3]
    published: {column: 755, name: "no_relative_clauses_label=0_thresh={t}"}
  - measure: relative_pronouns
    votes: complex
    when: over
    thresholds: [3, 4, 5, 6, 7, 8, 9, 10, 11, 12]
    published: {column: 1161, name: "no_relative_clauses_label=1_thresh={t}"}
  - measure: inner_relative_pronouns
    votes: simple
    when: at most
    thresholds: [0, 1, 2, 3]
    published: {column: 759, name: "no_relative_sub_clauses_label=0_thresh={t}"}
  - measure: inner_relative_pronouns
    votes: complex
    when: over
    thresholds: [3, 4, 5, 6, 7, 8, 9, 10, 11, 12]
    published: {column: 1171, name: "no_relative_sub_clauses_label=1_thresh={t}"}
  - measure: relative_pronoun_ratio
    votes: simple
    when: at most
    thresholds: [0.01, 0.025, 0.05, 0.1, 0.15, 0.2, 0.25]
    published: {column: 1066, name: "low_relative_clauses_ratio_label=0_thresh={t}"}
  - measure: relative_pronoun_ratio
    votes: complex
    when: over
    thresholds: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]
    published: {column: 1073, name: "low_relative_clauses_ratio_label=1_thresh={t}"}
  - measure: inner_relative_pronoun_ratio
    votes: simple
    when: at most
    thresholds: [0.01, 0.025, 0.05, 0.1, 0.15, 0.2, 0.25]
    published: {column: 1082, name: "low_relative_sub_clauses_ratio_label=0_thresh={t}"}
  - measure: inner_relative_pronoun_ratio
    votes: complex
    when: over
    thresholds: [0.5, 0.6, 0.7, 0.8, 0.9]
    published: {column: 1089, name: "low_relative_sub_clauses_ratio_label=1_thresh={t}"}
  - measure: inner_relative_pronouns
    name: low_relative_sub_clauses
    votes: simple
    when: at most
    thresholds: []
    note: The paper's Table 4 lists this interpretation, but no threshold was published.
  - measure: inner_relative_pronouns
    name: low_relative_sub_clauses
    votes: complex
    when: over
    thresholds: []
    note: The paper's Table 4 lists this interpretation, but no threshold was published.

- feature: few third person singular pronouns
  category: Lexical
  subcategory: Pronoun Usage
  citation: Sheehan et al. (2014)
  advice: Repeat the noun where "he", "she" or "it" could mean two things.
  interpretations:
  - measure: third_person_pronouns
    votes: simple
    when: at most
    thresholds: [0, 1, 2]
    published: {column: 847, name: "freq_third_person_singular_pronouns_label=0_thresh={t}"}
  - measure: third_person_pronouns
    votes: complex
    when: over
    thresholds: [1, 2, 3, 4, 5, 6, 7, 8, 9]
    published: {column: 850, name: "freq_third_person_singular_pronouns_label=1_thresh={t}"}
  - measure: third_person_pronoun_ratio
    votes: simple
    when: at most
    thresholds: [0.01, 0.025, 0.05, 0.1, 0.15]
    published: {column: 1094, name: "freq_third_person_singular_pronouns_ratio_label=0_thresh={t}"}
  - measure: third_person_pronoun_ratio
    votes: complex
    when: over
    thresholds: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.07, 0.8, 0.9]
    published: {column: 1099, name: "freq_third_person_singular_pronouns_ratio_label=1_thresh={t}"}

- feature: few words containing more than eight characters
  category: Lexical
  subcategory: Vocabulary Usage
  citation: Sheehan et al. (2014)
  advice: Replace words of nine letters or more with shorter ones.
  interpretations:
  - measure: over_eight_character_ratio
    votes: simple
    when: at most
    thresholds: [0, 0.01, 0.02, 0.035, 0.05, 0.075, 0.1, 0.125, 0.15, 0.175, 0.2, 0.3]
    published: {column: 870, name: "perc_more_than_8_characters_label=0_thresh={t}"}
  - measure: over_eight_character_ratio
    votes: complex
    when: over
    thresholds: [0.25, 0.275, 0.3, 0.35, 0.4, 0.45]
    published: {column: 882, name: "perc_more_than_8_characters_label=1_thresh={t}"}

- feature: few words from academic word list
  category: Lexical
  subcategory: Vocabulary/Dictionary Usage
  citation: Sheehan et al. (2014)
  advice: Replace formal words with those of ordinary speech.
  interpretations:
  - measure: academic_word_ratio
    votes: simple
    when: at most
    thresholds: [0, 0.01, 0.02, 0.03, 0.04, 0.05, 0.06, 0.07, 0.08, 0.1, 0.13]
    published: {column: 645, name: "ratio_academic_word_list_label=0_thresh={t}"}
  - measure: academic_word_ratio
    votes: complex
    when: over
    thresholds: [0.15, 0.17, 0.19, 0.21, 0.23, 0.25, 0.27, 0.29, 0.31]
    published: {column: 656, name: "ratio_academic_word_list_label=1_thresh={t}"}

- feature: high imageability
  category: Lexical
  subcategory: Dictionary Usage
  citation: Scarton et al. (2018)
  advice: Prefer words that call up a picture.
  interpretations:
  - measure: mean_imageability
    votes: simple
    when: at least
    thresholds: [3.5, 3.55, 3.6, 3.65, 3.7, 3.75, 4.0, 4.25]
    published: {column: 531, name: "lf_avg_imageability={t}_SIMPLE"}
  - measure: mean_imageability
    votes: complex
    when: under
    thresholds: [1, 2, 3, 4]
    published: {column: 539, name: "lf_avg_imageability={t}_NOT_SIMPLE"}
  - measure: median_imageability
    votes: simple
    when: at least
    thresholds: [3.5, 3.55, 3.6, 3.65, 3.7, 3.75, 4.0, 4.25]
    published: {column: 543, name: "lf_med_imageability={t}_SIMPLE"}
  - measure: median_imageability
    votes: complex
    when: under
    thresholds: [1, 2, 3, 4]
    published: {column: 551, name: "lf_med_imageability={t}_NOT_SIMPLE"}
  - measure: min_imageability
    votes: simple
    when: at least
    thresholds: [2, 2.5, 3, 3.5, 3.75, 4.0, 4.25, 4.5]
    published: {column: 1036, name: "lf_min_imageability={t}_SIMPLE"}
  - measure: min_imageability
    votes: complex
    when: under
    thresholds: [1, 1.5, 2, 2.5, 2.75, 3]
    published: {column: 1044, name: "lf_min_imageability={t}_NOT_SIMPLE"}

- feature: high percentage of vocabulary learned in initial stages of foreign language learning
  category: Lexical
  subcategory: Vocabulary/Dictionary Usage
  citation: Tanaka et al. (2013)
  advice: Prefer the words that learners of English meet first.
  interpretations:
  - measure: beginner_word_ratio
    votes: simple
    when: at least
    thresholds: [0.3, 0.4, 0.425, 0.45, 0.475, 0.5, 0.6, 0.7, 0.8, 0.9, 1]
    published: {column: 888, name: "perc_vocab_initial_forLang_learn_label=0_thresh={t}"}
  - measure: beginner_word_ratio
    votes: complex
    when: under
    thresholds: [0.6, 0.7, 0.8, 0.9, 1]
    published: {column: 899, name: "perc_vocab_initial_forLang_learn_label=1_thresh={t}"}

- feature: low age of acquisition
  category: Lexical
  subcategory: Vocabulary Usage
  citation: Scarton et al. (2018)
  advice: Prefer words that people learn as children.
  interpretations:
  - measure: median_age_of_acquisition
    votes: simple
    when: at most
    thresholds: [4, 4.25, 4.5, 4.6, 4.7, 4.75, 5, 5.25, 5.5, 5.75, 6, 7, 8, 9]
    published: {column: 239, name: "lf_median_age_of_acquisition={t}_SIMPLE"}
  - measure: median_age_of_acquisition
    votes: complex
    when: over
    thresholds: [4, 5, 6, 7, 8, 9]
    published: {column: 253, name: "lf_median_age_of_acquisition={t}_NOT_SIMPLE"}
  - measure: max_age_of_acquisition
    votes: simple
    when: at most
    thresholds: [3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13]
    published: {column: 259, name: "lf_max_age_of_acquisition={t}_SIMPLE"}
  - measure: max_age_of_acquisition
    votes: complex
    when: over
    thresholds: [10, 11, 12, 13, 14, 15, 16, 17, 18, 19]
    published: {column: 270, name: "lf_max_age_of_acquisition={t}_NOT_SIMPLE"}
  - measure: mean_age_of_acquisition
    votes: simple
    when: at most
    thresholds: [4, 4.25, 4.5, 4.75, 5, 5.25, 5.5, 5.75, 6, 7, 8, 9, 10]
    published: {column: 280, name: "lf_avg_age_of_acquisition={t}_SIMPLE"}
  - measure: mean_age_of_acquisition
    votes: complex
    when: over
    thresholds: [3, 3.5, 4, 4.5, 5, 5.5, 6, 7, 8, 9]
    published: {column: 293, name: "lf_avg_age_of_acquisition={t}_NOT_SIMPLE"}

- feature: no conjunctions
  category: Lexical
  subcategory: Conjunction Usage
  citation: Arfe et al. (2018)
  advice: End the sentence where a conjunction starts a new thought.
  interpretations:
  - measure: conjunctions
    votes: simple
    when: at most
    thresholds: [0, 1, 2, 3, 4]
    published: {column: 1124, name: "few_conjunctions_thres={t}_label=0"}
  - measure: conjunctions
    votes: complex
    when: over
    thresholds: [5, 6, 7, 8]
    published: {column: 1129, name: "few_conjunctions_thres={t}_label=1"}
  - measure: conjunction_ratio
    votes: simple
    when: at most
    thresholds: [0.01, 0.025, 0.05, 0.1, 0.15, 0.2, 0.25]
    published: {column: 1133, name: "few_conjunctions_ratio_thres={t}_label=0"}
  - measure: conjunction_ratio
    votes: complex
    when: over
    thresholds: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]
    published: {column: 1140, name: "few_conjunctions_ratio_thres={t}_label=1"}

- feature: few modifiers
  category: Syntactic
  subcategory: Modifier Usage
  citation: Narayan and Gardent (2014)
  advice: Cut adjectives and adverbs that the reader can do without.
  interpretations:
  - measure: modifiers
    votes: simple
    when: at most
    thresholds: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13]
    published: {column: 478, name: "few_modifiers_thres={t}_label=0"}
  - measure: modifiers
    votes: complex
    when: over
    thresholds: [5, 6, 7, 8, 9, 10, 11, 12, 13]
    published: {column: 1228, name: "few_modifiers_thres={t}_label=1"}
  - measure: modifier_ratio
    votes: simple
    when: at most
    thresholds: [0.01, 0.025, 0.05, 0.1, 0.15, 1.75, 2, 2.25]
    published: {column: 1006, name: "low_modifier_ratio_thres={t}_label=0"}
  - measure: modifier_ratio
    votes: complex
    when: over
    thresholds: [0.5, 0.6, 0.07, 0.8, 0.9]
    published: {column: 1014, name: "low_modifier_ratio_thres={t}_label=1"}

- feature: few noun phrases
  category: Syntactic
  subcategory: Noun Cluster
  citation: Arfe et al. (2018)
  advice: Mention fewer things in one sentence.
  interpretations:
  - measure: noun_phrases
    votes: simple
    when: at most
    thresholds: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13]
    published: {column: 517, name: "few_noun_phrases_thres={t}_label=0"}
  - measure: noun_phrases
    votes: complex
    when: over
    thresholds: [9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20]
    published: {column: 1237, name: "few_noun_phrases_thres={t}_label=1"}
  - measure: noun_phrase_ratio
    votes: simple
    when: at most
    thresholds: [0.01, 0.025, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3]
    published: {column: 1019, name: "few_noun_phrases_ratio_thres={t}_label=0"}
  - measure: noun_phrase_ratio
    votes: complex
    when: over
    thresholds: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]
    published: {column: 1027, name: "few_noun_phrases_ratio_thres={t}_label=1"}

- feature: few past perfect verbs
  category: Syntactic
  subcategory: Tense
  citation: Sheehan et al. (2014)
  advice: Tell events in the order they happened, so that the plain past will do.
  interpretations:
  - measure: past_perfect_ratio
    votes: simple
    when: at most
    thresholds: [0, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8]
    published: {column: 791, name: "perc_past_perfect_label=0_thresh={t}"}
  - measure: past_perfect_ratio
    votes: complex
    when: over
    thresholds: [0.6, 0.8, 1]
    published: {column: 801, name: "perc_past_perfect_label=1_thresh={t}"}
  - measure: past_perfect_verbs
    votes: simple
    when: at most
    thresholds: [0, 1, 2, 3, 4]
    published: {column: 804, name: "num_past_perfect_label=0_thresh={t}"}
  - measure: past_perfect_verbs
    votes: complex
    when: over
    thresholds: [5, 6, 7, 8, 10, 12, 13, 14, 15, 16, 17, 18, 19, 20]
    published: {column: 809, name: "num_past_perfect_label=1_thresh={t}"}

- feature: few past tense aspect verbs
  category: Syntactic
  subcategory: Tense
  citation: Sheehan et al. (2014)
  advice: Use the present tense where the meaning allows.
  interpretations:
  - measure: past_tense_ratio
    votes: simple
    when: at most
    thresholds: [0, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8]
    published: {column: 823, name: "perc_past_tense_label=0_thresh={t}"}
  - measure: past_tense_ratio
    votes: complex
    when: over
    thresholds: [0.6, 0.8, 1]
    published: {column: 833, name: "perc_past_tense_label=1_thresh={t}"}
  - measure: past_tense_verbs
    votes: simple
    when: at most
    thresholds: [0, 1, 2, 3, 4]
    published: {column: 836, name: "num_past_tense_label=0_thresh={t}"}
  - measure: past_tense_verbs
    votes: complex
    when: over
    thresholds: [5, 6, 7, 8, 12, 15]
    published: {column: 841, name: "num_past_tense_label=1_thresh={t}"}

- feature: few punctuation marks
  category: Syntactic
  subcategory: Punctuation
  citation: Saggion et al. (2015)
  advice: Turn asides and long lists into sentences of their own.
  interpretations:
  - measure: punctuation_per_sentence
    votes: simple
    when: at most
    thresholds: [1, 1.2, 1.5, 1.75, 1.8, 1.95, 2, 2.5]
    published: {column: 593, name: "avg_num_punctuation_text_label=0_thresh={t}"}
  - measure: punctuation_per_sentence
    votes: complex
    when: over
    thresholds: [2.5, 2.6, 2.7, 2.8, 2.9, 3, 3.1, 3.2, 3.3, 3.4, 3.5, 3.6, 3.7, 3.8, 3.9, 4]
    published: {column: 601, name: "avg_num_punctuation_text_label=1_thresh={t}"}

- feature: grammatical correctness
  category: Syntactic
  citation: Xu et al. (2015)
  advice: Mend slips of grammar and spelling.
  interpretations:
  - measure: grammar_errors
    votes: simple
    when: at most
    thresholds: [0, 1, 2]
    published: {column: 1149, name: "few_gram_errors_thres={t}_label=0"}
  - measure: grammar_errors
    votes: complex
    when: over
    thresholds: [3, 4, 5]
    published: {column: 1152, name: "few_gram_errors_thres={t}_label=1"}
  - measure: grammar_error_ratio
    votes: simple
    when: at most
    thresholds: [0.01, 0.1, 0.2]
    published: {column: 1155, name: "few_gram_errors_ratio_thres={t}_label=0"}
  - measure: grammar_error_ratio
    votes: complex
    when: over
    thresholds: [0.5, 0.6, 0.7]
    published: {column: 1158, name: "few_gram_errors_ratio_thres={t}_label=1"}

- feature: no appositions
  category: Syntactic
  subcategory: Apposition
  citation: Narayan and Gardent (2014)
  advice: Give a description set off by commas a sentence of its own.
  interpretations:
  - measure: appositions
    votes: simple
    when: at most
    thresholds: [0]
    published: {column: 465, name: "no_apposition"}
  - measure: apposition_ratio
    votes: simple
    when: at most
    thresholds: [0.01, 0.025, 0.05, 0.1, 0.15]
    published: {column: 996, name: "percentage_appositions={t}_0"}
  - measure: apposition_ratio
    votes: complex
    when: over
    thresholds: [0.5, 0.6, 0.07, 0.8, 0.9]
    published: {column: 1001, name: "percentage_appositions={t}_1"}

- feature: no conditional clauses
  category: Syntactic
  subcategory: Coordination
  citation: Arfe et al. (2018)
  advice: State the condition as a question or in a sentence of its own.
  interpretations:
  - measure: conditional_clauses
    votes: simple
    when: at most
    thresholds: [0]
    published: {column: 464, name: "no_conditional"}
  - measure: conditional_ratio
    votes: simple
    when: at most
    thresholds: [0.01, 0.025, 0.05, 0.1, 0.15]
    published: {column: 986, name: "percentage_conditional={t}_0"}
  - measure: conditional_ratio
    votes: complex
    when: over
    thresholds: [0.5, 0.6, 0.07, 0.8, 0.9]
    published: {column: 991, name: "percentage_conditional={t}_1"}

- feature: no passive voice
  category: Syntactic
  subcategory: Voice
  citation: Arfe et al. (2018)
  advice: Say who does what, in that order.
  interpretations:
  - measure: passive_clauses
    votes: simple
    when: at most
    thresholds: [0]
    published: {column: 238, name: "no_passive_voice"}
  - measure: passive_sentence_share
    votes: simple
    when: at most
    thresholds: [0.1, 0.2, 0.3]
    published: {column: 977, name: "percentage_passive_voice={t}_0"}
  - measure: passive_sentence_share
    votes: complex
    when: over
    thresholds: [0.5, 0.6, 0.7, 0.8, 0.9, 1]
    published: {column: 980, name: "percentage_passive_voice={t}_1"}

- feature: average number of words before the main verb
  category: Structural
  subcategory: Information Structure
  citation: Sheehan et al. (2014)
  advice: Get to the main verb early, and move the lead-in to the end or to a sentence of its own.
  interpretations:
  - measure: tokens_before_main_verb
    votes: simple
    when: at most
    thresholds: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]
    published: {column: 772, name: "avg_num_words_before_main_verb_label=0_thresh={t}"}
  - measure: tokens_before_main_verb
    votes: complex
    when: over
    thresholds: [10, 12, 13, 14, 15, 16, 17, 18]
    published: {column: 783, name: "avg_num_words_before_main_verb_label=1_thresh={t}"}

- feature: few sentences
  category: Structural
  subcategory: Sentence Length
  citation: Arfe et al. (2018)
  advice: Keep only what the reader needs.
  interpretations:
  - measure: sentence_count
    votes: simple
    when: at most
    thresholds: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]
    published: {column: 453, name: "num_sents_num_thres={t}_label=0"}
  - measure: sentence_count
    votes: complex
    when: over
    thresholds: [5, 6, 7, 8, 9, 10, 11]
    published: {column: 1221, name: "num_sents_num_thres={t}_label=1"}

- feature: few unique entities
  category: Structural
  subcategory: Information Load
  citation: Štajner et al. (2020b)
  advice: Leave out names, dates and figures that the reader does not need.
  interpretations:
  - measure: distinct_entities
    votes: simple
    when: at most
    thresholds: [0, 1, 2, 3, 4, 5, 6, 7, 8]
    published: {column: 398, name: "unique_entities_text_label=0_thresh={t}"}
  - measure: distinct_entities
    votes: complex
    when: over
    thresholds: [1, 2, 3, 4, 5, 6, 7, 8, 9]
    published: {column: 705, name: "unique_entities_text_label=1_thresh={t}"}
  - measure: distinct_entity_ratio
    votes: simple
    when: at most
    thresholds: [0.01, 0.025, 0.05, 0.1, 0.15, 0.2, 0.25]
    published: {column: 1050, name: "unique_entities_text_ratio_label=0_thresh={t}"}
  - measure: distinct_entity_ratio
    votes: complex
    when: over
    thresholds: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]
    published: {column: 1057, name: "unique_entities_text_ratio_label=1_thresh={t}"}

- feature: few words per sentence
  category: Structural
  subcategory: Sentence/Paragraph Length
  citation: Scarton et al. (2018)
  advice: Split long sentences, and keep to one idea in each.
  interpretations:
  - measure: words_per_sentence
    votes: simple
    when: at most
    thresholds: [3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24]
    published: {column: 0, name: "lf_words_cnt_wcount={t}_SIMPLE"}
  - measure: words_per_sentence
    votes: complex
    when: over
    thresholds: [5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39]
    published: {column: 22, name: "lf_words_cnt_wcount={t}_NOT_SIMPLE"}

- feature: high average distance between consecutive entities
  category: Structural
  subcategory: Information Structure
  citation: Štajner et al. (2020b)
  advice: Leave room between names, dates and figures.
  interpretations:
  - measure: entity_spacing_in_sentence
    votes: simple
    when: at least
    thresholds: [1, 2, 4, 6, 10]
    published: {column: 555, name: "avarage_distance_entities_sent_consec_{t}_0"}
  - measure: same_entity_spacing_in_sentence
    votes: simple
    when: at least
    thresholds: [1, 2, 4, 6, 10]
    published: {column: 560, name: "avarage_distance_entities_sent_same_{t}_0"}
  - measure: entity_spacing_in_paragraph
    votes: simple
    when: at least
    thresholds: [2, 4, 8, 16, 32]
    published: {column: 565, name: "avarage_distance_entities_para_consec_{t}_0"}
  - measure: same_entity_spacing_in_paragraph
    votes: simple
    when: at least
    thresholds: [2, 4, 8, 16, 32]
    published: {column: 570, name: "avarage_distance_entities_para_same_{t}_0"}

- feature: high Flesch reading ease
  category: Structural
  subcategory: Information Load
  citation: Scarton et al. (2018)
  advice: Use shorter sentences and words of fewer syllables.
  interpretations:
  - measure: flesch_reading_ease
    votes: simple
    when: at least
    thresholds: [120, 115, 110, 105, 100, 95, 90, 80, 70, 60]
    published: {column: 228, name: "high_fkre_threshold={t}_0"}
  - measure: flesch_reading_ease
    votes: complex
    when: under
    thresholds: [50, 40, 30, 20]
    published: {column: 973, name: "high_fkre_threshold={t}_1"}

- feature: low average number of unique entities
  category: Structural
  subcategory: Information Load
  citation: Štajner et al. (2020b)
  advice: Bring in names, dates and figures one at a time.
  interpretations:
  - measure: distinct_entities_per_paragraph
    votes: simple
    when: at most
    thresholds: [0, 0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4]
    published: {column: 381, name: "average_entities_paragraph_label=0_thresh={t}"}
  - measure: distinct_entities_per_paragraph
    votes: complex
    when: over
    thresholds: [3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14]
    published: {column: 722, name: "average_entities_paragraph_label=1_thresh={t}"}
  - measure: distinct_entities_per_sentence
    votes: simple
    when: at most
    thresholds: [0.2, 0.5, 0.75, 1, 1.5, 2, 2.5, 3]
    published: {column: 390, name: "average_entities_sentence_label=0_thresh={t}"}
  - measure: distinct_entities_per_sentence
    votes: complex
    when: over
    thresholds: [4, 5, 6, 7, 7.5, 8, 9, 10]
    published: {column: 714, name: "average_entities_sentence_label=1_thresh={t}"}

- feature: low avg distance between all pairs of same entities
  category: Structural
  subcategory: Information Structure
  citation: Štajner et al. (2020b)
  advice: Keep what you say about one person or thing together.
  interpretations:
  - measure: same_entity_gap_in_sentences
    votes: simple
    when: at most
    thresholds: [0.2, 0.5, 1, 2, 3, 4, 5, 6, 7, 8]
    published: {column: 507, name: "avarage_distance_appearance_same_entities_sentence_label=0_thresh={t}"}
  - measure: same_entity_gap_in_sentences
    votes: complex
    when: over
    thresholds: [3, 4, 5, 6, 7, 8, 9, 10, 11, 12]
    published: {column: 1189, name: "avarage_distance_appearance_same_entities_sentence_label=1_thresh={t}"}
  - measure: same_entity_gap_in_paragraphs
    votes: simple
    when: at most
    thresholds: [0.05, 0.1, 0.15, 0.2, 0.5, 1, 2, 3, 4]
    published: {column: 763, name: "avarage_distance_appearance_same_entities_paragraph_label=0_thresh={t}"}
  - measure: same_entity_gap_in_paragraphs
    votes: complex
    when: over
    thresholds: [2, 2.5, 3, 4, 5, 6, 7, 8]
    published: {column: 1181, name: "avarage_distance_appearance_same_entities_paragraph_label=1_thresh={t}"}

- feature: low depth of the syntactic tree
  category: Structural
  subcategory: Information Load
  citation: Štajner et al. (2020a)
  advice: Unpack phrases that sit inside other phrases.
  interpretations:
  - measure: tree_depth
    votes: simple
    when: at most
    thresholds: [1, 2, 3, 4, 5, 6, 7, 8, 9]
    published: {column: 575, name: "depth_of_syntactic_tree_label=0_thresh={t}"}
  - measure: tree_depth
    votes: complex
    when: over
    thresholds: [9, 10, 11, 12, 13, 14, 15, 16, 17]
    published: {column: 584, name: "depth_of_syntactic_tree_label=1_thresh={t}"}

- feature: low entity to token ratio
  category: Structural
  subcategory: Information Load
  citation: Štajner et al. (2020b)
  advice: Thin out the names, dates and figures.
  interpretations:
  - measure: entity_ratio
    votes: simple
    when: at most
    thresholds: [0, 0.025, 0.05, 0.75, 0.1, 0.125, 0.15, 0.175, 0.2]
    published: {column: 117, name: "entity_token_ratio_text_label=0_thresh={t}"}
  - measure: entity_ratio
    votes: complex
    when: over
    thresholds: [0.15, 0.175, 0.2, 0.3, 0.4, 0.5]
    published: {column: 126, name: "entity_token_ratio_text_label=1_thresh={t}"}
  - measure: entity_ratio_per_paragraph
    votes: simple
    when: at most
    thresholds: [0, 0.025, 0.05, 0.075, 0.1, 0.15, 0.2, 0.25, 0.3]
    published: {column: 407, name: "entity_token_ratio_paragraph_label=0_thresh={t}"}
  - measure: entity_ratio_per_paragraph
    votes: complex
    when: over
    thresholds: [0, 0.025, 0.05, 0.075, 0.1, 0.15, 0.2, 0.25, 0.3]
    published: {column: 696, name: "entity_token_ratio_paragraph_label=1_thresh={t}"}
  - measure: entity_ratio_per_sentence
    votes: simple
    when: at most
    thresholds: [0, 0.0125, 0.025, 0.0375, 0.04, 0.045, 0.05, 0.055, 0.06, 0.065, 0.07, 0.075, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5]
    published: {column: 416, name: "entity_token_ratio_sentence_label=0_thresh={t}"}
  - measure: entity_ratio_per_sentence
    votes: complex
    when: over
    thresholds: [0.6, 0.7, 0.8, 0.9, 1]
    published: {column: 691, name: "entity_token_ratio_sentence_label=1_thresh={t}"}

- feature: low Flesch-Kincaid Grade Level Index
  category: Structural
  subcategory: Information Load
  citation: Narayan and Gardent (2014)
  advice: Use shorter sentences and words of fewer syllables.
  interpretations:
  - measure: flesch_kincaid_grade
    votes: simple
    when: at most
    thresholds: [5, 6, 7, 8, 9, 10, 11, 12]
    published: {column: 220, name: "low_fkg_threshold={t}_0"}
  - measure: flesch_kincaid_grade
    votes: complex
    when: over
    thresholds: [10, 11, 12, 13, 14, 15, 16, 17, 18]
    published: {column: 964, name: "low_fkg_threshold={t}_1"}

- feature: low number of cases with max distance between 2 appearances of same entity
  category: Structural
  subcategory: Information Structure
  citation: Štajner et al. (2020b)
  advice: Finish with one person or thing before turning to the next.
  interpretations:
  - measure: entity_returns_across_paragraphs
    arguments: {min_distance: [1, 2, 3]}
    votes: simple
    when: at most
    thresholds: [0, 1, 2, 3]
    published: {column: 466, name: "distance_appearance_same_entities_paragraph_dist_label=0_thresh_dist={0}_num{t}"}
  - measure: entity_returns_across_sentences
    arguments: {min_distance: [1, 2, 3]}
    votes: simple
    when: at most
    thresholds: [0, 1, 2, 3, 4]
    published: {column: 492, name: "distance_appearance_same_entities_sentence_dist_label=0_thresh_dist={0}_num{t}"}

- feature: low unique entities to total number of entities ratio
  category: Structural
  subcategory: Information Load
  citation: Štajner et al. (2020b)
  advice: Return to names that the reader already knows instead of adding new ones.
  interpretations:
  - measure: entity_variety_per_paragraph
    votes: simple
    when: at most
    thresholds: [0, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1]
    published: {column: 343, name: "unique_entity_total_entity_ratio_paragraph_label=0_thres={t}"}
  - measure: entity_variety_per_paragraph
    votes: complex
    when: over
    thresholds: [0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1]
    published: {column: 746, name: "unique_entity_total_entity_ratio_paragraph_label=1_thres={t}"}
  - measure: entity_variety_per_sentence
    votes: simple
    when: at most
    thresholds: [0, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8]
    published: {column: 356, name: "unique_entity_total_entity_ratio_sentence_thresh={t}_label=0"}
  - measure: entity_variety_per_sentence
    votes: complex
    when: over
    thresholds: [0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1]
    published: {column: 739, name: "unique_entity_total_entity_ratio_sentence_thresh={t}_label=1"}
  - measure: entity_variety
    votes: simple
    when: at most
    thresholds: [0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1]
    published: {column: 367, name: "unique_entity_total_entity_ratio_text_label=0_thresh={t}"}
  - measure: entity_variety
    votes: complex
    when: over
    thresholds: [0.8, 0.85, 0.9, 0.95, 1]
    published: {column: 734, name: "unique_entity_total_entity_ratio_text_label=1_thresh={t}"}

- feature: short sentences
  category: Structural
  subcategory: Sentence Length
  citation: Arfe et al. (2018)
  advice: Split the longest sentences first.
  interpretations:
  - measure: longest_sentence
    votes: simple
    when: at most
    thresholds: [10, 12, 15, 17, 20, 22, 24, 26, 28]
    published: {column: 435, name: "low_num_words_in_sents_max_thres={t}_label=0"}
  - measure: longest_sentence
    votes: complex
    when: over
    thresholds: [20, 22, 24, 26, 28, 30, 35, 40, 42, 45, 50]
    published: {column: 1199, name: "low_num_words_in_sents_max_thres={t}_label=1"}
  - measure: words_per_sentence
    name: mean_sentence_length
    votes: simple
    when: at most
    thresholds: [10, 12, 15, 17, 20, 22, 25, 27, 30]
    published: {column: 444, name: "low_num_words_in_sents_avg_thres={t}_label=0"}
  - measure: words_per_sentence
    name: mean_sentence_length
    votes: complex
    when: over
    thresholds: [20, 22, 24, 26, 28, 30, 35, 40, 42, 45, 50]
    published: {column: 1210, name: "low_num_words_in_sents_avg_thres={t}_label=1"}

- feature: high concreteness
  category: Pragmatic
  subcategory: Specificity of Information
  citation: Scarton et al. (2018)
  advice: Name things that the reader can see or touch, or give an example.
  interpretations:
  - measure: median_concreteness
    votes: simple
    when: at least
    thresholds: [1, 1.5, 2, 2.5, 2.75, 3, 3.5, 4, 4.5]
    published: {column: 665, name: "lf_median_concreteness={t}_SIMPLE"}
  - measure: median_concreteness
    votes: complex
    when: under
    thresholds: [1.5, 1.75, 2, 2.125, 2.25, 2.375, 2.5]
    published: {column: 303, name: "lf_median_concreteness={t}_NOT_SIMPLE"}
  - measure: max_concreteness
    votes: simple
    when: at least
    thresholds: [2.5, 2.75, 3, 3.5, 4, 4.5]
    published: {column: 310, name: "lf_max_concreteness={t}_SIMPLE"}
  - measure: max_concreteness
    votes: complex
    when: under
    thresholds: [1.5, 1.75, 2, 2.125, 2.25, 2.375, 2.5]
    published: {column: 316, name: "lf_max_concreteness={t}_NOT_SIMPLE"}
  - measure: mean_concreteness
    votes: simple
    when: at least
    thresholds: [1.5, 2, 2.5, 2.75, 3, 3.5, 4, 4.5]
    published: {column: 323, name: "lf_avg_concreteness={t}_SIMPLE"}
  - measure: mean_concreteness
    votes: complex
    when: under
    thresholds: [1.5, 1.75, 2, 2.125, 2.25, 2.375, 2.5, 2.75, 3, 3.5, 4, 4.5]
    published: {column: 331, name: "lf_avg_concreteness={t}_NOT_SIMPLE"}
