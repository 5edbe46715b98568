import pytest

from second_brain.search.hits import search
from second_brain.storage import files


@pytest.fixture
def write(home):
    def write_notes(**notes):
        for name, text in notes.items():
            files.write(home.wiki / f"{name}.md", text)

    return write_notes


@pytest.fixture
def found(home):
    def names(query, source=home, **options):
        return [hit["path"].rpartition("/")[2][:-3] for hit in search(source, query, **options)]

    return names
