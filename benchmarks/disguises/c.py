"""Disguises of C programs."""

import random
import re

from tree_sitter import Node

from .c_rewrite import Rewriter
from .c_source import bare, declared, functions, parse, prototype, rebuild, spelling, walk
from .words import REMARKS, STRING, longer, new_names, words

PIECE = re.compile(rf"(?m)^[ \t]*#(?:\\\n|.)*|{STRING}|\s+|\w+|.")


def rename(text: str, keep: set[str], taken: set[str], chance: random.Random) -> str:
    """Rename what `text` declares, except `keep` and what belongs to a library."""
    root = parse(text)
    nodes = list(walk(root))
    own = {name for node in nodes for name in declared(node)}
    members = {name for node in nodes if node.type == "field_declaration" for name in declared(node)}
    called = {
        spelling(node.children[0])
        for node in nodes
        if node.type in ("call_expression", "function_declarator")
    }
    foreign = (called - set(functions(root))) | set(re.findall(r"\bextern\b[^;]*?(\w+)\s*;", text))
    foreign |= {spelling(node) for node in nodes if node.type == "field_identifier"} - members
    foreign |= set(
        re.findall(r"\w+", " ".join(spelling(node) for node in nodes if node.type == "preproc_arg"))
    )
    names = new_names((name for name in own - keep - foreign if not name.startswith("_")), taken, chance)

    def render(node: Node) -> str:
        if node.type.endswith("identifier"):
            return names.get(spelling(node), spelling(node))
        return rebuild(node, render)

    return render(root)


def lay_out(text: str, chance: random.Random) -> str:
    """Break and indent the lines afresh, with new comments."""
    indent = chance.choice(("  ", "    ", "\t"))
    lines, line, depth, brackets = [], "", 0, 0
    for piece in PIECE.findall(text):
        if piece.lstrip().startswith("#"):
            lines += [line, piece.strip()]
            line = ""
            continue
        brackets += (piece == "(") - (piece == ")")
        depth -= piece == "}"
        line += " " if piece.isspace() else piece
        if piece in ("{", "}", ";") and not brackets:
            remark = f" // {chance.choice(REMARKS)}" if chance.random() < 0.1 else ""
            lines.append(indent * depth + line.strip() + remark)
            line = ""
        depth += piece == "{"
    return "\n".join(filter(str.strip, [*lines, line])) + "\n"


def mask(text: str, keep: set[str], taken: set[str], chance: random.Random, deep: bool) -> str:
    text = bare(text)
    if deep:
        rewriter = Rewriter(chance, taken)
        text = rebuild(
            parse(text),
            lambda node: rewriter.render(node) if node.type == "function_definition" else spelling(node),
        )
        text = "".join(f"#define {name} {value}\n" for value, name in rewriter.defines.items()) + text
    return lay_out(rename(text, keep | {"main"}, taken, chance), chance)


def whole(text: str, host: str, chance: random.Random, deep: bool) -> str:
    root = parse(bare(text))
    own = list(functions(root).values())
    if not root.has_error:
        head = rebuild(root, lambda node: "" if node in own else spelling(node))
        text = "\n".join([head, *map(prototype, own), *map(spelling, chance.sample(own, len(own)))])
    # The functions that both people define are the assignment's, and its tests call them by name.
    return mask(text, set(functions(parse(host))), set(re.findall(r"\w+", text)), chance, deep)


def offered(node: Node) -> set[str]:
    """The file-scope names that a top-level node gives."""
    kind = node.child_by_field_name("type")
    return declared(node) | (declared(kind) if kind else set())


def needed(root: Node, chosen: list[Node], provided: set[str]) -> list[Node]:
    """The chosen functions, with the definitions they use that are not `provided`."""
    while True:
        missing = words(bare("\n".join(map(spelling, chosen)))) - provided
        grown = [node for node in root.children if node in chosen or offered(node) & missing]
        if len(grown) == len(chosen):
            return grown
        chosen = grown


def outline(node: Node | None) -> str:
    return "".join(bare(spelling(node)).split())


def partial(text: str, host: str, chance: random.Random, deep: bool) -> str:
    root, target = parse(text), parse(host)
    own, theirs = functions(root), functions(target)
    # A function that is nearly the host's too came with the starter, and nobody steals that.
    sizes = {}
    for name, node in own.items():
        lines = {"".join(line.split()) for line in re.split(r"[;{}]", bare(spelling(node)))}
        new = sum(len(line) for line in lines if line not in outline(theirs.get(name)))
        if new > len(outline(node)) / 4:
            sizes[name] = len(outline(node))
    chosen = longer(sizes or {name: len(outline(node)) for name, node in own.items()}, chance)
    provided = {name for node in target.children for name in offered(node)}
    nodes = needed(root, [own[name] for name in chosen], provided)
    copied = [node for node in nodes if node.type == "function_definition"]
    support = [
        spelling(node) + ";" * node.type.endswith("_specifier") for node in nodes if node not in copied
    ]
    part = "\n".join([*support, *map(prototype, copied), *map(spelling, copied)])
    if deep:
        part = mask(part, provided, set(re.findall(r"\w+", text + host)), chance, deep)
    includes = [spelling(node).strip() for node in root.children if node.type == "preproc_include"]
    return graft(part, target, [line for line in includes if line not in host])


def graft(part: str, target: Node, includes: list[str]) -> str:
    """Put each function of `part` where the host has its own of that name, or else at the end."""
    root, theirs = parse(part), functions(target)
    copied = functions(root)
    support = rebuild(root, lambda node: "" if node in copied.values() else spelling(node))
    swaps = {theirs[name].id: spelling(node) for name, node in copied.items() if name in theirs}
    added = [spelling(node) for name, node in copied.items() if name not in theirs]
    first = min(
        (theirs[name] for name in copied if name in theirs), key=lambda node: node.start_byte, default=None
    )
    if first:
        swaps[first.id] = f"{support}\n{swaps[first.id]}"
    else:
        added.insert(0, support)
    return (
        "\n".join([*includes, rebuild(target, lambda node: swaps.get(node.id, spelling(node))), *added])
        + "\n"
    )
