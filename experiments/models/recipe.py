"""The settings of a fit, and those of the three models. `search.py` sets them beside the alternatives."""

from dataclasses import dataclass, replace

# The least that the first of each fault adds to the sum. Further ones add less, as the square root does.
FAULTS = {
    "nested_clauses": 0.25,
    "subject_verb_gap": 0.01,
    "run_on_clauses": 0.1,
    "long_series": 0.01,
    "stacked_negatives": 0.22,
    "noun_stacks": 0.1,
    "noun_runs": 0.33,  # it finds the stacks that the parser misreads
    "buried_verbs": 0.2,
    "wordy_phrases": 0.2,
    "unexplained_acronyms": 0.65,
    "passive_verbs": 0.2,
    "dense_figures": 0.15,
}
SYNTAX = (
    *("tokens_before_main_verb", "prepositions", "of_phrases", "appositions_per_sentence", "dependent_clauses"),
    *("lone_letters", "words_per_clause", "unusual_use"),
)
# Means and shares. `deep` has its encoder for these.
STYLE = (
    *("mean_frequency(verbs)", "concreteness(content words)", "formal_word_share", "people_pronouns"),
    *("direct_address_share", "which_share", "colon_share"),
)


@dataclass(frozen=True)
class Recipe:
    """The settings of one fit.

    Attributes:
        weights: Of each source's mean loss, by its name.
        transformed_weight: The same for each transformation function's pairs.
        teacher_weight: The same for a teacher's sums, on every sentence.
        loads: How many word loads there are.
        mean: Whether there is a word mean too.
        hidden: The width of the layer that gives a word's costs.
        load_decay: The ridge penalty on that layer.
        own_decay: The penalty on how far a common word's costs differ from what the layer gives.
        measures: The catalogue's candidates that get a shape.
        least_costs: What the first of each fault must add, by its measure.
        shape_decay: The penalty on the shapes' rises.
        layers: The encoder's layers that the context term reads. With none, there is no such term.
        head_decay: The penalty on its first line.
        gates: How many gated lines it has of each sign.
        gated_components: How many of the vectors' main components those read.
        gate_decay: The penalty on them.
        steps: Of Adam, each over all the data.
        rate: Its highest learning rate.
    """

    weights: dict[str, float]
    transformed_weight: float
    teacher_weight: float
    load_decay: float
    own_decay: float
    measures: tuple[str, ...]
    least_costs: dict[str, float]
    steps: int
    loads: int = 4
    mean: bool = False
    hidden: int = 32
    shape_decay: float = 3e-3
    layers: tuple[int, ...] = ()
    head_decay: float = 4
    gates: int = 32
    gated_components: int = 64
    gate_decay: float = 0.4
    rate: float = 0.03


DEEP = Recipe(
    weights={
        "arts3000": 2.2,
        "cefr-sp": 1.05,
        "readme": 0.8,
        "clear": 1.6,
        "onestopenglish-sentences": 0.6,
        "asset": 0.05,
        "automets": 0.05,
    },
    transformed_weight=0.015,
    teacher_weight=0,
    load_decay=0.04,
    own_decay=0.02,
    measures=(*FAULTS, *SYNTAX),
    least_costs=FAULTS,
    steps=150,
    layers=(4, 6),
)
DEFAULT = replace(
    DEEP,
    weights={
        **DEEP.weights,
        "arts3000": 6,
        "cefr-sp": 9,
        "readme": 4,
        "clear": 7,
        "arts3000-judgments": 0.5,
        "onestopenglish-sentences": 1.2,
    },
    transformed_weight=0.15,
    teacher_weight=140,
    load_decay=0.2,
    own_decay=3e-3,
    measures=(*FAULTS, *SYNTAX, *STYLE),
    steps=220,
    mean=True,
    layers=(),
)
QUICK = replace(
    DEFAULT,
    weights=DEFAULT.weights | {"cefr-sp": 1.5, "clear": 3},
    transformed_weight=0.05,
    teacher_weight=70,
    load_decay=0.025,
    own_decay=5e-4,
    measures=(),
    mean=False,
)
STUDENTS = {"default": DEFAULT, "quick": QUICK}
