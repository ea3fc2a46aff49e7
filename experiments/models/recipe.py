"""The settings of a fit, and those of the three models. `search.py` sets them beside the alternatives."""

from dataclasses import dataclass, replace

from bats.models.encoder import Encoder
from experiments.models.adapters import Tuning
from experiments.models.layers import FROZEN, LOWER_HALF

# The least that the first of each fault adds to the sum. Further ones add less, as the square root does.
FAULTS = {
    "nested_clauses": 0.25,
    "stacked_subjects": 0.8,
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
    "exact_figures": 0.15,
}
# Counts and maxima, which filler cannot lower as it can a mean.
SYNTAX = ("tokens_before_main_verb", "prepositions", "of_phrases", "appositions_per_sentence", "dependent_clauses")
STYLE = ("formal_word_share", "which_share", "colon_share", "inner_punctuation")

NON_COMMERCIAL_LEXICONS = ("age_of_acquisition", "concreteness", "school_grade", "familiarity")


@dataclass(frozen=True, eq=False)
class Recipe:
    """The settings of one fit.

    Attributes:
        weights: Of each source's mean loss, by its name.
        transformed_weight: The same for each transformation function's pairs.
        teachers: Recipes that are fitted first, each with its share in the sums that this one learns to match.
        teacher_weight: Of the squared error from those sums, on every sentence.
        lexicons: Further lexicons that the words' costs are learned from.
        loads: How many word loads there are.
        mean: Whether there is a word mean too.
        commonest_in_mean: The Zipf frequency from which a word does not count in that mean.
        filler_margin: How much filler should add to a sum. Padded pairs have a hinge loss below that.
        hidden: The width of the layer that gives a word's costs.
        load_decay: The ridge penalty on that layer.
        own_decay: The penalty on how far a common word's costs differ from what the layer gives.
        measures: The catalogue's candidates that get a shape.
        least_costs: What the first of each fault must add, by its measure.
        shape_decay: The penalty on the shapes' rises.
        encoder: What the context term reads. With none, there is no such term.
        tuning: How its adapters are trained, if it has any.
        head_decay: The penalty on its first line.
        gates: How many gated lines it has of each sign.
        gated_components: How many of the vectors' main components those read.
        gate_decay: The penalty on them.
        steps: Of Adam, each over all the data.
        rate: Its highest learning rate.
    """

    weights: dict[str, float]
    transformed_weight: float
    load_decay: float
    own_decay: float
    measures: tuple[str, ...]
    least_costs: dict[str, float]
    steps: int
    teachers: tuple[tuple[float, "Recipe"], ...] = ()
    teacher_weight: float = 0
    lexicons: tuple[str, ...] = ()
    loads: int = 4
    mean: bool = False
    commonest_in_mean: float = 6.5
    filler_margin: float = 0.05
    hidden: int = 32
    shape_decay: float = 3e-3
    encoder: Encoder | None = None
    tuning: Tuning | None = None
    head_decay: float = 4
    gates: int = 32
    gated_components: int = 64
    gate_decay: float = 0.4
    rate: float = 0.03


TUNING = Tuning(
    passes={"arts3000": 3, "cefr-sp": 3, "readme": 3, "clear": 2.5, "padded": 1.5},
    weights={"arts3000": 1.6, "cefr-sp": 1.6, "readme": 0.8, "clear": 2, "padded": 1.5},
    steps=1_100,
)
# Teachers, which learn from the labels alone. A fit to adapted vectors trusts them too much, since the adapters have
# seen the same rows. So it is averaged with a fit to frozen vectors.
FROZEN_TEACHER = Recipe(
    weights={
        "arts3000": 3.3,
        "cefr-sp": 1.6,
        "readme": 1,
        "clear": 2.6,
        "onestopenglish-sentences": 0.45,
        "automets": 0.05,
    },
    transformed_weight=0.005,
    load_decay=0.04,
    own_decay=0.02,
    measures=(*FAULTS, *SYNTAX),
    least_costs=FAULTS,
    steps=220,
    lexicons=NON_COMMERCIAL_LEXICONS,
    encoder=Encoder(layers=(FROZEN, 6)),
    gate_decay=0.7,
)
ADAPTED_TEACHER = replace(
    FROZEN_TEACHER,
    weights=FROZEN_TEACHER.weights | {"arts3000": 2.2, "clear": 3.5, "padded": 3},
    steps=150,
    tuning=TUNING,
    head_decay=3,
    gate_decay=1,
)

DEEP = replace(
    FROZEN_TEACHER,
    teachers=((0.35, ADAPTED_TEACHER), (0.65, FROZEN_TEACHER)),
    teacher_weight=90,
    weights={"onestopenglish-sentences": 1, "padded": 20, "extended": 45, "news-lengths": 1.5},
    transformed_weight=0.1,
    tuning=TUNING,
    head_decay=1,
    gate_decay=0.2,
)
DEFAULT = Recipe(
    teachers=((0.2, ADAPTED_TEACHER), (0.8, FROZEN_TEACHER)),
    teacher_weight=200,
    weights={
        "arts3000": 6,
        "cefr-sp": 30,
        "readme": 3,
        "clear": 25,
        "arts3000-judgments": 0.5,
        "onestopenglish-sentences": 1.2,
        "automets": 0.05,
        "padded": 25,
        "extended": 35,
        "news-lengths": 12,
    },
    transformed_weight=0.2,
    load_decay=0.1,
    own_decay=0.03,
    measures=(*FAULTS, *SYNTAX, *STYLE),
    least_costs=FAULTS,
    steps=350,
    lexicons=NON_COMMERCIAL_LEXICONS,
    mean=True,
    commonest_in_mean=8,
    hidden=48,
)
QUICK_TEACHER = replace(
    FROZEN_TEACHER,
    weights={"arts3000": 2.8, "cefr-sp": 1.05, "onestopenglish-sentences": 0.4, "automets": 0.05, "padded": 1},
    measures=(),
    lexicons=(),
    encoder=LOWER_HALF,
    steps=150,
)
QUICK = Recipe(
    teachers=((1, QUICK_TEACHER),),
    teacher_weight=70,
    weights={"arts3000": 6, "cefr-sp": 4, "arts3000-judgments": 0.5, "onestopenglish-sentences": 1.2, "automets": 0.05},
    transformed_weight=0.05,
    load_decay=0.04,
    own_decay=1e-3,
    measures=(),
    least_costs={},
    steps=220,
)
