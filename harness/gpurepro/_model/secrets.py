"""Recognising passwords and tokens, and taking them out of text.

Hiding changes a cell's id, so a name must point clearly at a secret. In machine learning most
tokens and keys are none: `--max-tokens`, `pad_token`, `sort_key`.
"""

import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from urllib.parse import quote, quote_plus, unquote

HIDDEN = "(hidden)"
LONG = 8  # characters from which a secret is unlikely to turn up by chance
_SEARCHED = 1 << 17  # characters of a value; Linux allows no longer argument or variable


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_ALWAYS = re.compile(
    r".*(secret|password|passwd|passphrase|credentials?|apikey|(access|auth|api|hf)token"
    r"|(access|secret|private)key)|authorization|bearer"
)
# These name a secret only beside one of the owners, in capitals, or with a value that looks random.
_SOMETIMES = _words("token key pass pwd auth cookie creds pat")
_OWNERS = _words("""
    access account admin api app auth aws bot client db deploy encryption github gitlab hf hub
    huggingface licence license master oauth openai private proxy refresh registry session signing
    slack smtp subscription wandb""")
# A name with one of these is about a model or a data structure, or is a switch.
_INNOCENT = _words("""
    backward blank bos cache cls disable enable end eos eot first forward group image implicit last
    mask max min multi next no num pad partition per primary prng public rng sep shard single skip
    sort special start stop unk use with without""")
# A name that ends in one of these says something about a secret, and is none itself.
_ABOUT = _words("""
    budget count dim dir dropout enabled env file format header helper id ids len length limit
    method mode name path policy provider size stdin store timeout ttl type url var""")
_NO_SECRET = re.compile(
    r"|true|false|yes|no|on|off|none|null|unset|auto|\d|\(hidden.*|\{\w+\}|\$\{\w+(:\?)?\}|\$[A-Z_]+",
    re.IGNORECASE,
)
_RANDOM = re.compile(r"(?=.*\d)(?=.*[A-Za-z])[\w+/=.~-]{16,}")

_VALUE = r"""(?:"([^"]*)"|'([^']*)'|([^\s"'&;]+))"""
# Testing a name for these first keeps the search of a long text quick.
_LIKELY = r"(?=[\w.-]{0,80}?(?i:secret|pass|pwd|cred|key|token|auth|bearer|cookie|pat))"
_NAME = rf"(?<![\w.-]){_LIKELY}([\w.-]{{1,80}})"
_NAMED = [  # each looks ahead, since one name's value may hold another: --env=HF_TOKEN=x
    re.compile(rf"(?={_NAME}={_VALUE})"),
    re.compile(rf"(?=(?<![\w-]){_LIKELY}(--?[A-Za-z][\w.-]{{0,80}})(?: +|', )(?!'?-){_VALUE})"),
    re.compile(rf"""(?={_NAME}["']?: *(?:Bearer |Basic |token )?{_VALUE})"""),
]
_UNNAMED = re.compile(
    r"""://(?!\(hidden)([^\s/:@"']*:[^\s/"']+)@"""  # a URL's user and password
    r"""|https?://(?!\(hidden)([^\s/:@"']{16,})@"""  # a token in place of the user
    r"""|[?&](?i:token|sig|signature|x-amz-signature|x-goog-signature)=(?!\(hidden)([^\s&"']+)"""
    r"|(?<![\w-])(hf_[A-Za-z0-9]{30,}|gh[pousr]_\w{30,}|github_pat_\w{30,}|glpat-[\w-]{20,}"
    r"|sk-[\w-]{32,}|nvapi-[\w-]{32,}|xox[abp]-[\w-]{20,}|AKIA[A-Z0-9]{16}"
    r"|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,})"
)
_ASSIGNMENT = re.compile(r"([\w.-]{1,80})=(.*)", re.DOTALL)

Span = tuple[int, int]


