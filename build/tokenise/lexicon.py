"""The batches' types become one numbered list of words, each with its written forms.

Input: each batch's types, in batch order.
Output: the `Lexicon`, sorted by spelling, and for each batch a file that renumbers its types.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from swiftype.build import arrays
from swiftype.build.arrays import Floats, Ints, Mask
from swiftype.build.run.work_files import save
from swiftype.build.run.workspace import Workspace
from swiftype.build.tokenise.batches import Types
from swiftype.build.tokenise.chunks import Strings, are_words, as_mask
from swiftype.model.errors import CorpusError
from swiftype.model.ngram.store.records import MAX_WORDS
from swiftype.model.text.language import plain_form
from swiftype.model.text.tokeniser import BOUNDARY, UNKNOWN, Tokeniser

_FOLDED_AT_ONCE = 100_000
_MERGED_AT_ONCE = 200_000
# Bytes for each type and copies of its letters: held throughout, and at the peak.
_MEMORY = ((110, 2), (240, 4))
_SECOND_FORM_SHARE = 0.04
_LOWER_CASE_SHARE = 0.1  # Higher: people write many a name in lower case out of haste.


@dataclass
class Lexicon:
    """Every word of the corpus, in the order of spelling."""

    spellings: Strings
    forms: Strings
    second_forms: Strings
    second_shares: Floats
    counts: Ints
    is_word: Mask
    boundary: int
    unknown: int

    def by_word(self, amounts: Mapping[str, float]) -> Floats:
        """Amounts by spelling as an array by word."""
        words = pc.index_in(pa.array(amounts, self.spellings.type), self.spellings).to_numpy()
        return arrays.sum_by_row(words, np.fromiter(amounts.values(), float), len(self.counts))

    def mask(self, spellings: Iterable[str]) -> Mask:
        return as_mask(pc.is_in(self.spellings, pa.array(spellings, self.spellings.type)))


def type_numbers_path(folder: Path, batch: int) -> Path:
    return folder / f"types-{batch}"


class TypeTable:
    """Gathers the batches' distinct tokens, and notes for each batch what its numbers become."""

    def __init__(self, workspace: Workspace, dictionary_forms: Collection[str]) -> None:
        self._folder, self._budget = workspace.folder, workspace.budget
        forms = pa.array(dict.fromkeys([BOUNDARY, UNKNOWN, *dictionary_forms]), pa.large_string())
        # A dictionary's word has no count, and one vote on how it is written.
        self._known = Types(forms, np.zeros(len(forms), np.int64), np.ones(len(forms), np.int64))
        self.listed = len(forms)
        self._waiting: list[Types] = []
        self.batches = 0

    def add(self, types: Types) -> None:
        self._waiting.append(types._replace(forms=types.forms.cast(pa.large_string())))
        # Each merge hashes the known tokens again, so wait until that is worth it.
        waiting = sum(len(types.forms) for types in self._waiting)
        if waiting > max(_MERGED_AT_ONCE, len(self._known.forms)):
            self.merged()

    def merged(self) -> Types:
        forms, counts, own_case_counts = zip(self._known, *self._waiting, strict=True)
        table = pa.concat_arrays(forms).dictionary_encode()  # Numbers go by first appearance.
        numbers = table.indices.to_numpy()
        for each in np.split(numbers, arrays.offsets(np.array(list(map(len, forms))))[1:-1])[1:]:
            save(type_numbers_path(self._folder, self.batches), each)
            self.batches += 1
        sums = (
            arrays.sum_by_row(numbers, np.concatenate(column), 0).astype(np.int64)
            for column in (counts, own_case_counts)
        )
        self._known, self._waiting = Types(table.dictionary, *sums), []
        count, letters = len(table.dictionary), table.dictionary.nbytes
        held, peak = (count * each + letters * copies for each, copies in _MEMORY)
        self._budget.hold(held, peak, f"a text with over {count:,} distinct tokens")
        return self._known


