"""Word vectors from a pretrained encoder, so that the network knows something of words that no label has."""

from collections import Counter

import torch
from transformers import AutoModel, AutoTokenizer

from tasks.extract.analysis import Analysis
from tasks.extract.network import Floats
from tasks.lexicon import fold

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# Only its vocabulary is used, as a list of common English words.
COMMON_WORDS = "distilbert/distilbert-base-uncased"
DIMENSIONS = 192
WORDS_A_BATCH = 512


def word_vectors(analyses: list[Analysis]) -> dict[str, Floats]:
    """By folded word. Names are left out: their capital says more than their vector."""
    counts = Counter(word for analysis in analyses for term in analysis.terms for word in term.text.split())
    seen = {word for word, number in counts.items() if number > 1}
    common = {word for word in AutoTokenizer.from_pretrained(COMMON_WORDS).get_vocab() if word.isascii()}
    spellings = {fold(word): word for word in sorted(seen | common) if word.isalpha() and word.islower()}
    words = sorted(spellings, key=len)
    torch.set_num_threads(1)
    tokenizer, encoder = AutoTokenizer.from_pretrained(ENCODER), AutoModel.from_pretrained(ENCODER)
    encoded = []
    with torch.no_grad():
        for start in range(0, len(words), WORDS_A_BATCH):
            written = [spellings[word] for word in words[start : start + WORDS_A_BATCH]]
            batch = tokenizer(written, padding=True, return_tensors="pt")
            encoded.append((encoder(**batch).last_hidden_state * batch["attention_mask"][..., None]).sum(dim=1))
    vectors = torch.nn.functional.normalize(torch.cat(encoded))
    # Principal components, half whitened: the rarer ones still count, but less.
    components, sizes, _ = torch.linalg.svd(vectors - vectors.mean(dim=0), full_matrices=False)
    reduced = (components * sizes.sqrt())[:, :DIMENSIONS]
    return dict(zip(words, (reduced / reduced.std()).numpy(), strict=True))
