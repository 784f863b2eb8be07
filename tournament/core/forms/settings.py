"""Builds forms from the settings that a model declares."""

from typing import Any, TypeVar

from django import forms
from django.db import models

from tournament.core.forms.fields import LinesField, LocalDateTimeField, NameField
from tournament.models.settings import Setting, setting_of, settings_of

Row = TypeVar("Row", bound=models.Model)


def field_for(field: models.Field[Any, Any], **_overrides: Any) -> forms.Field | None:
    setting = setting_of(field)
    if setting is None:
        return field.formfield()
    words: dict[str, Any] = {"label": setting.label, "help_text": setting.hint}
    if setting.offers or field.choices:
        widget = forms.RadioSelect if setting.as_radio else forms.Select
        return forms.TypedChoiceField(
            choices=lambda: setting.choices, coerce=field.to_python, widget=widget, required=False, **words
        )
    if isinstance(field, models.IntegerField):
        return forms.IntegerField(min_value=setting.least, max_value=setting.most, required=False, **words)
    if isinstance(field, models.CharField):
        return NameField(max_length=field.max_length, required=not field.blank, **words)
    if isinstance(field, models.TextField):
        return LinesField(max_length=field.max_length, required=not field.blank, **words)
    if isinstance(field, models.DateTimeField):
        return LocalDateTimeField(required=not field.blank, **words)
    return field.formfield(**words)


class SettingsForm(forms.ModelForm[Row]):
    """Edits a model's settings. A subclass gives its `Meta` the model, and as `fields` the names from `settings_of`."""

    class Meta:
        formfield_callback = staticmethod(field_for)

    @property
    def changed_settings(self) -> list[str]:
        """Returns the fields to store: those that the sender changed."""
        return [name for name in self._meta.fields or () if name in self.changed_data]

    def clean(self) -> dict[str, Any] | None:
        for name, setting in settings_of(type(self.instance)).items():
            if self.cleaned_data.get(name, "absent") in (None, "") and not setting.field.blank:
                self.cleaned_data[name] = self._when_left_empty(name, setting)
        return super().clean()

    def _when_left_empty(self, name: str, setting: Setting) -> Any:
        """Returns the default for a box that was emptied, and the stored value for a choice that was not sent."""
        return getattr(self.instance, name) if setting.choices else setting.field.get_default()
