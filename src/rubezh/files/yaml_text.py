"""A document's YAML, and its lines. It is imported only when needed, as ruamel is slow to load."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.composer import MaxDepthExceededError
from ruamel.yaml.constructor import SafeConstructor
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode
from ruamel.yaml.reader import ReaderError

from rubezh.core.refusals import BadInputError, Path, Problem, refusal
from rubezh.files.documents import MAX_DEPTH, MAX_VALUES, Document, one_spelling, spend


class _Constructor(SafeConstructor):
    """Leaves numbers and dates as typed, so `name: 007` keeps its zeros. Fields read them later."""


def _text(constructor: SafeConstructor, node: ScalarNode) -> str:
    """JSON that is pasted or piped is read as YAML, and escapes an emoji as two halves."""
    text: str = constructor.construct_yaml_str(node)
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")


for _tag in ("str", "int", "float", "timestamp", "value"):
    _Constructor.add_constructor(f"tag:yaml.org,2002:{_tag}", _text)


def yaml_data(document: Document) -> Any:
    try:
        yaml, root = _composed(document)
        if root is None:
            return None
        _check_nodes(root, (), [MAX_VALUES])
        return yaml.constructor.construct_document(root)
    except MaxDepthExceededError as error:
        line = error.problem_mark.line + 1
        raise BadInputError(Problem("too_deep", (), {"limit": MAX_DEPTH}, line=line)) from None
    except MarkedYAMLError as error:
        raise _broken_yaml(document, error) from None
    except ReaderError as error:
        line = document.text.count("\n", 0, error.position) + 1
        raise BadInputError(Problem("control_character", line=line)) from None
    except BadInputError:
        raise
    except (YAMLError, ValueError, TypeError, LookupError, AssertionError, OverflowError):
        # ruamel lets these through from odd directives, escapes and tags.
        raise refusal("not_yaml") from None


def _composed(document: Document) -> tuple[YAML, Node | None]:
    yaml = YAML(typ="safe", pure=True)
    yaml.Constructor = _Constructor
    yaml.max_depth = MAX_DEPTH
    yaml.composer.warn_double_anchors = False
    return yaml, yaml.compose(document.text.expandtabs(1) if document.is_json else document.text)


def _broken_yaml(document: Document, error: MarkedYAMLError) -> BadInputError:
    mark, context = error.problem_mark or error.context_mark, error.context or ""
    if "single document" in context:
        return document.broken("several_documents", mark.line + 1, 1)
    if error.context_mark and ("flow" in context or "quoted" in context or "key" in context):
        mark = error.context_mark
        cause = "no_colon" if "simple key" in context else "unclosed"
    else:
        cause = "tab" if "'\\t'" in (error.problem or "") else "broken_yaml"
    return document.broken(cause, mark.line + 1, mark.column + 1)


def line_finder(document: Document) -> Callable[[Path], int | None]:
    root = None
    with suppress(YAMLError, ValueError):
        root = _composed(document)[1]
    return partial(_line, root)


def _line(node: Node | None, path: Path) -> int | None:
    """The line of the last step of the path that the document has."""
    line = None
    for step in path:
        found = [pair for key, *pair in _children(node) if key == one_spelling(str(step))]
        if not found:
            break
        label, node = found[-1]
        line = label.start_mark.line + 1
    return line


def _children(node: Node | None) -> Iterator[tuple[str, Node, Node]]:
    if isinstance(node, MappingNode):
        for key, value in node.value:
            yield one_spelling(key.value) if isinstance(key, ScalarNode) else "?", key, value
    elif isinstance(node, SequenceNode):
        for index, item in enumerate(node.value):
            yield str(index), item, item


def _check_nodes(node: Node, path: Path, budget: list[int]) -> None:
    """Counts values as aliases would repeat them, before anything is built from them."""
    spend(path, budget)
    seen = set()
    for key, label, child in _children(node):
        line = label.start_mark.line + 1
        if label is not child and not isinstance(label, ScalarNode):
            raise BadInputError(Problem("not_yaml", path, line=line))
        if key in seen:
            raise BadInputError(Problem("repeated_key", (*path, key), line=line))
        seen.add(key)
        _check_nodes(child, (*path, key), budget)
