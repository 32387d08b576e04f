"""The records of a model that are about single words."""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from swiftype.build.arrays import Floats, Mask
from swiftype.build.tokenise.lexicon import Lexicon
from swiftype.build.write.blocks import to_costs
from swiftype.model.ngram.store import records
from swiftype.model.ngram.store.records import WORDS_PER_PAGE, Entry, WordPage


def word_sections(lexicon: Lexicon, is_kept: Mask, probabilities: Floats) -> dict[str, bytes]:
    costs = to_costs(probabilities[is_kept])
    first_spellings = lexicon.spellings.take(is_kept.nonzero()[0][::WORDS_PER_PAGE])
    return {
        records.WORD_COSTS: b"".join(records.to_planes(costs.tobytes(), costs.itemsize)),
        records.PAGE_INDEX: records.pack_lines(first_spellings.to_pylist()),
    }


def word_pages(lexicon: Lexicon, is_kept: Mask) -> Iterator[Entry]:
    compress = records.new_compressor().compress
    spellings, forms = lexicon.spellings.filter(is_kept), lexicon.forms.filter(is_kept)
    columns = [
        spellings,
        pc.if_else(pc.equal(forms, spellings), "", forms),
        lexicon.second_forms.filter(is_kept),
        pa.array(lexicon.counts[is_kept]).cast(pa.string()),
    ]
    for number, start in enumerate(range(0, len(spellings), WORDS_PER_PAGE)):
        page = WordPage(*(column[start : start + WORDS_PER_PAGE].to_pylist() for column in columns))
        yield records.page_key(number), compress(records.pack_page(page))
