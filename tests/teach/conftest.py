import shutil

import pytest

from tasks.lake import Lake
from tests.support.teaching import fill_with_source


@pytest.fixture(scope="session")
def first_lake(tmp_path_factory):
    return fill_with_source(Lake(tmp_path_factory.mktemp("source") / "lake"))


@pytest.fixture
def source_lake(first_lake, lake):
    shutil.copytree(first_lake.root, lake.root, symlinks=True)
    return lake
