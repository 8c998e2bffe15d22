from datetime import date

import pytest
from django.template import Context, Engine, engines
from django.test.utils import override_script_prefix
from django.urls import NoReverseMatch


def both(source, **context):
    """As the site renders it, and as Django alone does."""
    ours = engines["django"].engine
    return [engine.from_string(source).render(Context(context)) for engine in (ours, Engine())]


@pytest.mark.parametrize(
    "source",
    [
        "{% url 'home' %}",
        "{% url 'puzzle' 'nonogram/5x5' 7 %}",
        "{% url 'puzzle' slug='nonogram/5x5' number=7 %}",
        "{% url 'daily' 'nonogram' day %}",
        "{% url 'admin:auth_user_change' odd %}",
        "{% url 'nothing' as link %}[{{ link }}]",
        "{% url 'puzzle' 'nonogram/5x5' 7 as link %}[{{ link }}]",
    ],
)
def test_a_link_is_the_one_that_django_makes_under_any_prefix(source):
    for prefix in ("/", "/a&b/", "/"):
        with override_script_prefix(prefix):
            ours, theirs = both(source, day=date(2031, 5, 1), odd="a&'b")
        assert ours == theirs


def test_a_link_to_nothing_still_fails():
    with pytest.raises(NoReverseMatch):
        engines["django"].from_string("{% url 'puzzle' 'chess' 7 %}").render()


def test_a_constant_part_follows_the_prefix_and_shows_nobodys_variables():
    source = "{% constant %}{% url 'home' %}{{ name }}{% endconstant %} {{ name }}"
    page = engines["django"].from_string(source)
    for prefix, name in (("/", "Ada"), ("/a/", "Bob"), ("/", "Cy")):
        with override_script_prefix(prefix):
            assert page.render({"name": name}) == f"{prefix} {name}"
