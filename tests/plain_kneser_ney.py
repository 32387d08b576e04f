"""Modified Kneser-Ney from its definition, with dictionaries: the yardstick for the real build."""

from collections import Counter, defaultdict

START = "<s>"


def count_ngrams(weighted_lines, order):
    counts, weights = Counter(), Counter()
    for line, weight in weighted_lines:
        tokens = [START, *line.split(), START]
        for end in range(1, len(tokens)):
            for size in range(1, min(order, end + 1) + 1):
                ngram = tuple(tokens[end + 1 - size : end + 1])
                counts[ngram] += 1
                weights[ngram] += weight
    return counts, weights


def discounts(values):
    n = Counter(values)
    if all(n[count] for count in (1, 2, 3, 4)):
        y = n[1] / (n[1] + 2 * n[2])
        found = [count - (count + 1) * y * n[count + 1] / n[count] for count in (1, 2, 3)]
        if min(found) > 0:
            return [0, *found]
    return [0, 0.5, 1, 1.5]


class PlainKneserNey:
    def __init__(self, weighted_lines, order, min_count=1):
        self.order = order
        self.counts, weights = count_ngrams(weighted_lines, order)
        self.words = sorted({ngram[-1] for ngram in self.counts} | {"<unk>"})
        left = Counter(ngram[1:] for ngram in self.counts if len(ngram) > 1)
        adjusted = {
            ngram: count
            if len(ngram) == order or (ngram[0] == START and ngram[1:])
            else left[ngram]
            for ngram, count in self.counts.items()
        }
        by_size = {
            size: discounts(value for ngram, value in adjusted.items() if len(ngram) == size)
            for size in range(1, order + 1)
        }
        self.totals, self.shares = Counter(), defaultdict(dict)
        for ngram, value in adjusted.items():
            mean_weight = weights[ngram] / self.counts[ngram]
            self.totals[ngram[:-1]] += value * mean_weight
            if len(ngram) == 1 or self.counts[ngram] >= min_count:
                discounted = value - by_size[len(ngram)][min(value, 3)]
                self.shares[ngram[:-1]][ngram[-1]] = discounted * mean_weight

    def probability(self, context, word):
        lower = self.probability(context[1:], word) if context else 1 / len(self.words)
        shares, total = self.shares.get(context), self.totals[context]
        if not shares:
            return lower
        return shares.get(word, 0) / total + (1 - sum(shares.values()) / total) * lower

    def terms(self, context, word):
        """What each order adds to the probability, the longest first."""
        if not context:
            return [self.probability((), word)]
        shares, total = self.shares.get(context, {}), self.totals[context] or 1
        backoff = 1 - sum(shares.values()) / total
        lower = [backoff * term for term in self.terms(context[1:], word)]
        return [shares.get(word, 0) / total, *lower]
