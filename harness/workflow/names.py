"""Users' names as file names that are safe everywhere."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable


def safe_name(text: str) -> str:
    """Plain lower-case names stay as they are. Any other gets a digest, so that no two texts share a name."""
    if re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,59}", text):
        return str(text)
    return f"{_slug(text)}-{hashlib.sha256(ascii(str(text)).encode()).hexdigest()[:8]}".lstrip("-")


def short_names(texts: Iterable[str]) -> list[str]:
    """As `safe_name`, but with a digest only where these texts need one to be told apart."""
    slugs = {text: _slug(text) for text in texts}
    uses = Counter(slugs.values())
    return [slug if slug and uses[slug] == 1 else safe_name(text) for text, slug in slugs.items()]


def _slug(text: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", text.lower())[:40].strip("-")
