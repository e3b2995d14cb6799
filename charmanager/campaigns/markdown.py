"""Markdown for the journal. HTML in it stays text, and the result is sanitised all the same."""

import nh3
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

# No images: they would be requests to other hosts.
_PARSER = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"]).disable("image")
_LOWEST_HEADING = 6


def rendered(text: str) -> SafeString:
    tokens = _PARSER.parse(text)
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):  # The page and the entry have the first two levels.
            token.tag = f"h{min(int(token.tag[1]) + 2, _LOWEST_HEADING)}"
    html = _PARSER.renderer.render(tokens, _PARSER.options, {})
    return mark_safe(nh3.clean(html, url_schemes={"http", "https", "mailto"}, link_rel="noopener noreferrer nofollow"))
