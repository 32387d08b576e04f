"""What corrections cost on clean text, and what the document's own words gain on long texts.

python bench/accuracy/features.py [--model MODEL] --clean TEXT... --documents TEXT...
"""

import argparse
from unittest.mock import patch

from swiftype import Predictor
from swiftype.build.read.lines import read_texts
from swiftype.model.evaluation import evaluate
from swiftype.model.sources.corrections import CorrectionSource

EVERY_NTH_LINE = 4
DOCUMENT_CHARACTERS = 80_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model")
    parser.add_argument("--clean", nargs="+", default=[])
    parser.add_argument("--documents", nargs="+", default=[])
    arguments = parser.parse_args()
    with Predictor(arguments.model) as predictor:

        def savings(texts: list[str]) -> float:
            return evaluate(predictor, texts).keystroke_savings

        if lines := list(read_texts(arguments.clean))[::EVERY_NTH_LINE]:
            with patch.object(CorrectionSource, "scorer", return_value=None):
                without = savings(lines)
            print(f"corrections: {savings(lines) - without:+.2f} points")
        for path in arguments.documents:
            text = next(read_texts([path], whole=True))[:DOCUMENT_CHARACTERS]
            print(f"{path}: {savings([text]) - savings(text.splitlines()):+.2f} points", flush=True)


if __name__ == "__main__":
    main()
