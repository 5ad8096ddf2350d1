"""What a heading says about its column, in the main European languages.

Patterns run over the heading's words in lower case and without accents. `~` opens one that may also match
inside a word, for compounds such as Gesamtaufwand.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

from effortdesk.history.units import DURATION_UNITS, SIZE_UNITS
from effortdesk.history.words import plain

_VOCABULARY = {
    "effort": r"~efforts?|~aufw(a|ae)nde?|charges?|esfuerzo|sforzo|impegno|esforco|inspanning|~pracochlonnosc"
    r"|naklad( pracy)?|~insats|~indsats|~innsats|~tyomaara|pracnost|workload|labou?r|time (logged"
    r"|worked|booked)|(logged|booked|tracked) time|(completed|actual|total) work"
    r"|time ?spent|spent time|^(baseline |planned )?work$|work done|temps passe|arbeitszeit",
    "actual": r"actuals?|act|real(?! time)|reale|reel(le)?s?|realise(e|s|es)?|ist(aufwand|stunden|kosten"
    r"|dauer)?|tatsachlich\w*|effettiv\w|consuntivo|werkelijke?|besteed|bestede|rzeczywist\w+|faktisk\w*"
    r"|utfall|spent|logged|booked|worked|consomme\w*",
    "total": r"totals?|totale?s?|totaal|sum|overall|summary|gesamt\w*|summe",
    "planned": r"~estim\w*|est|~plan(ned|ning|ifie\w*|ificad\w|ead\w|owan\w+|erad\w*)?|plan(aufwand|stunden"
    r"|dauer|kosten)|geplan\w+|soll\w*|~sch(a|ae)tz\w*|~budget\w*|quoted?|bid|forecast|expected|predicted"
    r"|baseline|target|offer(ed)?|angebot\w*|prevu\w*|previs\w+|devis|presupuest\w+|stim\w+|preventiv\w+"
    r"|orcament\w+|geschat\w*|schatting|begro\w+|raming|szac\w+|uppskatt\w+|guess|deadline|due|allowed"
    r"|required|sold|proposed|vendu\w*|vendid\w+|verkauft\w*",
    "first": r"first|initial|original|bid|upfront|baseline|start|kick ?off",
    "late": r"final|revised|latest|updated|re estimated?|at completion|at end|eac|etc|remaining|delivered"
    r"|peak|max(imum)? (team|staff)\w*|restant\w*|rest\w*aufwand|verbleibend\w*",
    "remaining": r"remaining|to go|to complete|etc|reste a faire|restant\w*|rest\w*aufwand|verbleibend\w*",
    "ratio": r"per(?! cent)|pro(?! rata)|par|por|rate|ratio|(stunden|tages)satz|taux|tarifa?|hourly|daily"
    r"|factor|share|percent",
    "outcome": r"~productiv\w+|~produktiv\w+|produt+iv\w+|n?pd[ru]|speed of delivery|overruns?|overspend"
    r"|variance|deviation|~abweichung|ecart|desviacion|scostamento|desvio|afwijking|accuracy|m?re"
    r"|slip(page)?|delays?|delayed|late|on time|(on|over|under|within) budget|retard|retraso|ritardo|verzug"
    r"|defects?|bugs?|faults|incidents|~fehler|defauts|anomalies|defectos|difetti|defeitos|fouten|bledy"
    r"|rework|overtime|change requests?|scope (creep|growth|changes?)|satisfaction|~zufriedenheit|nps|csat"
    r"|outcome|lessons|profit|margin|marge|margen|gewinn|invoiced?|billed|billable|revenue|umsatz"
    r"|facture\w*|factur\w+|fatturato|[cs]pi|commits|(task|cost|schedule|developer) performance"
    r"|estimat\w+ error|^(avg |average )?velocity|escaped|post (release|launch|go live) \w+|earned value"
    r"|burn rate|(tickets|issues|tasks|stories) (closed|resolved)|executed|^success(ful)?( flag)?$|^crs$"
    r"|(customer|client) (rating|feedback)|^(diff|difference|delta|over per under)( percent)?$",
    "cost": r"costs?(?! (cent|driver|code))|~kosten|couts?|costes?|cost[oi]s?|custos?|koszty?|kostnad|spend"
    r"|expenses?",
    "duration": r"~duration|length|elapsed|~dauer|~laufzeit|duree|delai|duracion|plazo|durata|duracao|prazo"
    r"|~looptijd|duur|czas trwania|varaktighet|varighed|kesto|(calendar|lead|cycle|development|delivery) time"
    r"|calendar|schedule|tdev|sprints",
    "experience": r"exp|~experien\w+|~erfahrung|esperienza|ervaring|doswiadczenie|age|tenure|seniority"
    r"|warranty",
    "people": r"~team\w*|staff\w*|equipe|equipo|squadra|crew|people|headcount|developers|users?|company"
    r"|client|customer|database|db|data|file|sprint|zespol\w*",
    "size": r"size|~gr(o|oe)sse|~umfang|taille|tamano|dimensione|tamanho|omvang|grootte|rozmiar|storlek"
    r"|koko|points|~punkte|puntos|punti|pontos|~punten|punkty|pts",
    "adjusted": r"adj|ad?just\w*|afp",
    "raw": r"raw\w*|un ?adj\w*|non ad?just\w*|ufp|brut\w*",
    "adjustment": r"adjustment|vaf|multiplier|fp adj",
    "count": r"screens|requirements|features|stories|use cases|pages|forms|reports|modules|transactions|epics"
    r"|anforderungen|masken|ecrans|exigences|pantallas|requisitos|requisiti|schermate|telas|schermen",
    "project": r"projects?|proj|projekt(name|titel|nummer|nr)?|projets?|proyectos?|progett[oi]|projetos?"
    r"|projecto|project(naam|name)|projekti|projektu|vorhaben|engagement|initiative|job",
    "name": r"~name|nom|nombre(?! d)|nome|~naam|nazwa|namn|navn|nimi|title|titel|titre|titulo|titolo"
    r"|row labels|bezeichnung|intitule|libelle|summary",
    "id": r"id|(?<!s )(key|no|nr|num|~number|ref|reference)$|~nummer|numero$|uid"
    r"|guid|unnamed",
    "code": r"codes?|codigo|codice|kod",
    "category": r"~type|~typ|tipo|tipologia|soort|rodzaj|art|kind|class|~categor\w+|~kategori\w*|cat|mode"
    r"|lang|language|~sprache|langage|lenguaje|linguaggio|linguagem|taal|~platt?e?form\w*|plataforma"
    r"|piattaforma|hardware|hw|os|app|application|domain|sector|secteur|industry|branche|region|country"
    r"|site|cent(er|re)|department|dept|division|client|customer|kunde|cliente|klant|vendor|supplier|source"
    r"|resource|method\w*|technology|framework|dbms|ui|architecture|group",
    "quantity": r"number of|(no|nr|num|nb|n) \w+|count|anzahl|nombre de|numero d\w|aantal|liczba|size|lines"
    r"|files|years?|months?|exp|experience|level|score|rating|complexity|share|percent",
    "note": r"notes?|comments?|remarks?|description|details|url|link|e ?mail|~bemerkung\w*|~kommentar\w*"
    r"|notiz\w*|~beschreibung|commentaires?|remarques?|notas|comentarios?|observac\w+|descripcion"
    r"|descrizione|descricao|opmerking\w*|omschrijving|uwagi|opis",
    "status": r"~status|state|statut|etat|estado|stato|situacao|zustand|stan|tila",
    "progress": r"finished|done|completed?|closed|cancell?ed|running|active|ongoing|in progress|progress"
    r"|abgeschlossen|fertig|termine|terminado|finalizado|concluso|concluido|afgerond",
    "question": r"^(is|has|uses?|was|with|needs?) \w+|flag|y n|yes no",
    "date": r"date|~datum|fecha|data(?= d| in| fi|$)|dato|when|day",
    "start": r"start\w*|~start|~beginn?|began|begun|kick ?off|debut|inicio|inizio|aanvang|rozpoczeci\w|from"
    r"|von",
    "created": r"created|opened|erstellt|cree|creado|creato|criado|aangemaakt",
    "end": r"end|ended|~ende|enddatum|finish\w*|complet\w+|closed|resolved|deliver\w+|released?|go live|fin"
    r"|fine|fim|termino|eind\w*|abschluss\w*|zakonczeni\w|slut\w*|bis|updated",
    "year": r"years?|jahr|annee|ano|anno|jaar|rok",
}
_PERSON = r"(?:person|man|staff|work|dev|developer|fte|personen|mann|mens) ?"
_UNITS = {
    "function points": r"function(al)? ?points?|(a|u|c|raw|adj)?fps?|funktionspunkte"
    r"|funktionspoang|points? de fonction|pf"
    r"|puntos (de )?funcion|punti funzione|pontos de funcao|functiepunten|punkty funkcyjne|ifpug|cosmic|nesma"
    r"|points (non )?ad?just\w*|functional size",
    "story points": r"story ?(points?|pts|punkte)|sp|points d histoire|puntos de historia",
    "use case points": r"use ?case ?points?|u?ucp",
    "KLOC": r"~k ?s?loc|kdsi|k lines",
    "LOC": r"[se]?loc|dsi|lines of code|(code|source) lines|codezeilen|lignes de code|lineas de codigo",
    "thousand hours": r"(thousands?( of)?|k|1000|000) (hours|hrs|h)",
    "person-months": rf"{_PERSON}(months?|monate?|maanden)|mm|pm|(mois|mes(es)?|mesi) (hommes?|hombre"
    r"|personas?|uomo)|(hommes?|personas?|pessoas?|homem) (mois|mes)",
    "person-days": rf"{_PERSON}(days?|tage?|dagen)|pd|md|pt|jh|j h|(jours?|dias?|giorni|gg) (hommes?|hombre"
    r"|homem|personas?|pessoa|uomo)|osobodni|mandagar",
    "person-weeks": rf"{_PERSON}(weeks?|wochen)",
    "person-years": rf"{_PERSON}(years?|jahre)",
    "hours": r"~hours?|hrs?|h|ph|~stunden|std|heures?|horas?|ore|(man|werk)?uren|uur|~godzin\w*|godz"
    r"|~timmar|timer|tunnit",
    "minutes": r"minutes|mins|minuten",
    "seconds": r"seconds|secs?|sekunden",
    "days": r"days|d|tagen?|jours?|dias|giorni|dagen|dni|dagar|dage",
    "weeks": r"weeks|wks|wochen|semaines|semanas|settimane|weken|tygodnie|veckor",
    "months": r"months|mo|mths|monaten?|mois|meses|mesi|maanden|miesiace|manader",
    "years": r"years|yrs|jahren?|ans|annees|anos|anni|jaren|lata",
    "$": r"usd|dollars",
    "€": r"eur|euros?",
    "£": r"gbp",
}
_SMALL_WORDS = frozenset({"in", "of", "the", "de", "du", "del", "di", "do", "en", "x", "flag"})
_OFTEN_SHORTENED = ("database", "hardware", "interface", "language", "platform")
_SIGNS = {
    "/": " per ",
    "%": " percent ",
    "#": " no ",
    "?": " flag ",
    "€": " eur ",
    "$": " usd ",
    "£": " gbp ",
}
_WORD_BREAK = re.compile(r"(?<=[a-zà-ÿ])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})|(?<=[A-Za-z])(?=\d)")


@lru_cache(maxsize=256)
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(r"\b(?:" + pattern.replace("~", r"\w*?") + r")\b")


@dataclass(frozen=True)
class Heading:
    """A heading's `words`, the `topics` of the vocabulary that they touch, and the `unit` that they name."""

    words: str
    topics: frozenset[str]
    unit: str | None

    def says(self, *topics: str) -> bool:
        return not self.topics.isdisjoint(topics)

    @property
    def names_a_category(self) -> bool:
        """Whether it is about a sort of thing, as "Client type" is and "Client maturity" is not."""
        head = re.sub(r" (x|\d+|code|id)$| (of|de|di|du|del|do|van) .*", "", self.words).rpartition(" ")[2]
        if _compiled(_VOCABULARY["category"]).fullmatch(head):
            return True
        # Three letters that shorten such a word, as in the headings of old databases.
        shortens = len(self.words) == 3 and self.words not in ("int", "dat") and self.words.isalpha()
        return shortens and any(re.match(".*".join(self.words), word) for word in _OFTEN_SHORTENED)

    def others(self, *topics: str) -> int:
        """How many words belong neither to these topics nor to a unit: one in "Test effort"."""
        return len(self.rest(*topics))

    def rest(self, *topics: str) -> list[str]:
        """Those words."""
        rest = self.words
        for pattern in (_UNITS.get(self.unit or "", "in"), *(_VOCABULARY[topic] for topic in topics)):
            rest = _compiled(pattern).sub(" ", rest)
        return [word for word in dict.fromkeys(rest.split()) if word not in _SMALL_WORDS]


