"""Answers that Django works out afresh for every request, remembered instead.

As a builtin library of the templates, it replaces `{% url %}` and adds `{% constant %}`.
"""

from functools import lru_cache
from uuid import UUID

from django import template
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.template import Context, defaulttags
from django.template.base import Parser, Token
from django.urls import NoReverseMatch, get_script_prefix, get_urlconf, reverse
from django.utils.html import escape
from django.utils.safestring import SafeString

register = template.Library()

PLAIN = (str, SafeString, int, UUID)


@register.tag
def url(parser: Parser, token: Token) -> defaulttags.URLNode:
    node = defaulttags.url(parser, token)
    return node if node.kwargs else _URLNode(node.view_name, node.args, {}, node.asvar)


class _URLNode(defaulttags.URLNode):
    def render(self, context: Context) -> str:
        name, *arguments = parts = [part.resolve(context) for part in (self.view_name, *self.args)]
        # A name in a namespace depends on the request.
        if not context.autoescape or any(type(part) not in PLAIN for part in parts) or ":" in name:
            return super().render(context)
        try:
            link = _link(get_urlconf(), get_script_prefix(), name, *arguments)
        except NoReverseMatch:
            return super().render(context)
        if self.asvar:
            context[self.asvar] = link
        return "" if self.asvar else link


@lru_cache(maxsize=8192)
def _link(urlconf: str | None, prefix: str, name: str, *arguments: object) -> SafeString:
    return escape(reverse(name, urlconf, arguments))


@register.tag
def constant(parser: Parser, token: Token) -> template.Node:
    """`{% constant %}...{% endconstant %}` is rendered once, and so is given no variables."""
    nodes = parser.parse(["endconstant"])
    parser.delete_first_token()
    return _ConstantNode(nodes)


class _ConstantNode(template.Node):
    def __init__(self, nodes: template.NodeList) -> None:
        self._nodes = nodes
        self._texts: dict[str, str] = {}

    def render(self, context: Context) -> str:
        if (prefix := get_script_prefix()) not in self._texts:
            self._texts[prefix] = self._nodes.render(context.new())
        return self._texts[prefix]


class StaticFiles(StaticFilesStorage):
    def __init__(self) -> None:
        super().__init__()
        self.url = lru_cache(maxsize=1024)(self.url)  # type: ignore[method-assign]
