"""The forms that a study comes in. Naming them loads no study."""

from typing import Literal, get_args

Format = Literal["text", "json", "csv", "png", "svg", "html"]
FORMATS = get_args(Format)
