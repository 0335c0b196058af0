"""Train the network of tasks/extract/network.py. It needs PyTorch, which reading does not."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from tasks.extract.clues import GUESS, LISTED, WORD, sentence_clues
from tasks.extract.network import KIND, KINDS, SCOPE, SCOPES, STATUS, STATUSES, Floats, encode
from tasks.learn.labelled import LabelledSentence
from tasks.learn.targets import candidate_targets

LEAST_OCCURRENCES = 4
SENTENCES_A_BATCH = 32
HEAD_SIZE = 128
# How often a family of clues is hidden: a term's word, a term's meaning, all of a sentence's guesses.
HIDDEN_WORDS, HIDDEN_MEANINGS, HIDDEN_GUESSES = 0.5, 0.05, 0.35


@dataclass(frozen=True)
class Recipe:
    seeds: tuple[int, ...] = (0, 1, 2)
    """One for each member."""
    epochs: int = 24
    width: int = 80
    layers: int = 2
    dropout: float = 0.35
    learning_rate: float = 2e-3


class _Batch(NamedTuple):
    clue_ids: Tensor
    """Sentence, term, clue."""
    lengths: Tensor
    sentences: Tensor
    terms: Tensor
    """With `sentences`, where each candidate is."""
    impact: Tensor
    candidates: Tensor


class _Model(nn.Module):
    def __init__(self, clues: list[str], vectors: Tensor, recipe: Recipe) -> None:
        """`clues` get a learned embedding. `vectors` has a row for each of them, and then for further words."""
        super().__init__()
        width = recipe.width
        self.families = [torch.tensor([clue.startswith(name) for clue in clues]) for name in (WORD, LISTED, GUESS)]
        self.embedding = nn.EmbeddingBag(len(clues), width, mode="sum", padding_idx=0)
        nn.init.normal_(self.embedding.weight[1:], std=0.1)
        self.vectors, self.projection = vectors, nn.Linear(vectors.shape[1], width, bias=False)
        nn.init.normal_(self.projection.weight, std=0.01)
        self.dropout = nn.Dropout(recipe.dropout)
        sizes = [width] + [2 * width] * (recipe.layers - 1)
        self.forwards, self.backwards = (
            nn.ModuleList(nn.LSTM(n, width, batch_first=True) for n in sizes) for _ in "fb"
        )
        self.hidden, self.pooled = nn.Linear(3 * width, HEAD_SIZE), nn.Linear(3 * width, HEAD_SIZE)
        self.impact = nn.Linear(HEAD_SIZE, 1)
        # An output is a sum of shared parts, so that "schools destroyed" learns from "houses destroyed".
        outputs = [*((*kind, kind) if kind else (None,) for kind in KINDS), *((name,) for name in (*STATUSES, *SCOPES))]
        shared = list(dict.fromkeys(part for output in outputs for part in output))
        self.sums = torch.tensor([[float(part in output) for output in outputs] for part in shared])
        self.figure = nn.Linear(HEAD_SIZE, len(shared))

    def forward(self, batch: _Batch) -> tuple[Tensor, Tensor]:
        ids = self._with_hidden_clues(batch.clue_ids * (batch.clue_ids < self.embedding.num_embeddings))
        pretrained = functional.embedding_bag(batch.clue_ids.flatten(0, 1), self.vectors, mode="sum")
        embedded = (self.embedding(ids.flatten(0, 1)) + self.projection(pretrained)).unflatten(0, ids.shape[:2])
        states = embedded
        steps, lengths = torch.arange(ids.shape[1]), batch.lengths[:, None]
        mirror = torch.arange(len(ids))[:, None], torch.where(steps < lengths, lengths - 1 - steps, steps)
        for forwards, backwards in zip(self.forwards, self.backwards, strict=True):
            states = self.dropout(states)
            states = torch.cat([forwards(states)[0], backwards(states[mirror])[0][mirror]], dim=2)
        states = torch.cat([states, embedded], dim=2)
        pooled = states.masked_fill((steps >= lengths)[..., None], -1e4).amax(dim=1)
        figures = self.figure(self.hidden(self.dropout(states[batch.sentences, batch.terms])).relu()) @ self.sums
        return self.impact(self.pooled(self.dropout(pooled)).relu())[:, 0], figures

    def _with_hidden_clues(self, ids: Tensor) -> Tensor:
        sentences, terms, _ = ids.shape
        words, meanings, guesses = (family[ids] for family in self.families)
        hidden = (
            (words & (torch.rand(sentences, terms, 1) < HIDDEN_WORDS))
            | (meanings & (torch.rand(sentences, terms, 1) < HIDDEN_MEANINGS))
            | (guesses & (torch.rand(sentences, 1, 1) < HIDDEN_GUESSES))
        )
        return ids.masked_fill(hidden, 0)


def fit_network(sentences: list[LabelledSentence], word_vectors: dict[str, Floats], recipe: Recipe) -> dict[str, Any]:
    """The arrays that `Network` takes."""
    torch.set_num_threads(1)  # the sums of several threads differ from run to run
    torch.set_flush_denormal(True)
    analyses = [sentence.analysis for sentence in sentences]
    counts = Counter(clue for analysis in analyses for clues in sentence_clues(analysis) for clue in clues)
    learned = ["", *sorted(clue for clue, number in counts.items() if number >= LEAST_OCCURRENCES)]
    vectors = {f"{WORD}{word}": vector for word, vector in word_vectors.items()}
    clues = [*learned, *sorted(vectors.keys() - learned)]
    no_vector = np.zeros_like(next(iter(vectors.values())))
    clue_ids = {clue: number for number, clue in enumerate(clues)}
    encoded = [_padded([np.array(ids) for ids in encode(analysis, clue_ids)]) for analysis in analyses]
    pretrained = torch.from_numpy(np.stack([vectors.get(clue, no_vector) for clue in clues]))
    members = []
    for seed in recipe.seeds:
        torch.manual_seed(seed)
        model = _Model(learned, pretrained, recipe)
        _train(model, sentences, encoded, list(_batches(encoded, recipe.epochs, seed)), recipe)
        members.append(_arrays(model))
    stacked = {name: np.stack([member[name] for member in members]) for name in members[0]}
    return stacked | {"clues": np.frombuffer("\n".join(clues).encode(), np.uint8)}


def _train(
    model: _Model, sentences: list[LabelledSentence], encoded: list[Any], batches: list[list[int]], recipe: Recipe
) -> None:
    analyses, targets = [sentence.analysis for sentence in sentences], list(map(candidate_targets, sentences))
    optimizer = torch.optim.AdamW(model.parameters(), betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, recipe.learning_rate, len(batches), pct_start=0.1, cycle_momentum=False
    )
    for chosen in batches:
        places = [(row, c.count.index + 1) for row, index in enumerate(chosen) for c in analyses[index].candidates]
        rows, terms = torch.tensor(places, dtype=torch.long).reshape(-1, 2).T
        batch = _Batch(
            torch.from_numpy(_padded([encoded[index] for index in chosen])),
            torch.tensor([len(encoded[index]) for index in chosen]),
            rows,
            terms,
            torch.tensor([float(sentences[index].is_impact) for index in chosen]),
            torch.from_numpy(np.vstack([targets[index] for index in chosen])),
        )
        optimizer.zero_grad()
        impact, figures = model(batch)
        _loss(impact, figures, batch).backward()
        nn.utils.clip_grad_norm_(model.parameters(), 2)
        optimizer.step()
        schedule.step()


def _padded(arrays: list[Any]) -> Any:
    padded = np.zeros((len(arrays), *np.max([array.shape for array in arrays], axis=0)), np.int64)
    for row, array in zip(padded, arrays, strict=True):
        row[tuple(map(slice, array.shape))] = array
    return padded


def _batches(encoded: list[Any], epochs: int, seed: int) -> Iterator[list[int]]:
    """Sentences of about the same length go together."""
    generator = random.Random(seed)
    for _ in range(epochs):
        order = sorted(range(len(encoded)), key=lambda index: len(encoded[index]) * generator.uniform(0.85, 1.15))
        batches = [order[start : start + SENTENCES_A_BATCH] for start in range(0, len(order), SENTENCES_A_BATCH)]
        yield from generator.sample(batches, len(batches))


def _loss(impact: Tensor, figures: Tensor, batch: _Batch) -> Tensor:
    loss = functional.binary_cross_entropy_with_logits(impact, batch.impact, reduction="sum")
    for columns, weight in ((KIND, 1), (STATUS, 1), (SCOPE, 0.5)):
        # A target of zeros, such as the status of what is no figure, costs nothing.
        loss -= weight * (batch.candidates[:, columns] * figures[:, columns].log_softmax(dim=1)).sum()
    return loss / SENTENCES_A_BATCH


def _arrays(model: _Model) -> dict[str, Any]:
    tensors = {"embedding": model.projection(model.vectors)}
    tensors["embedding"][: model.embedding.num_embeddings] += model.embedding.weight
    for name in ("hidden", "pooled", "impact", "figure"):
        layer = getattr(model, name)
        sums = model.sums if name == "figure" else torch.eye(len(layer.bias))
        tensors |= {f"{name}.weight": layer.weight.T @ sums, f"{name}.bias": layer.bias @ sums}
    layers: list[Any] = list(zip(model.forwards, model.backwards, strict=True))
    for number, both in enumerate(layers):
        tensors[f"lstm{number}.weight"] = torch.stack([lstm.weight_ih_l0.T for lstm in both])
        tensors[f"lstm{number}.bias"] = torch.stack([(lstm.bias_ih_l0 + lstm.bias_hh_l0)[None] for lstm in both])
        tensors[f"lstm{number}.recurrent"] = torch.stack([lstm.weight_hh_l0.T for lstm in both])
    # The embedding is most of the file, so it takes one byte a weight.
    tensors["embedding.scale"] = tensors["embedding"].abs().amax(dim=1, keepdim=True).clamp(min=0.01) / 127
    small = {"embedding": (tensors.pop("embedding") / tensors["embedding.scale"]).round().to(torch.int8)}
    small |= {name: tensor.half() for name, tensor in tensors.items()}
    return {name: tensor.detach().contiguous().numpy() for name, tensor in small.items()}
