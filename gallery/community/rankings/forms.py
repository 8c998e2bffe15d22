from django import forms

from gallery.progress.models import Span


class SpanForm(forms.Form):
    span = forms.TypedChoiceField(
        choices=Span,
        coerce=Span,
        required=False,
        empty_value=Span.WEEK,
        error_messages={"invalid_choice": f"“%(value)s” is not one of {', '.join(Span.values)}."},
    )
