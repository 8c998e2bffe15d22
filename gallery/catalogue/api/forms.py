from django import forms

PAGE_SIZE = 50
MAX_PAGE_SIZE = 100


class PageForm(forms.Form):
    page_size = forms.IntegerField(min_value=1, max_value=MAX_PAGE_SIZE, required=False)
