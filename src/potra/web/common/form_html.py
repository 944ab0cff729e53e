"""Rendering a form, one of its fields, or a lone button from any template."""

from django import forms
from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from potra.web.common.forms import Form, Stepper


@pass_context
def show_form(context: Context, form: Form) -> Markup:
    """Render a whole form. Its body can read all that the page can."""
    return Markup(context.environment.get_template("forms/frame.html").render(context.get_all(), form=form))


@pass_context
def field(context: Context, bound: forms.BoundField, css: str = "") -> Markup:
    """Render a field."""
    shapes = {Stepper: "stepper", forms.RadioSelect: "chips", forms.CheckboxInput: "check"}
    shape = next((name for kind, name in shapes.items() if isinstance(bound.field.widget, kind)), "plain")
    errors = () if getattr(bound.form, "previewing", False) else bound.errors
    template = context.environment.get_template("forms/field.html")
    return Markup(template.render(field=bound, shape=shape, errors=errors, css=css))


@pass_context
def button(context: Context, action: str, label: str, css: str = "quiet", ask: str = "", **sent: object) -> Markup:
    """Render a form that is only a button. `ask` is a question to confirm first; the rest are sent with it."""
    template = context.environment.get_template("forms/button.html")
    given = {"form": Form(action), "label": label, "css": css, "ask": ask, "sent": sent}
    return Markup(template.render(given, csrf_input=context["csrf_input"]))


GLOBALS = {"show_form": show_form, "field": field, "button": button}
