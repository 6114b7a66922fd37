"""Each game's page of rules, as HTML."""

from pathlib import Path

from glowboard.errors import GlowboardError

_HERE = Path(__file__).resolve().parent
RULES = _HERE / "games" if (_HERE / "games").is_dir() else _HERE.parent.parent / "docs" / "games"
"""In the wheel, or in a checkout."""


def rules_html(name: str) -> str:
    """For the name of a game. Links to the other docs become plain words, since those are not served."""
    from markdown_it import MarkdownIt

    path = RULES / f"{name}.md"
    if not path.is_file():
        raise GlowboardError(f"the rules of {name} are not installed")
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    blocks = markdown.parse(path.read_text(encoding="utf-8"))
    for block in blocks:
        block.attrs.pop("style", None)
        if block.children:
            block.children = [token for token in block.children if token.tag != "a"]
            for token in block.children:
                if token.type == "image":
                    token.attrs["src"] = f"/page/figures/{token.attrs['src']}"
    html: str = markdown.renderer.render(blocks, markdown.options, {})
    return html
