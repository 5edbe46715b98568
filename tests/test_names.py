import re
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parent.parent
SOURCES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for folder in ("schemas", "src", "assets", "pipelines")
    for path in (ROOT / folder).rglob("*.py")
}


def test_no_public_class_name_is_defined_twice():
    defined = defaultdict(list)
    for path, source in SOURCES.items():
        for name in re.findall(r"(?m)^class ([A-Z]\w*)", source):
            defined[name].append(path)
    assert "Document" in defined
    assert {name: paths for name, paths in defined.items() if len(paths) > 1} == {}


def test_one_module_says_which_documents_are_published():
    spelt_out = re.compile(r"""provenance = 'published'|col\("provenance"\) == "published\"""")
    found = [path for path, source in SOURCES.items() if spelt_out.search(source)]
    assert found == ["src/second_brain/storage/published.py"]
