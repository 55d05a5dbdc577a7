"""The kinds of event that a timeline marks, the words that name them, and the words that deny them."""

import re
from typing import NamedTuple

_END = r"(?=x?\d|\b)"  # of an abbreviation, which a count may follow: PLEX3, PEx5
_GRADE = r"(?:[\s(]*(?:banff|grade|type)?\s*(?:i{1,2}|[12])[ab]\b)"  # its IA is no immunoadsorption
_TREATMENTS = {
    "plasma exchange": r"plasma[ -]?(?:exchange|ph[ae]+res[ie]s)\w*|"
    rf"\b(?:plex|pex|tpe|dfpp|pp|pe(?!.*(?:embol|\bdvt|ctpa))){_END}",
    "immunoadsorption": rf"immuno?[ -]?a[db]sor[pb]\w*|glycosorb|therasorb|globaffin|\bia{_END}",
    "IVIG": rf"\b(?:iv[ -]?igg?|igiv){_END}|privigen|octagam|kiovig|gamunex|gammagard|intratect|flebogamma|"
    r"immun[eo] ?globulins?\b(?! levels?)",
    "rituximab": r"ritux\w*|mabthera|truxima|rixathon|ruxience",
    "depleting antibody": r"deplet\w+ antibod\w+|campath|gazyva\w*|darzalex|"
    r"(?:alemtuzu|obinutuzu|ofatumu|ocrelizu|inebilizu|daratumu|isatuxi|felzarta)mab",
    "imlifidase": r"imlifidase|idefirix|\bides\b",
    "steroids": r"\b(?:cortico)?steroids?\b(?![ -](?:resist|refract|free|spar|avoid|induc))|"
    r"methyl[ -]?pred\w*|\bpred(?:nis\w+)?\b|(?:solu[ -]?)?medro(?:l|ne)|dexamethason\w*|hydrocortison\w*|"
    rf"glucocorticoid\w*|\b(?:ivmp|mp(?= pulse| \d+ ?m?g)|(?<=pulse )mp){_END}",
}
_WORDS = _TREATMENTS | {
    "biopsy": rf"biops\w*|\bbx{_END}",
    "rejection": rf"(?:rejection|\b(?:c?a?ab?mr|a?tcmr|acr(?![ :=]*[\d.]+(?![\dab]))|bpar)\b){_GRADE}?|"
    rf"\bbanff{_GRADE}",
}
# Phrases that hold a kind's word, and mean something else.
_LOOKALIKES = (
    r"(?:thymocyte|lymphocyte|\bcmv|hepatitis b|anti-?d|zoster|tetanus)[ -]immun[eo] ?globulin|"
    r"anti-?rejection|(?:embol\w+|dvt)\W+pe\b|(?:grade|type|class) ia\b|urin\w+ acr\b"
)
EVENT_KINDS = (*_WORDS, "other")
TREATMENT_KINDS = tuple(_TREATMENTS)

_MENTION = re.compile("|".join(f"({words})" for words in (*_WORDS.values(), _LOOKALIKES)))
_CLAUSE_END = re.compile(r"[;,:()\n]|\.(?!\d)|\s[-\u2013\u2014]+\s|\b(?:but|then|because|due to|so)\b")
# Its commas end no clause: "no PLEX, IVIG or rituximab".
_DENIED_LIST = re.compile(r"\b(?:no|without|negative for)(?: [\w-]+){1,5}(?:,(?: [\w-]+){1,2})+,?(?= n?or )")
_AND = r"\s*(?:[+&/]|\band\b|\bwith\b|\bplus\b)\s*"
_CALLED_OFF = (
    r"cancell?ed|(?:with)?held|declined|refused|deferred|postponed|omitted|missed|contraindicated|"
    r"(?:stopped|discontinued)(?! early| after)"
)
_PLANNED = r"(?<!as )(?:planned|scheduled)|considered|booked|requested|recommended"
_FULFILLED_PLAN = re.compile(
    r"\b(?:planned|scheduled)(?=[\w ]*[,;:]? (?<!not )(?<!be )(?:given|done|performed)\b(?! instead)|"
    r" biopsy: .*(?:rejection|amr|tcmr|normal))"
)
_UNPROVEN = (
    r"ruled? out|exclude[ds]?|suspect(?:ed)?|suspicio(?:n|us)|possible|unlikely|borderline|resolved|query"
)
_DENIAL_BEFORE = re.compile(
    rf"\b(?:no(?! change| improvement|\.? ?\d)|not|never|neither|without|w/o|r/o|neg(?:ative)? for|"
    rf"free of|absence of|instead of|{_CALLED_OFF}|{_PLANNED}|{_UNPROVEN}|plan|consider(?:ing)?|awaiting|"
    r"risk of|history of|previous|prevent|concern for|stop)\b|\?\s*(?:\w+ )?$|"
    r"\b(?:non|pre|post|before|after|prior to)[ -]?$"  # the event is another day's, or has its own row
)
_NOT_DONE = (
    rf"(?:not|never) (?:yet |be |been )?(?:given|done|performed|administered|started|received|needed|"
    rf"required|indicated|possible|available)|{_CALLED_OFF}|{_PLANNED}|withdraw(?:n|al)|on hold|"
    r"to be (?:given|done|started)|due(?! to)|tomorrow"
)
_NOT_FOUND = (
    rf"not (?:seen|found|present|shown|confirmed|proven|identified|evident|detected)|no evidence|{_UNPROVEN}|"
    r"prophylaxis|risk"
)


