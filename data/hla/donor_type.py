"""A donor's HLA type, as laboratories write it. What is not understood is handed back, never guessed."""

import re
from dataclasses import dataclass, field, replace

from .antigens import antigen_of, group_members, is_antigen, is_first_field, narrower_than
from .names import DR_GENES, Name, fields_in, gene_named

ABSENT = r"neg(?:ative)?|absent|not?\ (?:present|detected|expressed)|none|null|nil|no|np|n{2,4}|blank"
PRESENT = r"pos(?:itive)?|present|yes"
NOT_TYPED = r"n/?[adt]|not\ (?:tested|typed|done)"

_LOCUS = r"DRB[1345]|D[QP][AB]1(?!\d(?!\d))|D[QP][AB]|DRW?|DQW?|DPW?|CW|BW|[ABC]"
_DR_GENE = r"DRW?\ ?5[123]|DRB[345]"
_DR_GENES = r"DRB?\ ?(?:X|3/?4/?5|51/52/53)"
_TOKEN = re.compile(
    rf"""
      # DRB3, DRB4 and DRB5 as one: all absent, present without saying which, or a heading.
        (?P<no_dr_genes>{_DR_GENES}[\s:=*]*(?:(?:{ABSENT})\b|-(?!\S)))
      | (?P<some_dr_gene>{_DR_GENES}[\s:=]*(?:\+|(?:{PRESENT})\b))
      | (?P<dr_heading>DRB?\ ?(?:3/?4/?5|51/52/53(?=\s*[:=]))(?!\d))
      # One of them, and whether the donor has it. A dash may also part names: DR4-DR53-DQ8.
      | (?P<denial>no\ )?(?P<dr_gene>{_DR_GENE})(?!(?<=B\d)[\s:=*_-]*\d|\d)(?:[\s:=*(]*(?:
            (?P<absent>(?!no\ DR)(?:{ABSENT}|n(?!/[adt]))\b | 0\b | (?<=[:=*(])- | (?<=[:=]\ )-
                | (?<=\d)-(?=\s) | -(?=\)|\s*(?:$|[,;/]|{_DR_GENE}\s*[-+])))
          | (?P<untyped>(?:{NOT_TYPED})\b) | (?:{PRESENT}|y)\b | (?P<unsure>\?|(?<=\s)-)
        )\)?)?
      # Words that add nothing.
      | (?!no\b)(?:{ABSENT}|{PRESENT}|{NOT_TYPED}|x{{1,4}}|homozygous|hla|and|donor|class\ I+)\b
      # An antigen or an allele: its locus if repeated, its numbers, any letters, and an antigen in brackets.
      | (?:B?(?P<dr_number>[345])(?=\*)|(?P<locus>{_LOCUS})(?:\s*[:=]\s*|[ _-]?))?(?P<star>\s*\*\s*)?
        (?P<digits>\d{{1,3}}\.\d{{1,3}}|\d{{1,4}}(?::\d{{1,4}})+|\d{{1,8}})(?!\d|\.\d|-\d\d-|:\d)
        (?: :(?P<code>[A-Z]{{2,5}}) | (?P<suffix>[NLSQGPCA])(?![A-Z\d*])
          | (?!D[RQP]|CW|BW)(?P<old_code>[A-Z]{{2,5}}) )?
        (?=D[RQP]|CW|BW|[ABC]\*?\d|[^A-Z]|$)
        (?:\s*\(\s*(?P<bracket>(?:DR|DQ|CW|[ABC])?\d{{1,4}})\s*\))?
        (?P<query>\?|\ ?\(?(?:null|neg(?:ative)?|absent|not\ expressed|n(?!/))\b\)?)?
      | (?P<heading>{_LOCUS})(?![A-Z\d])(?P<heading_star>\s*\*)?
      | (?P<unread>[^\s,;/+|^~&()\[\]:=*._-][^\s,;/+|^~&()]*)""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
_DASHES = dict.fromkeys(map(ord, "\u2010\u2011\u2013\u2014\u2212"), "-")
_OPEN = "the donor type leaves the allele open"
_UNSURE = "the donor type is not sure of this antigen"


@dataclass(frozen=True)
class Antigen:
    """One of the donor's antigens: it is one of `names`. With a `doubt`, it may be none of them."""

    names: tuple[Name, ...]
    doubt: str = ""
    text: str = field(default="", compare=False)

    @property
    def gene(self) -> str:
        return self.names[0].gene

    @property
    def is_alpha_chain(self) -> bool:
        return self.names[0].is_alpha_chain

    @property
    def reason(self) -> str:
        """Why a bead that carries one of the names may not be the donor's."""
        return self.doubt or _OPEN


@dataclass(frozen=True)
class DonorType:
    antigens: tuple[Antigen, ...]
    genes: frozenset[str]  # those that were typed, even if found absent
    unread: tuple[str, ...]


def donor_type(text: str) -> DonorType:
    text = re.sub(r"(?i)\bHLA-", "", " ".join(text.translate(_DASHES).split()))
    parser = _Parser(is_gl_string=bool(re.search(r":\d+[A-Z]?[+^]\S", text)))
    # In a GL string, "|" parts whole genotypes, of which the donor has one.
    for number, part in enumerate(re.split(r"(?<![^\s^])([^\s^|+]+\+[^\s^|]+(?:\|[^\s^|]+)+)", text)):
        if number % 2:
            parser.read_genotypes(part.split("|"))
        else:
            parser.read(part)
    antigens = tuple(dict.fromkeys(parser.antigens))
    genes = parser.absent | {each.gene for each in antigens}
    if any(each.gene in DR_GENES.values() for each in antigens):  # only those that are present get listed
        genes |= set(DR_GENES.values())
    return DonorType(antigens, frozenset(genes - parser.untyped), tuple(dict.fromkeys(parser.unread)))


@dataclass
class _Parser:
    is_gl_string: bool
    antigens: list[Antigen] = field(default_factory=list)
    absent: set[str] = field(default_factory=set)
    untyped: set[str] = field(default_factory=set)
    unread: list[str] = field(default_factory=list)
    prefix: str = ""  # "A" or "DRB1*": a bare number continues it, as in "A2, 24"
    last: Name | None = None  # the name just before, expressed or not
    last_is_null: bool = False

    def read(self, text: str) -> None:
        end = 0
        while token := _TOKEN.search(text, end):
            after_slash = text[end : token.start()].strip() == "/"
            if self.prefix.upper() in ("DR", "DRB345") and re.match(r"5[123]\b(?![:.]\d)", token[0]):
                text, end = "DR" + text[token.start() :], 0  # a sign may follow: DR52+ 53-
                continue
            end = token.end()
            if token["digits"]:
                self._number(token, self.last if after_slash else None)
                continue
            self.last = None
            if token["no_dr_genes"]:
                self.absent |= set(DR_GENES.values())
            elif token["dr_heading"]:
                self.prefix = "DRB345"
            elif token["dr_gene"]:
                self._dr_gene(token)
            elif token["heading"]:
                self.prefix = token["heading"] + ("*" if token["heading_star"] else "")
            elif token["unread"] or token["some_dr_gene"]:
                self.unread.append(token[0])
                self.prefix = ""  # the numbers of "MICA 008" or "age 52" are no antigens

    def read_genotypes(self, genotypes: list[str]) -> None:
        before, found = self.antigens, []
        for genotype in genotypes:
            self.antigens = []
            self.read(genotype)
            found.append(self.antigens)
        self.antigens = before + [
            each if all(each in other for other in found) else replace(each, doubt=each.reason)
            for own in found
            for each in own
        ]

    def _dr_gene(self, token: re.Match[str]) -> None:
        written = token["dr_gene"]
        number, gene = next(
            (number, gene)
            for number, gene in DR_GENES.items()
            if written.upper() == gene or written.endswith(str(number))
        )
        self.prefix = "DR"
        if token["absent"] or token["denial"]:
            self.absent.add(gene)
        elif token["untyped"]:
            self.untyped.add(gene)
        else:
            name = Name(gene, (number,), False, written)
            self.antigens.append(Antigen((name,), _UNSURE if token["unsure"] else "", written))

    def _number(self, token: re.Match[str], before_slash: Name | None) -> None:
        if written := token["locus"] or (token["dr_number"] and "DRB" + token["dr_number"]):
            self.prefix = written + ("*" if token["star"] else "")
        if self.prefix.upper() == "BW" and token["digits"] in ("4", "6"):  # an epitope, which no bead is
            self.last = None
            return
        shortened = before_slash and len(before_slash.fields) > 1 and not written
        if before_slash and shortened and re.fullmatch(r"\d{2,3}", token["digits"]):  # 11:01/04
            name: Name | None = replace(
                before_slash, fields=(*before_slash.fields[:-1], int(token["digits"]))
            )
        else:
            name = _name(self.prefix, token["digits"])
        self.last = name
        if name is None:
            gene = gene_named(self.prefix.rstrip("*"))
            if gene in DR_GENES.values() and not token["digits"].strip("0:"):  # DRB4*00:00
                self.absent.add(gene)
            else:
                self.unread.append(token[0])
            return
        text = token[0] if written else self.prefix + token[0].lstrip("* ")
        self._add(self._antigen(name, token, text), (token["suffix"] or "").upper() == "N", before_slash)

    def _antigen(self, name: Name, token: re.Match[str], text: str) -> Antigen:
        suffix, code = (token["suffix"] or "").upper(), (token["code"] or token["old_code"] or "XX").upper()
        doubt = _UNSURE if token["query"] else ""
        if token["bracket"] and len(name.fields) == 1:  # B*15(62) or B62(15): the narrower holds
            number = int(re.sub(r"\D", "", token["bracket"]))
            if number in narrower_than(name.gene, name.fields[0]):
                name, code = Name(name.gene, (number,), False), "XX"
            elif number != antigen_of(name) and name.fields[0] not in narrower_than(name.gene, number):
                self.unread.append(token[0])
                doubt = _UNSURE
        if code != "XX":
            doubt = "the donor's allele code cannot be expanded"
        elif suffix in ("L", "S", "Q", "C", "A"):
            doubt = "the donor's allele may not be expressed on cells"
        return Antigen(group_members(name, suffix) if suffix in ("G", "P") else (name,), doubt, text)

    def _add(self, antigen: Antigen, is_null: bool, before_slash: Name | None) -> None:
        if not (before_slash and self._are_alternatives(before_slash, antigen.names[0])):
            self.last_is_null = is_null
            if is_null:
                self.absent.add(antigen.gene)
            else:
                self.antigens.append(antigen)
        elif not self.last_is_null:
            first = self.antigens[-1]
            self.antigens[-1] = Antigen(
                first.names if is_null else first.names + antigen.names,
                _OPEN if is_null else first.doubt or antigen.doubt,
                f"{first.text}/{antigen.text.rpartition('*')[2]}",
            )
        elif not is_null:
            self.antigens.append(replace(antigen, doubt=antigen.reason))
            self.last_is_null = False

    def _are_alternatives(self, one: Name, other: Name) -> bool:
        """Outside a GL string, a slash also parts the two alleles of a locus: A*02:01/24:02."""
        alleles = one.gene == other.gene and min(len(one.fields), len(other.fields)) > 1
        return alleles and (self.is_gl_string or one.fields[0] == other.fields[0])


def _name(prefix: str, digits: str) -> Name | None:
    """None if there is no such antigen or allele group."""
    written = prefix.rstrip("*").upper()
    if not re.fullmatch(_LOCUS, written):  # none, or the heading of all three DR genes
        return None
    gene = {"BW": "B", "DQW": "DQB1"}.get(written) or gene_named(written)
    if "." in digits:  # a spreadsheet's number: 2.01, and 2.1 for 02:10
        first, second = digits.split(".")
        digits = f"{first}:{second:0<2}"
    fields = fields_in(gene, digits)
    if gene.startswith("DRB") and len(fields) == 1 and fields[0] in DR_GENES:
        return Name(DR_GENES[fields[0]], fields, False)
    allelic = len(fields) > 1 or prefix.endswith("*") or bool(re.fullmatch(r"D.[AB]\d|DQA|DP[AB]", written))
    if allelic and is_first_field(gene, fields[0]):
        return Name(gene, fields, True) if all(fields[:2]) else None
    # Under a heading such as DQB1, 7 can only be the antigen.
    return Name(gene, fields, False) if len(fields) == 1 and is_antigen(gene, fields[0]) else None
