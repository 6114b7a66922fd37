"""Each game's page of rules, as HTML."""

from pathlib import Path

from markdown_it import MarkdownIt

from glowboard.errors import GlowboardError

_HERE = Path(__file__).resolve().parent
_FOLDERS = (_HERE / "games", _HERE.parent.parent / "docs" / "games")
"""In the wheel, and in a checkout."""


def rules_html(name: str) -> str:
    """For the name of a game. Links to the other docs become plain words, since those are not served."""
    path = next((path for folder in _FOLDERS if (path := folder / f"{name}.md").is_file()), None)
    if path is None:
        raise GlowboardError(f"the rules of {name} are not installed")
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    blocks = markdown.parse(path.read_text(encoding="utf-8"))
    for block in blocks:
        block.attrs.pop("style", None)
        if block.children:
            block.children = [token for token in block.children if token.tag != "a"]
            for token in block.children:
                if token.type == "image":
                    token.attrs["src"] = f"/art/{name}/start.svg"
    html: str = markdown.renderer.render(blocks, markdown.options, {})
    return html
