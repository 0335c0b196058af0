"""The count itself, decoded by a beam search that can only write digits."""

import re
from collections import defaultdict
from collections.abc import Sequence
from heapq import nlargest
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor
from transformers import T5ForConditionalGeneration

from tasks.ask.answerer import Guess
from tasks.ask.checkpoints import TEMPERATURES
from tasks.ask.models.calibration import Choices, fit_temperature
from tasks.ask.models.t5 import PROMPT, T5Answerer

# Flan-T5 was taught to decline with this wording; with the paper's prompt it answers even what a passage does not say.
UNTRAINED_PROMPT = 'Answer the question from the text, or say "unanswerable". Question: {question} Text: {passage}'
DECLINING_WORDS = ("unanswerable", "no", "none", "zero")
BEAMS = 4
MOST_NUMBER_TOKENS = 6
HOPELESS = 9
"""A beam is dropped when its logit is this far below a finished number's."""
WORD_START = "▁"


class _Beam(NamedTuple):
    query: int
    tokens: tuple[int, ...]
    logit: float
    parent: int
    """Its row in the step before."""


class Generation(T5Answerer[Choices]):
    formulation = "generation"
    architecture = T5ForConditionalGeneration

    def __init__(self, checkpoint: str) -> None:
        super().__init__(checkpoint)
        vocabulary = self.tokenizer.get_vocab()
        self.first_tokens, self.further_tokens = (
            torch.tensor(sorted(number for token, number in vocabulary.items() if re.fullmatch(pattern, token)))
            for pattern in (f"{WORD_START}[0-9]*", "[0-9]+")
        )
        self.declining = sorted({self.tokenizer.encode(word)[0] for word in DECLINING_WORDS} - {vocabulary[WORD_START]})
        if checkpoint in TEMPERATURES and not self.is_trained:
            self.settings["temperature"], self.is_calibrated = TEMPERATURES[checkpoint], True

    def prompt(self) -> str:
        return PROMPT if self.is_trained else UNTRAINED_PROMPT

    def loss(self, inputs: Any, counts: list[int]) -> Tensor:
        targets = self.tokenizer([str(count) for count in counts], padding=True, return_tensors="pt")
        loss: Tensor = self.model(
            **inputs, labels=targets.input_ids.masked_fill(targets.attention_mask == 0, -100)
        ).loss
        return loss

    def score_batch(self, inputs: Any) -> list[Choices]:
        """Written out, since the library's search reads each passage once for every beam."""
        encoded, cache = self.model.encoder(**inputs).last_hidden_state, None
        beams = [_Beam(query, (self.model.config.decoder_start_token_id,), 0, query) for query in range(len(encoded))]
        found: list[dict[int, float]] = [{} for _ in beams]
        for step in range(MOST_NUMBER_TOKENS + 1):
            queries = [beam.query for beam in beams]
            output = self.model(
                encoder_outputs=(encoded[queries],),
                attention_mask=inputs["attention_mask"][queries],
                decoder_input_ids=torch.tensor([beam.tokens[-1:] for beam in beams]),
                cache=cache,
                use_cache=True,
            )
            scores = output.logits[:, -1].float().log_softmax(dim=1)
            allowed = self.further_tokens if step else self.first_tokens
            self._note_endings(found, beams, scores, step)
            if not (beams := _extended(beams, scores[:, allowed], allowed, found)):
                break
            cache = output.cache
            cache.reorder_cache(torch.tensor([beam.parent for beam in beams]))
        return [Choices(list(own), list(own.values())) for own in found]

    def _note_endings(self, found: list[dict[int, float]], beams: list[_Beam], scores: Tensor, step: int) -> None:
        """To decline is to answer 0, as in the paper's data. Later, a wish to write no digit ends the number."""
        if step:
            endings = (1 - scores[:, self.further_tokens].exp().sum(dim=1)).clamp(min=1e-9).log()
        else:
            endings = scores[:, self.declining].logsumexp(dim=1)
        for beam, ending in zip(beams, endings.tolist(), strict=True):
            if digits := self.tokenizer.decode(beam.tokens[1:]).strip() if step else "0":
                own, count = found[beam.query], int(digits)
                own[count] = float(np.logaddexp(own.get(count, -np.inf), beam.logit + ending))

    def guess(self, raw: Choices) -> Guess:
        count, confidence = raw.best(self.settings.get("temperature", 1))
        return Guess(count, count, count, confidence)

    def calibrate(self, raws: Sequence[Choices], truths: Sequence[int]) -> None:
        self.settings["temperature"] = fit_temperature(raws, truths)
        self.is_calibrated = True


def _extended(beams: list[_Beam], scores: Tensor, tokens: Tensor, found: list[dict[int, float]]) -> list[_Beam]:
    """Each query's best beams, one token longer."""
    best = scores.topk(BEAMS)
    by_query: defaultdict[int, list[_Beam]] = defaultdict(list)
    for row, (beam, logits, chosen) in enumerate(
        zip(beams, best.values.tolist(), tokens[best.indices].tolist(), strict=True)
    ):
        floor = max(found[beam.query].values()) - HOPELESS
        longer = (
            _Beam(beam.query, (*beam.tokens, token), beam.logit + logit, row)
            for logit, token in zip(logits, chosen, strict=True)
        )
        by_query[beam.query] += [other for other in longer if other.logit > floor]
    return [beam for own in by_query.values() for beam in nlargest(BEAMS, own, key=lambda beam: beam.logit)]