@lru_cache(maxsize=4096)
def read_heading(name: str) -> Heading:
    spaced = re.sub(r"(?i)\b([jym])/([hn])\b", r"\1 \2", _WORD_BREAK.sub(" ", name[:200]))
    words = " ".join(re.findall(r"[^\W_]+", plain(spaced.translate(str.maketrans(_SIGNS)))))
    topics = frozenset(topic for topic, pattern in _VOCABULARY.items() if _compiled(pattern).search(words))
    for unit, pattern in _UNITS.items():
        if found := _compiled(pattern).search(words):
            heading = Heading(words, topics, unit)
            # "Column H" and "PM experience" name no unit, while "Testing (h)" and "Effort PM" do.
            is_clear = (
                len(found[0]) > 2 or unit in SIZE_UNITS or re.search(rf"[(\[]{found[0]}\b", name.lower())
            )
            if is_clear or not heading.others("effort", "actual", "planned", "total", "first", "duration"):
                return heading
    return Heading(words, topics, None)


def standard_unit(unit: str | None) -> str | None:
    """A unit as the user wrote it ("man-days", "kloc"), in the spelling that conversions know."""
    heading = read_heading(unit or "")
    return heading.unit if heading.unit and not heading.others() else (unit or "").strip() or None


def standard_effort_unit(unit: str | None) -> str | None:
    """Days of effort are person-days."""
    unit = standard_unit(unit)
    return f"person-{unit}" if unit in DURATION_UNITS else unit