class Event(NamedTuple):
    day: float
    kind: str
    text: str
    later: float = 0.0  # the share of a day since that day's first sample

    @property
    def moment(self) -> float:
        """On the same scale as the series' days."""
        return self.day + self.later


class _Phrase(NamedTuple):
    """Kinds that are named together, and so denied together: "PLEX and IVIG cancelled"."""

    kinds: list[str]
    start: int
    end: int


def kinds_in(text: str) -> tuple[str, ...]:
    """What the text says took place, in the order of EVENT_KINDS; "other" if that is none of them."""
    text = re.sub("n['\u2019]t\\b", " not", text[:2000].lower())
    text = _DENIED_LIST.sub(lambda found: found[0].rstrip(",").replace(",", " or"), text)
    text = _FULFILLED_PLAN.sub("", text)
    phrases = _phrases(text)
    named, position = set(), 0
    for number, phrase in enumerate(phrases, 1):
        before = re.split(_AND + r"(?<!\b[rw]/)", _CLAUSE_END.split(text[position : phrase.start])[-1])[-1]
        is_last = number == len(phrases)
        after = text[phrase.end : None if is_last else phrases[number].start]
        denial_length = _denial_after(after, phrase.kinds[-1], is_last)
        position = phrase.end + denial_length
        if not denial_length and not _DENIAL_BEFORE.search(before):
            named.update(phrase.kinds)
    return tuple(kind for kind in EVENT_KINDS if kind in named) or ("other",)


def _phrases(text: str) -> list[_Phrase]:
    phrases: list[_Phrase] = []
    for found in _MENTION.finditer(text):
        kind = EVENT_KINDS[(found.lastindex or 0) - 1]
        if kind == "other":  # a lookalike
            continue
        if phrases and _continues(phrases[-1], kind, text[phrases[-1].end : found.start()]):
            phrases[-1] = _Phrase([*phrases[-1].kinds, kind], phrases[-1].start, found.end())
        else:
            phrases.append(_Phrase([kind], *found.span()))
    return phrases


def _continues(phrase: _Phrase, kind: str, gap: str) -> bool:
    if re.fullmatch(r",? n?or (?:[\w-]+ ){0,3}", gap):
        return True
    if kind == phrase.kinds[-1] and re.fullmatch(r"\s*\(?", gap):  # "plasma exchange (PLEX)"
        return True
    alike = (kind == "rejection") == (phrase.kinds[-1] == "rejection")
    return alike and bool(re.fullmatch(_AND, gap))


def _denial_after(after: str, kind: str, is_last: bool) -> int:
    """Where in `after` a denial ends, or 0. It stands in the same clause, or opens the next."""
    words = _NOT_FOUND if kind == "rejection" else _NOT_DONE
    own, *later = _CLAUSE_END.split(after)
    if found := re.search(rf"\b(?:{words})\b", re.split(r"\b(?:with|and|for)\b", own)[0]):
        return found.end()
    if kind == "rejection" and (
        found := re.match(r"\s*\?|\W*(?:neg(?:ative)?|ve|absent|free)\b(?! for)", after)
    ):
        return found.end()
    # The last clause before another phrase is that one's: "PLEX, cancelled rituximab".
    for clause in later if is_last else later[:-1]:
        if re.match(rf"\s*(?:(?:patient |pt |was |dose )?(?:{words})\b|(?:no|none|nil)\s*$)", clause):
            return after.index(clause, len(own)) + len(clause)
        if re.search(r"[a-z]{4}", clause):  # anything more than a dose
            break
    return 0
