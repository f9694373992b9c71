"""The manual's links, and the README's tables against the program."""

import re

import pytest


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.S | re.M)


def links(page):
    return [link for link in re.findall(r"\]\(([^)]+)\)", prose(page)) if "://" not in link]


def anchors(page):
    titles = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def leads_somewhere(page, link):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.fixture
def pages(root):
    return [root / "README.md", *(root / "docs").glob("*.md")]


def test_every_link_leads_somewhere(pages):
    broken = [(page.name, link) for page in pages for link in links(page) if not leads_somewhere(page, link)]
    assert broken == []


def test_every_page_is_in_the_readme_and_every_picture_on_a_page(root, pages):
    readme, *others = pages
    assert {f"docs/{page.name}" for page in others} <= set(links(readme))
    shown = {page.parent / link for page in pages for link in links(page) if link.endswith(".png")}
    assert shown == set((root / "docs" / "images").iterdir())


def test_the_readme_lists_every_command(waydown, root):
    commands = re.findall(r"^  ([a-z]+)  ", waydown("--help").stdout, re.M)
    assert set(re.findall(r"`waydown ([a-z]+)", prose(root / "README.md"))) == set(commands) != set()
