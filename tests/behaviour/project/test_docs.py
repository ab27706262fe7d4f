"""Links in the Markdown files resolve, and each Chinese page has the structure of its English twin."""

import os
import re
from pathlib import Path
from urllib.parse import unquote

import pytest

ROOT = Path(__file__).resolve().parents[3]
GENERATED_FOLDERS = {"build", "data", "dist", "node_modules"}

CODE_BLOCK = re.compile(r"^ *```.*?^ *```$", re.MULTILINE | re.DOTALL)
# A whole line that starts with # is a command's output, so it is not treated as a comment.
COMMENT = re.compile(r"(^| +)// .*|(?<=\S) +# .*", re.MULTILINE)
HEADING = re.compile(r"^(#+) (.*)", re.MULTILINE)
TABLE_ROW = re.compile(r"^ *\|", re.MULTILINE)
LIST_ITEM = re.compile(r"^ *(?:[-*]|\d+\.) ", re.MULTILINE)


def markdown_files() -> list[str]:
    found: list[str] = []
    for folder, subfolders, files in os.walk(ROOT):
        subfolders[:] = [name for name in subfolders if name not in GENERATED_FOLDERS and not name.startswith(".")]
        found += [str(Path(folder, name).relative_to(ROOT)) for name in files if name.endswith(".md")]
    return sorted(found)


def twins() -> list[tuple[str, str]]:
    names = sorted(page.name for page in (ROOT / "docs/zh-CN").glob("*.md"))
    return [("README.md", "README.zh-CN.md")] + [(f"docs/{name}", f"docs/zh-CN/{name}") for name in names]


def prose(page: Path) -> str:
    return CODE_BLOCK.sub("", page.read_text(encoding="utf-8"))


def code_without_comments(page: Path) -> list[str]:
    return [COMMENT.sub("", block) for block in CODE_BLOCK.findall(page.read_text(encoding="utf-8"))]


def outline(page: Path) -> list[str]:
    """One line for each section, so that a failure shows which section differs."""
    sections = re.split(r"^(?=#+ )", prose(page), flags=re.MULTILINE)
    return [
        f"{section.partition(' ')[0]} with {len(TABLE_ROW.findall(section))} table rows"
        f" and {len(LIST_ITEM.findall(section))} list items"
        for section in sections
    ]


def anchors(page: Path) -> set[str]:
    """The anchors that GitHub gives to the headings. A repeated heading gets -1, -2 and so on."""
    found: set[str] = set()
    for _, title in HEADING.findall(prose(page)):
        plain = re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
        anchor, repeats = plain, 0
        while anchor in found:
            repeats += 1
            anchor = f"{plain}-{repeats}"
        found.add(anchor)
    return found


def relative_links(page: Path) -> list[str]:
    text = re.sub(r"`[^`]*`", "", prose(page))
    return [link for link in re.findall(r"\]\(([^)\s]+)", text) if not re.match(r"\w+:", link)]


def resolves(page: Path, link: str) -> bool:
    path, _, anchor = unquote(link).partition("#")
    target = page.parent / path if path else page
    if anchor and target.suffix == ".md":
        return target.is_file() and anchor in anchors(target)
    return target.exists()


@pytest.mark.parametrize("name", markdown_files())
def test_every_relative_link_and_anchor_resolves(name: str) -> None:
    page = ROOT / name
    assert [link for link in relative_links(page) if not resolves(page, link)] == []


@pytest.mark.parametrize(("english", "chinese"), twins())
def test_twins_have_the_same_headings_table_rows_and_list_items(english: str, chinese: str) -> None:
    assert outline(ROOT / chinese) == outline(ROOT / english)


@pytest.mark.parametrize(("english", "chinese"), twins())
def test_twins_have_the_same_code_apart_from_comments(english: str, chinese: str) -> None:
    assert code_without_comments(ROOT / chinese) == code_without_comments(ROOT / english)


@pytest.mark.parametrize(("english", "chinese"), twins())
def test_twins_link_to_each_other_first(english: str, chinese: str) -> None:
    for page, twin in ((ROOT / english, ROOT / chinese), (ROOT / chinese, ROOT / english)):
        assert (page.parent / relative_links(page)[0]).resolve() == twin
