"""The weights by which the sources are mixed. `tools/fit_weights.py` fits them.

A name that ends in `_share` is a proportion, from 0 to 1. The others are positive.
Thresholds that running text cannot fit, as for typos and added words, stand with their source.
"""

from typing import NamedTuple


class WordClassWeights(NamedTuple):
    """The classes take `greatest_share * backoff ** backoff_power`."""

    greatest_share: float = 0.55
    backoff_power: float = 0.4


class PersonalWeights(NamedTuple):
    # A context is believed by half once it has been seen this often, and once more for each
    # different word that followed it: Witten and Bell's (1991) estimate, with a prior.
    context_prior: float = 2.0
    # The powers to which the fitted weights of words, pairs and triples are raised. Those suit
    # more of the same text, but people change subject, so only a very good record counts in full.
    weight_powers: tuple[float, ...] = (1.15, 2.0, 1.7)
    # A word's probability is scaled by (its uses / the uses expected) ** `ratio_power`, with
    # `use_prior` added to both: the unigram rescaling of Kneser, Peters and Klakow (1997).
    use_prior: float = 0.5
    ratio_power: float = 0.8
    count_share: float = 0.03  # By the count alone, which is all that an unknown word has.


class DocumentWeights(NamedTuple):
    """The priors are Dirichlet pseudo-counts, so a lower one gives the document more weight."""

    word_prior: float = 800
    # By how many tokens of the history the n-gram model knows: none, one, or more.
    pair_priors: tuple[float, ...] = (5, 35, 100)
    triple_priors: tuple[float, ...] = (1.5, 2, 9)
    recent_prior: float = 2500  # For the last lines, where the same words come in bursts.
    greatest_word_share: float = 0.17  # Single words ignore the context, so they are capped.
    # A word's count is scaled by its lift, (probability here / rate anywhere) ** `lift_exponent`.
    # At 1 this is unigram rescaling.
    lift_exponent: float = 0.9
    # A pair's lift is (probability after the whole history / that after its last token).
    pair_lift_exponent: float = 0.5
    lift_cap: float = 30
    # What counts at a sentence's start of a word whose one use began another, as a greeting does.
    single_start_share: float = 0.4


class CapitalWeights(NamedTuple):
    """How often people type a capital in mid-sentence, or leave one out."""

    plain_word_share: float = 0.012  # A capital on a word that has none.
    two_forms_share: float = 0.18  # The same, where the word is sometimes a name.
    left_out_share: float = 0.2  # Many leave a name's capital to the keyboard.
    # After a word that has both forms: what a name keeps if it was written plain, and the reverse.
    name_after_plain_share: float = 0.15
    plain_after_name_share: float = 0.45


class NeuralMixWeights(NamedTuple):
    network_share: float = 0.7
    base_share: float = 0.05  # Of the sources before the network.
    # Times the square of their probability. A set phrase, such as `Please find attached`, is one
    # that the n-grams are sure of and that a small network may not know.
    sure_base_share: float = 0.4
    geometric_mean_share: float = 0.25  # Rewards the words on which both agree.
    # The network has not seen the user's earlier writing, so this much of its effect is kept.
    personal_gain_share: float = 0.6


class Weights(NamedTuple):
    word_classes: WordClassWeights = WordClassWeights()
    personal: PersonalWeights = PersonalWeights()
    document: DocumentWeights = DocumentWeights()
    capitals: CapitalWeights = CapitalWeights()
    neural: NeuralMixWeights = NeuralMixWeights()
    language_switch_share: float = 0.01  # Of words, those in another language than the last.


DEFAULT_WEIGHTS = Weights()
