"""The small working assignment that `grader init` starts a course with."""

from pathlib import Path

_TEMPLATES = Path(__file__).parent / "template"
_FROM_TEMPLATE = {
    "assignment.yaml": "cases/NAME/assignment.yaml",
    "clamp.yaml": "cases/NAME/clamp.yaml",
    "reference.txt": "reference/NAME/__init__.py",
    "strategies.txt": "reference/NAME/strategies.py",
    "model.txt": "submissions/NAME/model-solution/NAME.asm",
    "starter.txt": "submissions/NAME/blank-starter/NAME.asm",
}


def template_files(name: str) -> dict[str, bytes]:
    """By their paths in the course folder, for an assignment of that name."""
    files = {}
    for template, path in _FROM_TEMPLATE.items():
        text = (_TEMPLATES / template).read_text(encoding="utf-8")
        files[path.replace("NAME", name)] = text.replace("NAME", name).encode()
    return files