def is_secret(name: str, value: str) -> bool:
    """Whether the whole value of this variable, option or parameter is one."""
    spaced = re.sub(r"([a-z])([A-Z])", r"\1_\2", name).lower()
    words = re.findall(r"[a-z]+", spaced)
    if not words or words[-1] in _ABOUT or _NO_SECRET.fullmatch(value):
        return False
    if any(map(_ALWAYS.fullmatch, words)):
        return words[0] not in ("no", "use", "with", "ask")
    if _SOMETIMES.isdisjoint(words) or words == ["pwd"]:
        return False
    if not _INNOCENT.isdisjoint(words):
        return words[0] == "use" and bool(_RANDOM.fullmatch(value))  # use_auth_token=...
    if _RANDOM.fullmatch(value):
        return True
    if re.fullmatch(r"[\d.]{1,5}", value):
        return False
    named_last = words[-1] in _SOMETIMES
    if not _OWNERS.isdisjoint(words):
        return named_last or name.isupper()
    alone = words in (["token"], ["auth"], ["cookie"]) and (name.isupper() or name[0] == "-")
    return alone or (name.isupper() and named_last and len(words) > 1)


def spans(value: str, name: str = "") -> list[Span]:
    """Where the secrets are in the value of `name`, or in any text; in order, and apart."""
    if is_secret(name, value[:_SEARCHED]):
        return [(0, len(value))]
    found: list[Span] = []
    for start, end in sorted(_within(value[:_SEARCHED])):
        if found and start <= found[-1][1]:
            found[-1] = found[-1][0], max(end, found[-1][1])
        else:
            found.append((start, end))
    return found


def _within(text: str) -> Iterator[Span]:
    for match in _UNNAMED.finditer(text):
        yield match.span(match.lastindex or 0)
    for pattern in _NAMED:
        for match in pattern.finditer(text):
            group = match.lastindex or 0
            if is_secret(match[1], match[group]):
                yield match.span(group)


def command_spans(argv: Sequence[str]) -> list[list[Span]]:
    """For each word. An option's value is the rest of its word, or the next word."""
    found = []
    for before, word in zip(["", *argv], argv, strict=False):
        is_value = re.fullmatch(r"--?[\w.-]+", before) and not word.startswith("-")
        assigned = _ASSIGNMENT.fullmatch(word)
        # After -c comes a script, in which a space ends the value.
        if assigned and not re.fullmatch(r"-\w*c", before) and is_secret(*assigned.groups()):
            found.append([assigned.span(2)])
        elif before in ("-u", "--user") and re.fullmatch(r"[^\s:/]*[^\s:/\d][^\s:/]*:\S+", word):
            found.append([(0, len(word))])
        else:
            found.append(spans(word, before if is_value else ""))
    return found


def replaced(
    text: str,
    places: Iterable[Span],
    secret: Callable[[str], str] = lambda _: HIDDEN,
    rest: Callable[[str], str] = str,
) -> str:
    """With `secret` applied to the text in those places, and `rest` to the text between."""
    parts, done = [], 0
    for start, end in places:
        parts += [rest(text[done:start]), secret(text[start:end])]
        done = end
    return "".join([*parts, rest(text[done:])])


def hidden(value: str, name: str = "", mark: str = HIDDEN) -> str:
    return replaced(value, spans(value, name), lambda _: mark)


def found_in(value: str, name: str = "") -> list[str]:
    return [value[start:end] for start, end in spans(value, name)]


def without(known: Collection[str], text: str, mark: str = HIDDEN) -> str:
    """Output or a message, less the known secrets and those whose form gives them away."""
    if known:
        text = _echoes(frozenset(known)).sub(lambda _: mark, text)
    places = (match.span(match.lastindex or 0) for match in _UNNAMED.finditer(text))
    return replaced(text, places, lambda _: mark)


def _spellings(secret: str) -> list[str]:
    raw = secret.encode(errors="backslashreplace")
    in_urls = [unquote(secret), quote(raw, ""), quote_plus(raw)]
    return [secret, repr(secret)[1:-1], json.dumps(secret)[1:-1], *in_urls]


@lru_cache(maxsize=64)
def _echoes(known: frozenset[str]) -> re.Pattern[str]:
    """A program may print a secret escaped, or only its password, or a line at a time."""
    parts = {*known, *(each.partition(":")[2] for each in known if "://" not in each)}
    parts |= {line for each in known for line in each.splitlines() if len(line) >= LONG}
    forms = {form for part in parts for form in _spellings(part) if form.strip()}
    # A short secret counts only as a whole word, or little of a log would be left.
    return re.compile(
        "|".join(
            re.escape(form) if len(form) >= LONG else rf"(?<![^\W_]){re.escape(form)}(?![^\W_])"
            for form in sorted(forms, key=len, reverse=True)
        )
        or "(?!)"
    )
