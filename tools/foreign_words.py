"""Make the table of foreign words that builds use. Needs the `corpus` extra.

    python tools/foreign_words.py

Every language's text quotes the others a little: German has `the` at 1/200 of its English rate.
A common word of language A is foreign in B if such quoting explains how often B has it. `die`
and `pour` are far more frequent in English than that, so they count as English.
"""

import json
from statistics import median

import wordfreq
import zstandard

from swiftype.build.stats.foreign_words import TABLE

# Those with a large list in wordfreq. A small list cannot tell a rare word from an absent one.
FAMILIES = ["ca cs de en es fi fr it nb nl pl pt sv".split(), ["mk", "ru", "uk"]]  # noqa: SIM905
LANGUAGES = [language for family in FAMILIES for language in family]
COMMON_WORDS = 3000
SHORTEST = 3  # Shorter words are initials and syllables in any language.
QUOTED_WORDS = 300
SLACK = 4
SLACK_IF_COMMON = 2  # Taking a common native word for foreign would spoil the estimate most.
COMMON_RATE = 1e-6
GREATEST_RATIO = 1 / 50


def main() -> None:
    rates = {code: wordfreq.get_frequency_dict(code, "large") for code in LANGUAGES}
    foreign_in: dict[str, int] = {}
    homes: dict[str, int] = {}
    for family in FAMILIES:
        for home in family:
            common = [
                word
                for word in wordfreq.top_n_list(home, COMMON_WORDS, "large")
                if word.isalpha() and len(word) >= SHORTEST
                if max(LANGUAGES, key=lambda code: rates[code].get(word, 0)) == home
            ]
            for host in family:
                ratios = {word: rates[host].get(word, 0) / rates[home][word] for word in common}
                quoting = median(ratios[word] for word in common[:QUOTED_WORDS])
                for word, ratio in ratios.items():
                    slack = SLACK_IF_COMMON if rates[host].get(word, 0) > COMMON_RATE else SLACK
                    if ratio <= min(quoting * slack, GREATEST_RATIO):
                        foreign_in[word] = foreign_in.get(word, 0) | 1 << LANGUAGES.index(host)
                        homes[word] = LANGUAGES.index(home)
    words = sorted(homes)
    table = {
        "languages": LANGUAGES,
        "words": words,
        "homes": [homes[word] for word in words],
        "foreign_in": [foreign_in[word] for word in words],
    }
    text = json.dumps(table, ensure_ascii=False, separators=(",", ":"))
    TABLE.write_bytes(zstandard.compress(text.encode(), 19))
    print(f"{TABLE}: {len(words):,} words")


if __name__ == "__main__":
    main()
