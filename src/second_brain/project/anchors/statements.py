"""Source as one line for each statement, the same however it is formatted or commented."""

import ast
import re

from ast_grep_py import SgNode

from second_brain.project.anchors.symbols import word_set

BLOCKS = word_set(
    "module program source_file block statement_block statement_list class_body interface_body "
    "enum_body enum_body_declarations constructor_body object_type switch_body switch_block "
    "declaration_list field_declaration_list enum_variant_list match_block"
)
IMPORTS = word_set(
    "import_statement import_from_statement future_import_statement import_declaration "
    "use_declaration package_clause package_declaration"
)
STRINGS = word_set(
    "string concatenated_string template_string string_literal interpreted_string_literal "
    "raw_string_literal char_literal regex"
)
HINTED = word_set("function_definition typed_parameter typed_default_parameter assignment")
TUPLES = word_set("tuple tuple_pattern")
OPERATIONS = word_set(
    "binary_operator boolean_operator comparison_operator not_operator conditional_expression "
    "binary_expression ternary_expression as_expression await await_expression lambda"
)
TIGHTER = OPERATIONS | word_set(
    "attribute subscript unary_operator unary_expression member_expression field_expression "
    "selector_expression field_access"
)
ANNOTATION = re.compile("⟦([^⟦⟧]*)⟧")
"""Around a Python type hint, with the `:` or `->` before it."""
UNSPACED = re.compile(r"\0(?=[,.:)\]?⟦])|(?<=[(\[.@!])\0|(?<=[\w)\]])\0(?=[(\[])|(?<=::)\0")
KEYWORD = re.compile(
    r"\b(if|elif|in|and|or|not|return|while|for|else|yield|except|with)\0(?=[(\[])"
)


def statements(node: SgNode) -> list[str]:
    """A definition with its decorators. Depth is shown by indentation, as Python needs."""
    parent = node.parent()
    if parent and parent.kind() == "decorated_definition":
        node = parent
    lines: list[str] = []
    tokens: list[str] = []
    depth = 0

    def end_line() -> None:
        if tokens:
            line = UNSPACED.sub("", KEYWORD.sub(r"\1 ", "\0".join(tokens)))
            lines.append("  " * depth + line.replace("\0", " "))
            tokens.clear()

    # No recursion, as generated code nests deeper than Python's stack.
    pending: list[SgNode | str | int] = [node]
    while pending:
        one = pending.pop()
        if isinstance(one, int):  # the end of a line, and a change of depth
            end_line()
            depth += one
        elif isinstance(one, str):
            if one in (")", "]", "}", ">", ":") and tokens[-1:] == [","]:
                tokens.pop()
            tokens.append(one)
        else:
            pending += _pieces(one)[::-1]
    end_line()
    return lines


def _pieces(node: SgNode) -> list[SgNode | str | int]:
    kind = node.kind()
    if "comment" in kind or kind in IMPORTS or kind in (";", "line_continuation"):
        return []
    if kind in STRINGS and node.is_named():
        return [_string(node)]
    children = node.children()
    if not children:
        text = " ".join(node.text().split())
        return [text.lower() if kind in ("integer", "float", "number") else text] if text else []
    if kind in BLOCKS:
        inner = [one for one in children if one.is_named() and not _is_docstring(one)]
        step = int(node.parent() is not None and kind != "statement_list")
        return [step, *(piece for one in inner for piece in (one, 0)), -step]
    if kind in HINTED and (hint := node.field("return_type") or node.field("type")):
        kinds = [one.kind() for one in children]
        if "type" in kinds:
            at = kinds.index("type")
            mark = ": " if kinds[at - 1] == ":" else " -> "
            return [*children[: at - 1], f"⟦{mark}{_type(hint.text())}⟧", *children[at + 1 :]]
    if kind == "with_clause" or (kind in TUPLES and _is_whole(node)):
        inner = [one for one in children if one.kind() not in ("(", ")")]
        return [*(inner[:-1] if inner and inner[-1].kind() == "," else inner)]
    if kind == "parenthesized_expression":
        return [one for one in children if one.is_named()]
    if kind == "decorator":
        return [*children, 0]
    if kind == "arrow_function" and (only := node.field("parameter")):
        at = [one.range().start.index for one in children].index(only.range().start.index)
        return [*children[:at], "(", only, ")", *children[at + 1 :]]
    if kind in OPERATIONS:
        # Brackets are put back from the tree, so those that a formatter adds make no difference.
        outer = node.parent()
        while outer and outer.kind() == "parenthesized_expression":
            outer = outer.parent()
        if outer and outer.kind() in TIGHTER:
            return ["(", *children, ")"]
    return [*children]


def _is_whole(group: SgNode) -> bool:
    """Whether a Python tuple is all of its place, where its brackets are optional."""
    parent = group.parent()
    places = (
        "assignment",
        "for_statement",
        "for_in_clause",
        "return_statement",
        "delete_statement",
    )
    is_tuple_of_one = len(group.named_children()) < 2 and group.text()[1:-1].strip()[-1:] in ","
    return not is_tuple_of_one and parent is not None and parent.kind() in places


def _string(node: SgNode) -> str:
    """In double quotes, and whole where it was split over lines."""
    parts = node.named_children() if node.kind() == "concatenated_string" else [node]
    text, prefixes = "", set()
    for part in parts:
        if quoted := re.fullmatch(r"""(?s)(\w{0,2})("{3}|'{3}|["'])(.*)\2""", part.text()):
            prefixes |= set(quoted[1].lower()) - {"u"}
            text += re.sub(r"""\\(["'])""", r"\1", quoted[3])
        elif "comment" not in part.kind():
            return re.sub(r"\r?\n\s*", " ", part.text())
    if "f" in prefixes:  # a formatter turns the quotes inside as well
        text = text.replace("'", '"')
    return "".join(sorted(prefixes)) + '"' + re.sub(r"\s*\n\s*", " ", text) + '"'


def _type(written: str) -> str:
    """A Python type in today's spelling: `list[str] | None` for `typing.Optional["List[str]"]`."""

    def spelled(node: ast.expr) -> str:
        match node:
            case ast.Constant(str(quoted)):
                return _type(quoted)
            case ast.BinOp(left, _, right):
                return f"{spelled(left)} | {spelled(right)}"
            case ast.Attribute(attr=name) | ast.Name(name):
                return name.lower() if name in ("List", "Dict", "Set", "Tuple", "Type") else name
            case ast.Subscript(outer, inner) if (name := spelled(outer)) != "Literal":
                items = list(map(spelled, inner.elts if isinstance(inner, ast.Tuple) else [inner]))
                if name in ("Union", "Optional"):
                    return " | ".join(items + ["None"] * (name == "Optional"))
                return f"{name}[{', '.join(items)}]"
            case ast.List(elements):
                return f"[{', '.join(map(spelled, elements))}]"
        return ast.unparse(node)

    try:
        return spelled(ast.parse(f"({written}\n)", mode="eval").body)
    except (SyntaxError, ValueError, RecursionError):
        return " ".join(written.split())


def _is_docstring(statement: SgNode) -> bool:
    inner = statement.named_children() if statement.kind() == "expression_statement" else []
    return (
        len(inner) == 1
        and inner[0].kind() == "string"
        and not inner[0]
        .text()
        .endswith(("use client'", 'use client"', "use server'", 'use server"'))
    )
