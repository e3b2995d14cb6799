"""`{% url %}`, remembering what it has worked out. Otherwise a sheet's fifty links take a seventh of its time."""

from functools import lru_cache
from html import escape
from uuid import UUID, uuid4

from django import template
from django.template import Context, defaulttags
from django.template.base import Parser, Token
from django.urls import reverse
from django.utils.safestring import SafeString

register = template.Library()

_ANY_ID = str(uuid4())


def address(name: str, *arguments: object) -> str:
    """Return a route's path, as `reverse` does."""
    path = _with_any_ids(name, *(_ANY_ID if isinstance(each, UUID) else str(each) for each in arguments))
    for each in arguments:
        if isinstance(each, UUID):
            path = path.replace(_ANY_ID, str(each), 1)
    return path


@lru_cache(maxsize=2048)
def _with_any_ids(name: str, *arguments: str) -> str:
    """Work out a path once for all characters or campaigns, which a busy site has too many of to remember."""
    return reverse(name, args=arguments)


class _RememberingNode(defaulttags.URLNode):
    def render(self, context: Context) -> str:
        if self.asvar or self.kwargs or not context.autoescape:
            return super().render(context)
        path = address(self.view_name.resolve(context), *(each.resolve(context) for each in self.args))
        return SafeString(escape(path))


@register.tag
def url(parser: Parser, token: Token) -> defaulttags.URLNode:
    node = defaulttags.url(parser, token)
    return _RememberingNode(node.view_name, node.args, node.kwargs, node.asvar)
