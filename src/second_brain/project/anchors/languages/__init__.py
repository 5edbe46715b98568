"""The languages that anchors resolve in. Adding one is a module and a line here."""

from second_brain.project.anchors.languages import go, java, javascript, python, rust
from second_brain.project.anchors.symbols import word_set

LANGUAGES = (python.PYTHON, javascript.JAVASCRIPT, go.GO, java.JAVA, rust.RUST)
BY_EXTENSION = {extension: language for language in LANGUAGES for extension in language.grammars}
GRAMMARS = {extension: language.grammars[extension] for extension, language in BY_EXTENSION.items()}

UNPARSED = word_set(
    "c cc clj cpp cs cxx dart erl ex exs fs groovy h hpp hs jl kt kts lua m ml php pl proto pyx "
    "r rb scala sql svelte swift vb vue zig"
)
"""Source that has no parser here, so an anchor into it cannot be checked."""


def extension_of(file: str) -> str:
    _, dot, extension = file.rpartition("/")[2].rpartition(".")
    return extension if dot else ""
