#!/usr/bin/env python3
"""Fail if rustdoc no longer shows something that it showed, so that a program could stop compiling.

usage: interface.py OLD_DOCS NEW_DOCS CRATE...

It reads the pages, where an item that has moved to another crate still stands under its old path.
"""
import html
import re
import sys
from pathlib import Path

PARTS = r'<h\d class="code-header">(.*?)</h\d>|<span id="(?:structfield|variant)\.[^>]*>.*?<code>(.*?)</code>'


def plain(markup: str) -> str:
    """Without tags, layout, or the names of parameters, none of which a caller can depend on."""
    text = html.unescape(re.sub(r"<summary.*?</summary>|<[^>]*>", "", markup))
    text = re.sub(r"(?<=[(,])\s*(mut )?\w+: ", "", text) if "fn " in text else text
    # The page of an item from another crate spells out these aliases.
    text = text.replace("Nanos", "u64").replace("Result<(), Error>", "Result")
    return re.sub(r",(?=[)}])", "", re.sub(r"\s+", "", text.replace("const fn", "fn")))


def promises(page: Path) -> set[str]:
    text = page.read_text().split('id="blanket-implementations"')[0].split('id="implementors"')[0]
    found = {plain(header or field) for header, field in re.findall(PARTS, text, re.DOTALL)}
    declaration = plain("".join(re.findall(r'<pre class="rust item-decl">(.*?)</pre>', text, re.DOTALL)))
    if page.name.startswith("trait."):
        found.add(f"required methods: {sorted(re.findall(r'id=.tymethod.([a-z_0-9]+)', text))}")
    elif not re.search(r"non_exhaustive|privatefields", declaration):
        found.add(declaration)
    return found


def main(old: Path, new: Path, crates: list[str]) -> int:
    pages = [page for crate in crates for page in sorted((old / crate).rglob("*.*.html"))]
    pages = [page for page in pages if "Redirecting to" not in page.read_text()]
    broken = []
    for page in pages:
        name = page.relative_to(old)
        kept = promises(new / name) if (new / name).exists() else set()
        broken += [f"{name}: {promise}" for promise in sorted(promises(page) - kept)]
    print(*broken, f"{len(pages)} items compared, {len(broken)} promises broken", sep="\n")
    return int(bool(broken) or not pages)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:]))
