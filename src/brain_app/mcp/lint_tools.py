"""The tool that checks the notes."""

from collections import Counter
from itertools import groupby, islice

from mcp.server import MCPServer
from mcp.types import CallToolResult

from brain_app.mcp.results import READS, result
from second_brain.storage.home import Home

OF_EACH_RULE, OF_ONE_RULE = 10, 150


def register(server: MCPServer, home: Home) -> None:
    @server.tool(annotations=READS)
    def lint(rule: str = "") -> CallToolResult:
        """To tidy notes: conflicts, broken links, duplicates, worst first. `rule` lists more."""
        from second_brain.recall import lint as linting
        from second_brain.recall.lint_report import describe

        report = linting.lint(home, [rule] if rule else [])
        most = OF_ONE_RULE if rule else OF_EACH_RULE
        by_rule = groupby(report.findings, key=lambda finding: finding["rule"])
        found = {
            "counts": Counter(finding["rule"] for finding in report.findings),
            "unlisted": report.unlisted,
            "findings": [finding for _, group in by_rule for finding in islice(group, most)],
        }
        asking = "`brain lint --rule {}` in a shell" if rule else 'lint(rule="{}")'
        return result(found, describe(home, report, most, asking))
