from importlib.util import find_spec

import pytest

from tasks.ask.checkpoints import SMALL_CHECKPOINT


@pytest.fixture(scope="session")
def small():
    """A real pretrained model."""
    if not (find_spec("torch") and find_spec("transformers")):
        pytest.skip("the `ask` extra is not installed")
    import torch
    from transformers import AutoTokenizer

    torch.set_num_threads(1)  # on a loaded machine, threads wait on each other
    try:
        AutoTokenizer.from_pretrained(SMALL_CHECKPOINT)
    except OSError:
        pytest.skip(f"{SMALL_CHECKPOINT} cannot be downloaded")
    return SMALL_CHECKPOINT


@pytest.fixture(scope="session")
def tiny(small, tmp_path_factory):
    """A folder with a T5 of random weights that trains in a moment."""
    import torch
    from transformers import AutoTokenizer, T5Config, T5ForConditionalGeneration

    folder = tmp_path_factory.mktemp("tiny")
    torch.manual_seed(0)
    config = T5Config(d_model=32, d_kv=8, d_ff=32, num_layers=1, num_heads=2, decoder_start_token_id=0)
    T5ForConditionalGeneration(config).save_pretrained(folder)
    AutoTokenizer.from_pretrained(small).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="session")
def pipeline():
    if not find_spec("en_core_web_sm"):
        pytest.skip("spaCy's en_core_web_sm is not installed")
