"""Self-contained pages. Whatever is put into a template is escaped."""

import base64
import io
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from polysem.core.account import counted
from polysem.core.files import write_lines


@cache
def _templates() -> Environment:
    pages = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    pages.filters["counted"] = counted
    return pages


def render(template: str, **values: Any) -> str:
    return _templates().get_template(f"{template}.html").render(**values)


def write_page(path: Path, template: str, **values: Any) -> None:
    write_lines(path, [render(template, **values)])


def embedded(figure: Any) -> str:
    """A Matplotlib figure as the address of an image."""
    image = io.BytesIO()
    figure.savefig(image, format="png", dpi=110, metadata={"Software": None})
    return f"data:image/png;base64,{base64.b64encode(image.getvalue()).decode()}"
