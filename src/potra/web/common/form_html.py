"""The globals for forms that need Python, or the page's context. The rest are macros, in forms/macros.html."""

from django import forms
from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from potra.web.common.forms import Form, Stepper


@pass_context
def show_form(context: Context, form: Form) -> Markup:
    """Render a whole form. Its body can read all that the page can."""
    return Markup(context.environment.get_template("forms/frame.html").render(context.get_all(), form=form))


def field_shape(bound: forms.BoundField) -> str:
    """Return how the `field` macro lays a field out."""
    shapes = {Stepper: "stepper", forms.RadioSelect: "chips", forms.CheckboxInput: "check"}
    return next((name for kind, name in shapes.items() if isinstance(bound.field.widget, kind)), "plain")


@pass_context
def button(context: Context, action: str, label: str, css: str = "quiet", ask: str = "", **sent: object) -> Markup:
    """Render a form that is only a button. `ask` is a question to confirm first; the rest are sent with it."""
    return Markup(context["lone_button"](Form(action), label, css, ask, sent, context["csrf_token"]))


GLOBALS = {"show_form": show_form, "field_shape": field_shape, "button": button}
