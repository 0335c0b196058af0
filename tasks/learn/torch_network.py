"""The network of tasks/extract/network.py in PyTorch, for training it, and the arrays that it is stored as."""

from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from tasks.extract.clues import GUESS, LISTED, WORD
from tasks.extract.network import KINDS, NAME_ROLES, SCOPES, STATUSES

EMBEDDING_SIZE = 72
HEAD_SIZE = 128
TEXT_WIDTH = 48
# How often a family of clues is hidden: a term's word, a term's meaning, all of a sentence's guesses.
HIDDEN_WORDS, HIDDEN_MEANINGS, HIDDEN_GUESSES = 0.6, 0.05, 0.35
# Sequences of about the same length are padded together.
SEQUENCES_A_GROUP = 24


class Batch(NamedTuple):
    """Several texts' layouts, joined."""

    clues: Tensor
    term_starts: Tensor
    lengths: Tensor
    candidates: Tensor
    names: Tensor
    text_lengths: Tensor


class _BothWays(nn.Module):
    def __init__(self, size: int, width: int) -> None:
        super().__init__()
        self.lstms = nn.ModuleList(nn.LSTM(size, width, batch_first=True) for _ in "fb")

    def forward(self, rows: Tensor, lengths: Tensor) -> Tensor:
        starts = lengths.cumsum(0) - lengths
        read: list[tuple[list[Tensor], list[Tensor]]] = [([], []), ([], [])]
        for group in lengths.argsort(stable=True).tensor_split(-(-len(lengths) // SEQUENCES_A_GROUP)):
            first, length = starts[group, None], lengths[group, None]
            steps = torch.arange(int(length.max()))
            inside, held = steps < length, steps.minimum(length - 1)
            for lstm, order, (states, places) in zip(
                self.lstms, (first + held, first + length - 1 - held), read, strict=True
            ):
                states.append(lstm(functional.embedding(order, rows))[0].flatten(0, 1))
                places.append(order.masked_fill(~inside, len(rows)).flatten())
        return torch.cat(
            [torch.cat(states).index_select(0, torch.cat(places).argsort()[: len(rows)]) for states, places in read],
            dim=1,
        )


class TorchNetwork(nn.Module):
    def __init__(self, clues: list[str], vectors: Tensor, width: int, layers: int, dropout: float) -> None:
        """`clues` get a learned embedding. `vectors` has a row for each of them, and then for further words."""
        super().__init__()
        self.families = [torch.tensor([clue.startswith(name) for clue in clues]) for name in (WORD, LISTED, GUESS)]
        self.embedding = nn.EmbeddingBag(len(clues), EMBEDDING_SIZE, mode="sum", padding_idx=0)
        nn.init.normal_(self.embedding.weight[1:], std=0.1)
        self.vectors, self.projection = vectors, nn.Linear(vectors.shape[1], EMBEDDING_SIZE, bias=False)
        nn.init.normal_(self.projection.weight, std=0.01)
        self.rate = dropout
        self.lstms = nn.ModuleList(_BothWays(size, width) for size in [EMBEDDING_SIZE] + [2 * width] * (layers - 1))
        state, in_text = 2 * width + EMBEDDING_SIZE, HEAD_SIZE + 2 * TEXT_WIDTH
        self.pooled, self.impact = nn.Linear(state, HEAD_SIZE), nn.Linear(HEAD_SIZE, 1)
        self.text = _BothWays(HEAD_SIZE, TEXT_WIDTH)
        # An output is a sum of shared parts, so that "schools destroyed" learns from "houses destroyed".
        outputs = [*((*kind, kind) if kind else (None,) for kind in KINDS), *((name,) for name in (*STATUSES, *SCOPES))]
        shared = list(dict.fromkeys(part for output in outputs for part in output))
        self.sums = torch.tensor([[float(part in output) for output in outputs] for part in shared])
        self.candidate, self.figure = nn.Linear(state + in_text, HEAD_SIZE), nn.Linear(HEAD_SIZE, len(shared))
        self.name, self.place = nn.Linear(3 * state + in_text, HEAD_SIZE), nn.Linear(HEAD_SIZE, len(NAME_ROLES))

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor, Tensor]:
        sentence_of = torch.repeat_interleave(batch.lengths)
        pretrained = functional.embedding_bag(batch.clues, self.vectors, batch.term_starts, mode="sum")
        learned = self.embedding(self._shown_clues(batch, sentence_of), batch.term_starts)
        states = embedded = learned + self.projection(pretrained)
        for lstm in self.lstms:
            states = lstm(self._drop(states), batch.lengths)
        states = torch.cat([states, embedded], dim=1)
        steps = torch.arange(int(batch.lengths.max())).minimum(batch.lengths[:, None] - 1)
        padded = functional.embedding((batch.lengths.cumsum(0) - batch.lengths)[:, None] + steps, states.detach())
        largest = (batch.lengths.cumsum(0) - batch.lengths)[:, None] + padded.max(dim=1).indices
        sentences = self.pooled(self._drop(states.gather(0, largest))).relu()
        in_text = torch.cat([sentences, self.text(sentences, batch.text_lengths)], dim=1)
        candidates = torch.cat([states[batch.candidates], in_text[sentence_of[batch.candidates]]], dim=1)
        names = torch.cat([states[batch.names].flatten(1), in_text[sentence_of[batch.names[:, 0]]]], dim=1)
        figures = self.figure(self.candidate(self._drop(candidates)).relu()) @ self.sums
        return self.impact(sentences)[:, 0], figures, self.place(self.name(self._drop(names)).relu())

    def _drop(self, states: Tensor) -> Tensor:
        """Several times as fast as PyTorch's own dropout."""
        return states * ((torch.rand(states.shape) >= self.rate) / (1 - self.rate))

    def _shown_clues(self, batch: Batch, sentence_of: Tensor) -> Tensor:
        ids = batch.clues * (batch.clues < self.embedding.num_embeddings)
        term_of = torch.repeat_interleave(batch.term_starts.diff(append=torch.tensor([len(ids)])))
        words, meanings, guesses = (family[ids] for family in self.families)
        hidden = (
            (words & (torch.rand(len(sentence_of)) < HIDDEN_WORDS)[term_of])
            | (meanings & (torch.rand(len(sentence_of)) < HIDDEN_MEANINGS)[term_of])
            | (guesses & (torch.rand(len(batch.lengths)) < HIDDEN_GUESSES)[sentence_of][term_of])
        )
        return ids.masked_fill(hidden, 0)

    def arrays(self) -> dict[str, Any]:
        tensors = {"embedding": self.projection(self.vectors)}
        tensors["embedding"][: self.embedding.num_embeddings] += self.embedding.weight
        for name in ("pooled", "impact", "candidate", "figure", "name", "place"):
            layer = getattr(self, name)
            sums = self.sums if name == "figure" else torch.eye(len(layer.bias))
            tensors |= {f"{name}.weight": layer.weight.T @ sums, f"{name}.bias": layer.bias @ sums}
        layers: dict[str, Any] = {f"lstm{number}": layer for number, layer in enumerate(self.lstms)} | {
            "text": self.text
        }
        for name, layer in layers.items():
            both = layer.lstms
            tensors[f"{name}.weight"] = torch.stack([lstm.weight_ih_l0.T for lstm in both])
            tensors[f"{name}.bias"] = torch.stack([(lstm.bias_ih_l0 + lstm.bias_hh_l0)[None] for lstm in both])
            tensors[f"{name}.recurrent"] = torch.stack([lstm.weight_hh_l0.T for lstm in both])
        # The embedding is most of the file, so it takes one byte a weight.
        tensors["embedding.scale"] = tensors["embedding"].abs().amax(dim=1, keepdim=True).clamp(min=0.01) / 127
        small = {"embedding": (tensors.pop("embedding") / tensors["embedding.scale"]).round().to(torch.int8)}
        small |= {name: tensor.half() for name, tensor in tensors.items()}
        return {name: tensor.detach().contiguous().numpy() for name, tensor in small.items()}
