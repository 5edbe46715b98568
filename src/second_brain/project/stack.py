"""What a repository is written in, and where it already keeps decisions."""

import re
from collections import Counter

from second_brain.project.anchors.languages import BY_EXTENSION, extension_of
from second_brain.project.anchors.resolver import AnchorResolver

MANIFESTS = {
    "pyproject.toml": "py",
    "package.json": "js",
    "go.mod": "go",
    "pom.xml": "java",
    "build.gradle": "java",
    "Cargo.toml": "rs",
}
RECORDS = re.compile(
    r"(?:(?:docs?|documentation|\.github)/)?(?:architecture/)?"
    r"(?:adrs?|decisions|decision[-_](?:log|records)|architecture[-_]decisions)(?:\.md)?",
    re.IGNORECASE,
)


def detect_stack(resolver: AnchorResolver) -> list[str]:
    """Mendix models with their marketplace modules, then languages, the commonest first."""
    found = []
    for model in resolver.models:
        modules = [f"{name} {version}" for name, version in model.marketplace_modules.items()]
        marketplace = f" (marketplace: {', '.join(modules)})" if modules else ""
        found.append(f"Mendix {model.version}{marketplace}")
    extensions = [extension_of(file) for file in resolver.code.sources]
    if resolver.code.exists("tsconfig.json"):
        extensions.append("ts")
    extensions += [kind for name, kind in MANIFESTS.items() if resolver.code.exists(name)]
    script = "TypeScript" if {"ts", "tsx"} & set(extensions) else "JavaScript"
    counts = Counter(BY_EXTENSION[extension].name for extension in extensions)
    return found + [script if "Script" in name else name for name, _ in counts.most_common()]


def existing_decisions(resolver: AnchorResolver) -> str | None:
    """A folder of architecture decision records, or a decisions file."""
    code = resolver.code
    declared = code.content(".adr-dir").decode(errors="replace").strip().removeprefix("./")
    found = [declared.rstrip("/"), *sorted(filter(RECORDS.fullmatch, code.paths))]
    for path in filter(code.exists, found):
        is_inside = (file.startswith(f"{path}/") for file in code.files if file.endswith(".md"))
        if path.lower().endswith(".md") or any(is_inside):
            return path
    return None
