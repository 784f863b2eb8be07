"""Makes a form carry the values that it was opened with, so that an old tab cannot undo a later change."""

from django.forms import BaseForm, BoundField, FileField, PasswordInput
from django.http import QueryDict
from django.utils.translation import gettext as _

from tournament.core.services.lock import require_lock


def check_not_stale(form: BaseForm) -> None:
    """Finds out whether a form's fields have changed since it was opened. Call it before it is validated or shown.

    A form that was sent must have been made under the lock, from values read there: see `under_lock`.
    A stale one gets an error. It keeps what its sender changed, and takes the present value of every other field.
    """
    fields = [each for each in form if _can_be_carried(each)]
    edits_something = any(each.initial is not None for each in fields)
    is_from_a_script = form.is_bound and not any(each.html_initial_name in form.data for each in fields)
    if not edits_something or is_from_a_script:
        return
    for each in fields:
        each.field.show_hidden_initial = True
    if not isinstance(form.data, QueryDict):
        return
    require_lock()
    form.data = data = form.data.copy()
    outdated = [each for each in fields if _is_outdated(each, data)]
    for each in fields:
        if not each.field.disabled:  # an empty list is not sent, and Django would carry what was ticked in its place
            data.setlistdefault(each.html_initial_name)
    if not outdated:
        return
    for each in outdated:
        if each.name not in form.changed_data:
            data.setlist(each.html_name, _present(each))
        data.setlist(each.html_initial_name, _present(each))
    message = _(
        "This has changed since you opened the page: %(fields)s. Nothing was saved. "
        "The form now has those changes and yours: check it, and send it again."
    )
    form.add_error(None, message % {"fields": "; ".join(f"“{each.label}”" for each in outdated)})


def _can_be_carried(each: BoundField) -> bool:
    return not (isinstance(each.field, FileField) or isinstance(each.field.widget, PasswordInput))


def _is_outdated(each: BoundField, data: QueryDict) -> bool:
    if each.field.disabled:  # a browser sends none that was disabled already
        return each.html_initial_name in data and data.get(each.html_name, "") not in _as_sent(each)
    return _comparable(data.getlist(each.html_initial_name)) != _comparable(_present(each))


def _comparable(texts: list[str]) -> list[list[str]]:
    """Returns texts as lists of lines, since a browser sends line breaks in its own way."""
    return sorted(text.splitlines() for text in texts if text)


def _present(each: BoundField) -> list[str]:
    value = each.field.hidden_widget().format_value(each.field.prepare_value(each.initial))
    return [str(text) for text in (value if isinstance(value, list) else [value]) if text]


def _as_sent(each: BoundField) -> list[str]:
    return ["on" if each.initial else ""] if isinstance(each.initial, bool) else _present(each) or [""]
