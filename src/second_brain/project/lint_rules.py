"""ast-grep rules: writing one from a pattern, and enforcing those in the rules folder."""

import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

import yaml
from ast_grep_py import SgNode, SgRoot

from second_brain.errors import BrainError
from second_brain.project.anchors.codebase import COPIES, Codebase
from second_brain.project.anchors.languages import BY_EXTENSION, GRAMMARS, extension_of

Rule = dict[str, Any]

# Where a fragment is whole code. Alone, Go reads `fmt.Println(x)` as a conversion.
CONTEXTS = {
    "python": ("{}", "try:\n  pass\n{}", "{}\ndef f(): pass"),
    "go": ("func f() {{\n{}\n}}\n", "{}\n"),
    "java": ("{}", "{};", "class C {{ {} }}", "class C {{ {} int x; }}"),
    "rust": ("{}", "fn f() {{ {} }}", "{}\nfn f() {{}}"),
}
SCRIPT_CONTEXTS = ("{}", "class C {{ {} }}", "try {{}} {}")
SUPPRESSED = re.compile(r"ast-grep-ignore(?::([\w, -]+))?")


class Violation(NamedTuple):
    file: str
    line: int


def has_parser(language: str) -> bool:
    return language.lower() in (*GRAMMARS, *GRAMMARS.values())


def grammar_named(language: str) -> str:
    """ast-grep's name for `Python`, `ts` and so on."""
    if not has_parser(language):
        known = ", ".join(sorted(set(GRAMMARS.values())))
        raise BrainError(f"There is no parser for {language}. Use one of {known}.")
    return GRAMMARS.get(language.lower(), language.lower())


def matcher(pattern: str, grammar: str) -> Rule:
    """The `rule` for a pattern, proved to match an example of itself."""
    pattern = pattern.strip()
    if re.fullmatch(r"\$+\w*", pattern):
        raise BrainError(f"{pattern} matches everything. Give the code that is not allowed.")
    for many in ("zz", "", "zz;"):
        example = re.sub(r"\$[A-Z_][A-Z\d_]*", "zz", re.sub(r"\$\$\$[A-Z\d_]*", many, pattern))
        for context in CONTEXTS.get(grammar, SCRIPT_CONTEXTS):
            root = SgRoot(context.format(example), grammar).root()
            nodes = list(_walk(root))
            whole = [node for node in nodes if node.text() == example and node.is_named()]
            if not whole or any(_is_faulty(node) for node in nodes):
                continue
            placed = {"context": context.format(pattern), "selector": whole[-1].kind()}
            for rule in ({"pattern": pattern}, {"pattern": placed}):
                try:
                    if _find(root, {"rule": rule}):
                        return rule
                except BrainError:
                    continue
    raise BrainError(
        f"{pattern!r} is not one whole piece of {grammar} code. Write it as code, "
        "with $NAME for any expression and $$$ for any number of them."
    )


def rule_text(rule: Rule) -> str:
    return yaml.safe_dump(rule, sort_keys=False, allow_unicode=True, width=10_000)


def rules_in(text: str) -> list[Rule]:
    try:
        rules = [rule for rule in yaml.load_all(text, Loader=yaml.CSafeLoader) if rule is not None]
    except yaml.YAMLError as error:
        raise BrainError(f"it is not valid YAML: {' '.join(str(error).split())}") from None
    if not all(isinstance(rule, dict) and {"rule", "language"} <= rule.keys() for rule in rules):
        raise BrainError("a rule needs `language` and `rule`")
    return rules


def violations(code: Codebase, rules: Sequence[Rule]) -> list[list[Violation]]:
    """Where each rule is broken. A file is read once, and parsed only if it could match."""
    found: list[list[Violation]] = [[] for _ in rules]
    grammars = [grammar_named(str(rule["language"])) for rule in rules]
    needs = [_needed_words(rule) for rule in rules]
    # A rule for TypeScript holds in .tsx and .js files too.
    applying = {
        extension: [i for i, name in enumerate(grammars) if name in language.grammars.values()]
        for extension, language in BY_EXTENSION.items()
    }
    for file in code.sources if rules else ():
        indexes = applying[extension_of(file)]
        content = code.read(file) if indexes else b""
        root = None
        for index in indexes:
            rule, grammar = rules[index], GRAMMARS[extension_of(file)]
            if all(word in content for word in needs[index]) and _covers(rule, file):
                root = root or SgRoot(content.decode(errors="replace"), grammar).root()
                try:
                    lines = sorted({node.range().start.line for node in _find(root, rule)})
                except BrainError:
                    continue  # it uses syntax that this dialect lacks; `validate` reports the rest
                rows = content.decode(errors="replace").split("\n") if lines else []
                kept = (line for line in lines if not _is_suppressed(rule, rows, line))
                found[index] += [Violation(file, line + 1) for line in kept]
    return found


def validate(rule: Rule) -> None:
    _find(SgRoot("", grammar_named(str(rule["language"]))).root(), rule)


def _find(root: SgNode, rule: Rule) -> list[SgNode]:
    config: Any = {key: rule[key] for key in ("rule", "constraints", "utils") if key in rule}
    try:
        return root.find_all(config)
    except Exception as error:  # the binding raises plain exceptions for a rule that it refuses
        cause = str(error).partition("Stack backtrace")[0].strip().splitlines()[-1]
        raise BrainError(f"ast-grep refuses it: {cause.strip(' 0123456789:')}") from None


def literal_words(pattern: str) -> list[bytes]:
    """The words of a pattern that are no variables, longest first."""
    words = re.findall(r"(?<![\w$])[^\W\d]\w+", pattern)
    return sorted({word.encode() for word in words}, key=len, reverse=True)


def _needed_words(rule: Rule) -> list[bytes]:
    """Words that any match must contain."""
    pattern = rule["rule"].get("pattern") if isinstance(rule["rule"], dict) else None
    if isinstance(pattern, dict) and "strictness" not in pattern:
        written = str(pattern.get("context"))
        pattern = written.removeprefix("func f() {") if written.startswith("func f() {") else None
    return literal_words(pattern) if isinstance(pattern, str) else []


def _covers(rule: Rule, file: str) -> bool:
    def is_in(key: str) -> bool:
        listed = rule.get(key) or []
        globs = [str(one).removeprefix("./") for one in listed]
        return any(
            fnmatchcase(file, form) for glob in globs for form in (glob, glob.replace("**/", ""))
        )

    if is_in("ignores"):
        return False
    return is_in("files") if rule.get("files") else not COPIES.search(file.partition("src/")[0])


def _is_suppressed(rule: Rule, rows: list[str], line: int) -> bool:
    above = rows[line - 1] if line and re.match(r"\s*(?:#|//|/\*)", rows[line - 1]) else ""
    marks = SUPPRESSED.finditer(f"{above}\n{rows[line]}")
    return any(not mark[1] or rule.get("id") in re.split("[, ]+", mark[1]) for mark in marks)


def _is_faulty(node: SgNode) -> bool:
    is_missing = not node.text() and node.kind() not in (";", "block")
    return node.kind() == "ERROR" or is_missing


def _walk(node: SgNode) -> Iterator[SgNode]:
    yield node
    for child in node.children():
        yield from _walk(child)