def make_lexicon(types: Types, tokeniser: Tokeniser, listed: int) -> tuple[Lexicon, Ints]:
    """Also gives each type's code: its word's id << 1 | whether it is the second form.

    The first `listed` types come from a dictionary.
    """
    folded = _fold(types.forms, tokeniser).dictionary_encode()
    if len(folded.dictionary) >= MAX_WORDS:
        raise CorpusError(f"the text has more than {MAX_WORDS:,} distinct words")
    order = pc.sort_indices(folded.dictionary).to_numpy()
    ids = np.empty(len(order), np.uint32)
    ids[order] = np.arange(len(order))
    words = ids[folded.indices.to_numpy()]
    spellings = folded.dictionary.take(order)

    first, second, shares = _choose_forms(types, words, listed)
    is_second = np.zeros(len(words), bool)
    is_second[second[shares > 0]] = True
    forms = pc.if_else(_is_positional(types, first), spellings, types.forms.take(first))
    lexicon = Lexicon(
        spellings=spellings,
        forms=forms,
        second_forms=pc.if_else(shares > 0, types.forms.take(second), ""),
        second_shares=shares,
        counts=arrays.sum_by_row(words, types.counts, 0).astype(np.int64),
        is_word=are_words(spellings),
        boundary=int(words[0]),
        unknown=int(words[1]),
    )
    return lexicon, words << 1 | is_second


def _fold(forms: Strings, tokeniser: Tokeniser) -> Strings:
    if tokeniser.is_verbatim:
        return forms
    is_simple = (pc.ascii_is_alpha if tokeniser.fold("I") == "i" else _are_ascii_lower)(forms)
    others = forms.filter(pc.invert(is_simple))
    slices = (others[at : at + _FOLDED_AT_ONCE] for at in range(0, len(others), _FOLDED_AT_ONCE))
    folded = [pa.array(map(tokeniser.fold, each.to_pylist()), forms.type) for each in slices]
    return pc.replace_with_mask(
        pc.ascii_lower(forms), pc.invert(is_simple), pa.concat_arrays(folded)
    )


def _are_ascii_lower(forms: Strings) -> pa.Array:
    return pc.and_(pc.ascii_is_alpha(forms), pc.ascii_is_lower(forms))


def _choose_forms(types: Types, words: Ints, listed: int) -> tuple[Ints, Ints, Floats]:
    """Each word's commonest type, its runner-up, and the runner-up's share if that is common."""
    evidence = types.own_case_counts
    is_lower = as_mask(pc.utf8_is_lower(types.forms))
    # Of forms that are seen equally often, lower case wins, and all capitals lose.
    merits = evidence * 4 + is_lower * 2 + ~as_mask(pc.utf8_is_upper(types.forms))
    ranking = _rank_types(types.forms, words, merits)
    starts = arrays.run_starts(words[ranking])
    first, second = ranking[starts], ranking[np.minimum(starts + 1, len(words) - 1)]
    shares = evidence[second] / np.maximum(arrays.sum_by_row(words, evidence, 0), 1)
    is_common = shares >= np.where(is_lower[second], _LOWER_CASE_SHARE, _SECOND_FORM_SHARE)
    is_variant = (first != second) & (words[first] == words[second])
    shares = np.where(is_variant & is_common & (evidence[second] > 1), shares, 0.0)
    # Where the dictionary has `apple`, it takes a context to make it `Apple`.
    swapped = np.flatnonzero((shares > 0) & (second < listed) & is_lower[second])
    first[swapped], second[swapped] = second[swapped], first[swapped]
    shares[swapped] = 1 - shares[swapped]
    return first, second, shares


def _rank_types(forms: Strings, words: Ints, merits: Ints) -> Ints:
    """By word, then merit. Ties go by spelling: the types' own order depends on the batches."""
    greatest = int(merits.max())
    keys, ranking = arrays.sort_with_order(
        words.astype(np.int64) << arrays.bits_for(greatest) | greatest - merits
    )
    same = np.flatnonzero(keys[1:] == keys[:-1])
    tied = np.union1d(same, same + 1)
    table = pa.table({"key": keys[tied], "form": forms.take(ranking[tied])})
    order = pc.sort_indices(table, [("key", "ascending"), ("form", "ascending")]).to_numpy()
    ranking[tied] = ranking[tied][order]
    return ranking


def _is_positional(types: Types, chosen: Ints) -> Mask:
    """A word seen only at the start of sentences, or only shouted, is taken for a plain word."""
    found: Mask = types.own_case_counts[chosen] == 0
    found &= ~as_mask(pc.utf8_is_lower(types.forms))[chosen]
    forms = types.forms.take(chosen[found]).to_pylist()
    found[found] = [_has_plain_capitals(plain_form(form)) for form in forms]
    return found


def _has_plain_capitals(form: str) -> bool:
    is_shouted = form.isupper() and len(form) > 4  # Shorter ones are mostly acronyms.
    return is_shouted or form[1:] == form[1:].lower()
